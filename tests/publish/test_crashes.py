import errno
import os
import subprocess
import sys

import pytest

from estate.publish.hosts import Directory

# Runs a command, and dies by SIGKILL as soon as one step has been taken.
DYING = """
import os, signal, sys
from pkgutil import resolve_name
from estate.cli import main

owner, _, name = sys.argv.pop(1).rpartition(".")
step = getattr(resolve_name(owner), name)

def last_step(*arguments, **options):
    step(*arguments, **options)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(resolve_name(owner), name, last_step)
main()
"""
SWITCH = "estate.publish.hosts:Directory.switch"


def killed_after(step, site, command):
    arguments = [sys.executable, "-c", DYING, step, command, "--root", site.root]
    assert subprocess.run(arguments, capture_output=True).returncode == -9


def assert_whole(site):
    """Both articles are of one release."""
    assert ("Second A." in site.text("a")) == ("Second B." in site.text("b"))
    assert site.get("/teams/").status == 301


@pytest.mark.parametrize(
    "step",
    [
        "estate.site.output:Folder.write",
        "estate.pipeline.releases.record",
        "estate.publish.hosts:Directory.upload",
        "pathlib:Path.symlink_to",
        SWITCH,
        "estate.publish.live:LiveSite.check",
        "estate.pipeline.hosting:Hosting.record",
    ],
)
def test_a_killed_publish_leaves_a_whole_site_and_the_next_one_finishes(live, step):
    wanted = {"a": live.write("a", "Second A."), "b": live.write("b", "Second B.")}
    killed_after(step, live, "publish")
    assert_whole(live)
    live("publish")
    assert "Second A." in live.text("a")
    assert live.served() == wanted
    live("ledger", "verify")


@pytest.mark.parametrize("step", ["estate.publish.hosts:Directory.upload", SWITCH])
def test_running_a_killed_rollback_again_goes_back_only_once(live, step):
    before = live.served()
    live.write("a", "Bad A.")
    live("publish")
    killed_after(step, live, "rollback")
    live("rollback")
    assert live.served() == before


def test_an_unchecked_release_that_is_broken_is_not_kept(live):
    live.write("a", "Second A.")
    killed_after(SWITCH, live, "publish")
    (live.root / "public/org/teams/index.html").unlink()
    live("report", "drift")
    assert "First A." in live.text("a")


def test_a_full_disk_is_an_error_and_leaves_the_site_standing(live, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    live.write("a", "Second A.")
    with monkeypatch.context() as patch:
        patch.setattr(Directory, "upload", full)
        assert "No space left" in live("publish", status=1).output
    assert "First A." in live.text("a")
    assert not (live.root / "public.releases/building").exists()
    live("publish")
    assert "Second A." in live.text("a")
