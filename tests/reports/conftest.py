import pytest

from .estates import make_served


@pytest.fixture(scope="session")
def served(tmp_path_factory, key):
    """Not to be changed."""
    return make_served(tmp_path_factory.mktemp("reported") / "estate", key)


@pytest.fixture
def owner(served, tmp_path):
    return served.copy_to(tmp_path / "estate")
