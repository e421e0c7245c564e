import pytest

from ..owner import Owner
from .sites import GUIDE, adopt, write


@pytest.fixture(scope="session")
def _empty(tmp_path_factory, key):
    owner = Owner(tmp_path_factory.mktemp("adopt") / "estate", key)
    owner("init", "--empty")
    owner("editor", "add", "First Editor", "--key", f"{key}.pub")
    return owner


@pytest.fixture(scope="session")
def _adopted(_empty, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adopted")
    owner = _empty.copy_to(folder / "estate")
    adopt(owner, "markdown", write(folder / "guide", GUIDE))
    return owner


@pytest.fixture
def empty(_empty, tmp_path):
    """An estate with an editor and no topics."""
    return _empty.copy_to(tmp_path / "estate")


@pytest.fixture
def adopted(_adopted, tmp_path):
    """An estate that serves the guide."""
    return _adopted.copy_to(tmp_path / "estate")


@pytest.fixture
def guide(tmp_path):
    return write(tmp_path / "guide", GUIDE)
