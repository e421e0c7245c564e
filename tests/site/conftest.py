import pytest

from .sites import Workshop


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)
