import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from estate.pipeline.running import run

from .owner import Owner, make_key
from .programs import program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    return make_key(tmp_path_factory.mktemp("keys") / "editor")


@pytest.fixture(scope="module")
def chromium():
    """Playwright holds this thread's event loop, so it must be gone before the next module."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def _drafted(tmp_path_factory):
    owner = Owner(tmp_path_factory.mktemp("example") / "estate")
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
