import pytest

from .sites import Mover


@pytest.fixture(scope="session")
def _published(tmp_path_factory, key):
    site = Mover(tmp_path_factory.mktemp("published") / "estate", key)
    site.begin()
    site.write("c", "First C.", anchors=("pay", "size"))
    site("publish")
    return site


@pytest.fixture
def site(_published, tmp_path):
    """Three articles and their hub, live."""
    return _published.copy_to(tmp_path / "estate")
