import shutil
import tempfile
from pathlib import Path

import pytest

from .sites import Publisher


@pytest.fixture(scope="session")
def _signed(tmp_path_factory, key):
    site = Publisher(tmp_path_factory.mktemp("signed") / "estate", key)
    site.begin()
    return site


@pytest.fixture
def scratch():
    """A folder that Apache's unprivileged user can read."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def signed(_signed, scratch):
    """Two articles and the frame, signed and not yet published."""
    shutil.copytree(_signed.root, scratch / "estate")
    return Publisher(scratch / "estate", _signed.key)


@pytest.fixture
def live(signed):
    signed("publish")
    return signed
