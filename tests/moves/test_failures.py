import subprocess
import sys
from contextlib import contextmanager

import pytest

from estate.pipeline import publishing, staging
from estate.redirects.probe import fetch

from ..publish.test_crashes import DYING, SWITCH
from ..servers import nginx
from .sites import reader

OLD = ["/org/teams/", "/org/teams", "/teams/"]


@contextmanager
def behind_nginx(site):
    """Yields its URL, and a function that puts someone else's rule before the estate's."""
    folder = site.root.parent / "nginx"
    folder.mkdir()
    current = site.root / "public.releases/current"
    (folder / "site.conf").write_text(f'include "{folder}/*.stray"; include "{current}/*.conf";')
    with nginx(folder, folder / "site.conf") as web:
        site.configure(web.url, server="nginx", reload=web.reload, cache_seconds=2)
        site("publish")
        # It takes effect with the next release's reload.
        yield web.url, (folder / "a.stray").write_text


@pytest.mark.parametrize(
    ("stray", "fault"),
    [
        ('if ($request_uri ~ "^/org/teams/[?]") { return 302 /people/; }', "dropped query"),
        ("if ($request_uri = /org/teams) { return 302 /org/teams/; }", "wrong redirect"),
    ],
)
def test_a_failed_batch_is_undone_and_holds_up_the_next(site, stray, fault):
    with behind_nginx(site) as (url, interfere):
        site.arrange(a="/people/", b="/b/")
        site.plan("--size", 1)
        interfere(stray)
        with reader(site, OLD, url):
            result = site.json("redirects", "apply", status=1)
            [failed] = result["applied"]
            assert failed["state"] == "undone"
            assert fault in failed["faults"][0]
            assert fetch(url, "/org/teams/").status == 200
            assert fetch(url, "/people/").status == 302
            assert fetch(url, "/b/").status == 404
            interfere("")
            assert site.apply("--batches", 1) == ["clean"]
            assert fetch(url, "/org/teams/").status == 301


def test_an_address_that_the_host_cannot_serve_is_given_up(site):
    with behind_nginx(site) as (url, interfere):
        site.arrange(a="/people/")
        site.plan()
        interfere("if ($uri ~ ^/people) { return 403; }")
        assert site.apply(status=1) == ["undone"]
        assert fetch(url, "/org/teams/").status == 200
        site.write("a", "Second A.")
        site("publish")


def test_a_batch_that_fails_as_301_stays_at_302_until_it_is_taken_back(site):
    with behind_nginx(site) as (url, interfere):
        site.arrange(a="/people/")
        site.plan()
        moved = "set $moved $document_root/people/index.html; if (-f $moved) { set $moved $uri; }"
        interfere(f"{moved} if ($moved = /org/teams/) {{ return 302 /people/$is_args$args; }}")
        assert site.apply(status=1) == ["open"]
        assert fetch(url, "/people/").status == 200
        assert "under way" in site("redirects", "plan", status=1).output
        assert site.apply("--undo") == ["undone"]
        assert fetch(url, "/org/teams/").status == 200


@pytest.mark.parametrize(("turn", "between"), [(1, "publish"), (2, "rollback"), (3, "publish")])
def test_whatever_follows_an_interrupted_stage_stays_true(site, monkeypatch, turn, between):
    if between == "rollback":
        site.write("a", "Bad A.")
        site("publish")
    site.arrange(a="/people/")
    site.plan()
    turns = iter(range(1, 4))

    def stage(*arguments, **options):
        if next(turns) == turn:
            raise KeyboardInterrupt
        return staging.stage(*arguments, **options)

    with reader(site, OLD):
        with monkeypatch.context() as patch:
            patch.setattr(publishing, "stage", stage)
            site("redirects", "apply", status=1)
        site(between)
        assert site.apply() == ["clean"]
    assert site.hop("/org/teams") == (301, "/people/")
    assert b"First A." in site.get("/people/").body


def test_a_batch_that_is_killed_at_every_switch_is_finished_by_the_next_run(site):
    site.arrange(a="/people/")
    site.plan()
    command = [sys.executable, "-c", DYING, SWITCH, "redirects", "apply", "--root", site.root]
    with reader(site, OLD):
        endings = [subprocess.run(command, capture_output=True).returncode for _ in range(4)]
    assert endings == [-9, -9, -9, 0]
    assert site.hop("/org/teams/") == (301, "/people/")
    assert site.json("report", "drift")["drift"] == []
    site("ledger", "verify")
