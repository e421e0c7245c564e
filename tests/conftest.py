import os

import pytest
from filelock import FileLock
from hypothesis import settings

from estate.pipeline.running import run

from .owner import Owner, make_key
from .programs import browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Commands that the tests start must be the installed ones, even from within a clone.
os.environ["PYTHONSAFEPATH"] = "1"


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    return make_key(tmp_path_factory.mktemp("keys") / "editor")


@pytest.fixture(scope="module")
def chromium():
    with browser() as running:
        yield running


@pytest.fixture(scope="session")
def _drafted(tmp_path_factory):
    """Made once, by whichever of the parallel workers needs it first."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    owner = Owner(shared / "example")
    with FileLock(shared / "example.lock"):
        if not owner.root.exists():
            owner("init")
            run(owner.estate)
    return owner


@pytest.fixture
def fresh(tmp_path):
    """The example estate, just made."""
    owner = Owner(tmp_path / "fresh")
    owner("init")
    return owner


@pytest.fixture
def drafted(_drafted, tmp_path):
    """The example estate with every topic queued."""
    return _drafted.copy_to(tmp_path / "estate")


@pytest.fixture
def staffed(drafted, key):
    """The example estate with every topic queued, and an editor who can sign."""
    drafted.key = key
    drafted("editor", "add", "First Editor", "--key", f"{key}.pub")
    return drafted
