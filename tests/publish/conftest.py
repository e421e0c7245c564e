import shutil
import tempfile
from pathlib import Path

import pytest

from .sites import Publisher


@pytest.fixture(scope="session")
def _states(key):
    """An estate before and after its first publish. A site that moves is published anew, so each
    test gets its copy in the same place. Apache's unprivileged user can read there."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        site = Publisher(folder / "scratch/estate", key)
        site.begin()
        site.copy_to(folder / "signed")
        site("publish")
        site.copy_to(folder / "live")
        yield folder


@pytest.fixture
def scratch(_states):
    shutil.rmtree(_states / "scratch")
    (_states / "scratch").mkdir()
    return _states / "scratch"


@pytest.fixture
def signed(_states, scratch, key):
    """Two articles and the frame, signed and not yet published."""
    return Publisher(shutil.copytree(_states / "signed", scratch / "estate"), key)


@pytest.fixture
def live(_states, scratch, key):
    """The same, published."""
    return Publisher(shutil.copytree(_states / "live", scratch / "estate", symlinks=True), key)
