import pytest

from estate.publish.wordpress import host

from ..wordpress_site import wordpress, wordpress_server  # noqa: F401
from .sites import PAGES, Blogger


@pytest.fixture(autouse=True)
def _no_grace(monkeypatch):
    """No reader here is halfway through a redirect."""
    monkeypatch.setattr(host, "GRACE", 0)


@pytest.fixture(scope="session")
def _enrolled(tmp_path_factory, key):
    site = Blogger(tmp_path_factory.mktemp("enrolled") / "estate", key)
    site.begin()
    return site


@pytest.fixture
def empty(_enrolled, wordpress, tmp_path):  # noqa: F811
    """An estate with an editor, whose host is an empty WordPress with Redirection's stand-in."""
    site = Blogger(_enrolled.copy_to(tmp_path / "estate").root, _enrolled.key)
    wordpress.redirection()
    site.host_on(wordpress)
    return site


@pytest.fixture
def adopted(empty):
    """The same with three pages, adopted and not yet published."""
    empty.ids = empty.wordpress.add(PAGES)
    empty.adopt()
    return empty
