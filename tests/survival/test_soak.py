"""A slice of `benchmarks.soak`. The seed chooses the work; the clock, where each blow lands."""

import shutil

import pytest

from .soak import JOBS, Soak


@pytest.fixture
def soak(tmp_path, key):
    soak = Soak(tmp_path / "estate", key, seed=1)
    soak.begin()
    return soak


def test_the_promises_outlast_kills_a_full_disk_a_deleted_ledger_and_a_crowd(soak):
    for job in JOBS:
        soak.suffer("kill", job)
    for job in ("run", "sign", "backup"):
        soak.suffer("fill", job)
    soak.suffer("delete", "publish")
    soak.all_at_once(rounds=1)
    soak.recover()


def test_a_backup_and_the_estates_files_bring_the_site_back_byte_for_byte(soak):
    def site():
        folder = soak.root / "public"
        files = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
        del files[folder / "estate-release.json"]  # It names the new release.
        return files

    before = site()
    for lost in ("public.releases", ".estate"):
        shutil.rmtree(soak.root / lost)
    soak.lose_the_ledger()
    soak.publish()
    assert len(before) > 5 and site() == before
