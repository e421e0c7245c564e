"""The real programs that tests run."""

import os
import shutil
from contextlib import contextmanager

import pytest
lazy from playwright.sync_api import sync_playwright


def program(name):
    """The path of a program. Without it the test is skipped, except in CI, where it fails."""
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@contextmanager
def browser():
    """Playwright holds this thread's event loop meanwhile, so no live check can run in it."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))
