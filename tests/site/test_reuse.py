import os
import random

import pytest

from estate.domain.errors import EstateError
from estate.site import parallel

from .sites import files_of


def test_one_changed_page_leaves_all_but_its_neighbours_as_they_were(shop):
    for n in range(30):
        shop.add(f"t{n}")
    shop.build()
    first, before = shop.out, files_of(shop.out)
    shop.add("t15", "Rewritten.", title="Renamed")
    shop.build(reuse=True)
    changed = [file for file, data in files_of(shop.out).items() if before[file] != data]
    assert sorted(f for f in changed if "/t" in f) == [
        f"flow/t{n}/index.html" for n in range(13, 18)
    ]
    assert "flow/t0/index.html" in shop.built.kept
    assert files_of(first) == before


def test_after_any_changes_reuse_gives_the_bytes_of_a_fresh_build(shop):
    chance, topics = random.Random(1), list("abcdef")
    shop.add("module", address=None)

    def write(topic, n):
        label = {"modules": ("module",)} if chance.random() < 0.3 else {}
        link = f"[x](topic:{chance.choice(topics)})"
        shop.add(topic, link, title=f"T{n % 3}", label=label)

    changes = [
        write,
        write,
        lambda topic, n: shop.addresses.update({topic: f"/moved-{n}/"}),
        lambda topic, n: shop.editions.pop(topic, None),
        lambda topic, n: shop.add("module", f"Version {n}.", address=None),
        lambda topic, n: shop.put("templates/footer.html", f"Footer {n}"),
    ]
    for topic in topics:
        write(topic, 0)
    shop.build()
    for n in range(15):
        changes[n % len(changes)](chance.choice(topics), n)
        reused = shop.build(reuse=True), files_of(shop.out)
        assert (shop.build(), files_of(shop.out)) == reused


def test_a_file_that_was_edited_in_the_previous_build_is_not_carried_over(shop):
    shop.add("wip")
    shop.build()
    before = files_of(shop.out)
    (shop.out / "flow/wip/index.html").write_text("Defaced")
    (shop.out / "robots.txt").unlink()
    shop.build(reuse=True)
    assert files_of(shop.out) == before


def test_a_kept_page_whose_link_has_lost_its_anchor_fails_the_build(shop):
    shop.add("queues", "## Cost {#cost}")
    shop.add("wip", "[x](topic:queues#cost)")
    shop.build()
    shop.add("queues", "Nothing.")
    with pytest.raises(EstateError, match="/flow/wip/: the link to topic:queues#cost"):
        shop.build(reuse=True)


@pytest.fixture
def forking(monkeypatch):
    monkeypatch.setattr(parallel, "SMALLEST_SHARE", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)


def test_several_processes_write_the_same_bytes_as_one(shop, request):
    for n in range(20):
        shop.add(f"t{n}", address=f"/deep/er/{n}/")
    alone = shop.build(), files_of(shop.out)
    request.getfixturevalue("forking")
    assert (shop.build(), files_of(shop.out)) == alone


def refuse():
    raise EstateError("refused")


@pytest.mark.parametrize(
    ("fail", "message"), [(refuse, "refused"), (lambda: os._exit(1), "stopped")]
)
def test_a_failure_in_a_fork_is_reported(forking, fail, message):
    parent, (wait, signal) = os.getpid(), os.pipe()

    def work(item):
        if os.getpid() != parent:
            os.write(signal, b"...")
            fail()
        os.read(wait, 1)  # So that a fork gets some of the work.

    with pytest.raises(EstateError, match=message):
        parallel.map_in_forks(work, range(3))
