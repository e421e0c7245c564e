"""What `.estate/` keeps to save time never changes an answer."""

import pickle
import subprocess
import sys

import pytest

from estate.domain.errors import InputError
from estate.domain.values import digest
from estate.domain.verdicts import Question
from estate.pipeline import releases
from estate.topical_map import load_map

from ..publish.sites import Publisher


def test_the_kept_map_is_the_map_in_its_order_and_with_its_digests(fresh):
    loaded = load_map(fresh.estate.map_folder)
    for found in (fresh.estate.map, fresh.estate.map, pickle.loads(pickle.dumps(loaded))):
        assert list(found.topics.items()) == list(loaded.topics.items())
        assert digest(found) == digest(loaded)
        assert digest(Question("", (), language=found.language)) == digest(Question("", ()))


def test_the_kept_map_follows_every_edit(fresh):
    assert "queues" in fresh.estate.map.topics
    fresh.edit("topical_map/flow.yaml", "title: Queues in", "title: Queuing in")
    assert fresh.estate.map.topics["queues"].title.startswith("Queuing")
    (added := fresh.root / "topical_map/more.YML").write_text("id: flow\ntitle: Again\n")
    with pytest.raises(InputError, match=r"more\.YML"):
        assert fresh.estate.map
    added.unlink()
    (fresh.estate.cache / "map").write_bytes(b"\x92damaged")
    assert fresh.estate.map == load_map(fresh.estate.map_folder)


def test_kept_releases_are_used_only_if_they_are_the_ledger_s(tmp_path, key):
    site = Publisher(tmp_path / "estate", key)
    site.begin()
    site("publish")

    def live():
        with site.estate.ledger.transaction() as tx:
            return releases.lineage(tx, releases.live_release(tx))

    recorded, shelf = live(), site.estate.cache / "objects/Release"
    kept = shelf.read_bytes()
    assert b"/org/teams/" in kept
    for damaged in (kept.replace(b"/org/teams/", b"/org/tears/"), kept[:-9]):
        shelf.write_bytes(damaged)
        assert live() == recorded


def test_signing_imports_no_validator_and_no_writer(staffed):
    assert staffed.estate.map
    command = [sys.executable, "-X", "importtime", "-m", "estate", "sign", "queues"]
    options = {"cwd": staffed.root, "capture_output": True, "text": True, "check": True}
    done = subprocess.run([*command, "--key", staffed.key], input="y\n", **options)
    assert " pydantic" not in done.stderr
    assert " estate.writing" not in done.stderr
