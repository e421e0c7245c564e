import shutil
import sys

import pytest

from estate.domain.addresses import href
from estate.domain.releases import Observed
from estate.publish.server import serving
from estate.redirects.probe import fetch, probe

from ..programs import browser, program
from ..servers import WEB_SERVERS, nginx, sshd
from .sites import ADDRESSES


@pytest.mark.parametrize("server", WEB_SERVERS)
def test_a_real_server_gets_each_release_with_its_rules(signed, scratch, server):
    include = signed.root / "public.releases/current/*.conf"
    with WEB_SERVERS[server](scratch / server, include) as web:
        signed.configure(web.url, server=server, reload=web.reload, cache_seconds=10)
        signed.frame()
        signed("publish")
        signed.frame(former=['/ä "b" $c;/'])
        signed.write("c", "First C.")
        signed("publish")
        expected = {href(address): 200 for address in ADDRESSES.values()}
        expected |= {"/org/teams": 200, "/teams": 301, href('/ä "b" $c;/'): 301}
        expected |= {"/server.conf": 404, "/estate-rules.json": 404}
        assert probe(web.url, expected, lambda _, answer: answer.status) == expected
        assert fetch(web.url, "/nowhere/").body == (signed.root / "public/404.html").read_bytes()
        signed("report", "drift")


def test_a_reload_that_fails_leaves_the_old_release_whole(signed, scratch):
    with nginx(scratch / "nginx", signed.root / "public.releases/current/*.conf") as web:
        signed.configure(web.url, server="nginx", reload=web.reload, cache_seconds=10)
        signed("publish")
        signed.write("a", "Second A.")
        signed.configure(web.url, server="nginx", reload="echo no such service; false")
        assert "no such service" in signed("publish", status=1).output
        assert b"First A." in fetch(web.url, "/org/teams/").body
        assert "First A." in signed.text("a")


def test_rsync_over_ssh_publishes_finds_drift_and_rolls_back(signed, scratch):
    program("rsync")
    link = scratch / "far away/it's www"
    with (
        sshd(scratch / "sshd") as (ssh, machine),
        nginx(scratch / "nginx", f"{link}.releases/current/*.conf") as web,
    ):
        remote = {"kind": "rsync", "machine": machine, "ssh": ssh, "path": str(link), "keep": 2}
        signed.configure(web.url, server="nginx", reload=web.reload, cache_seconds=10, **remote)
        signed("publish")
        signed.write("a", "Bad A.")
        signed("publish")
        assert b"Bad A." in fetch(web.url, "/org/teams/").body
        (link / "stray.txt").write_text("stray")
        [drift] = signed.json("report", "drift", status=1)["drift"]
        assert drift["address"] == "/stray.txt"
        signed("rollback")
        assert b"First A." in fetch(web.url, "/org/teams/").body
        assert not (link / "stray.txt").exists()
        assert len(list(link.parent.glob("*.releases/*-*"))) == 2


@pytest.fixture
def vendor(signed, scratch):
    """A host with no redirects, to which a command uploads."""
    (scratch / "upload.py").write_text(
        "import pathlib, shutil, sys\n"
        f"shutil.rmtree(to := {str(scratch / 'vendor')!r}, ignore_errors=True)\n"
        "shutil.copytree(sys.argv[1], to)\n"
        "page = pathlib.Path(to, 'org/teams/index.html')\n"
        "page.write_text(page.read_text().replace('Mangled', ''))\n"
    )
    with serving(scratch / "vendor") as url:

        def use(server):
            command = f"{sys.executable} {scratch}/upload.py {{folder}}"
            signed.configure(url, kind="command", command=command, server=server)
            return url

        yield use


def test_a_vendor_gets_the_old_release_again_even_after_the_cache_is_lost(signed, vendor):
    url = vendor("static")
    signed("publish")
    shutil.rmtree(signed.root / ".estate")
    signed.write("a", "Mangled A.")
    assert signed.json("publish", status=1)["state"] == "reverted"
    assert b"First A." in fetch(url, "/org/teams/").body
    assert signed.served().keys() == {"a", "b"}


def test_too_many_rules_for_cloudflare_are_refused_before_upload(signed, vendor, scratch):
    vendor("cloudflare")
    signed.frame(former=[f"/old/{n}.html" for n in range(2001)])
    before = signed.entries()
    refusal = signed("publish", status=1).output
    assert "2,001 rules" in refusal
    assert "takes 2,000" in refusal
    assert not (scratch / "vendor").exists()
    assert signed.entries() == before


def test_a_forwarding_page_carries_query_and_anchor_and_is_recorded(signed, vendor):
    url = vendor("static")
    signed("publish")
    with signed.estate.ledger.transaction() as tx:
        [(_, _, seen)] = [e for e in tx.history(Observed) if e.event.location]
    assert (seen.address, seen.status, seen.location) == ("/teams/", 200, "/org/teams/")
    with browser() as chromium:
        for scripts, end in ((True, "/org/teams/?from=deck#size"), (False, "/org/teams/")):
            page = chromium.new_page(java_script_enabled=scripts)
            page.goto(f"{url}/teams/?from=deck#size", wait_until="commit")
            page.wait_for_url(url + end)


def test_a_first_release_that_a_vendor_mangles_can_be_replaced(signed, vendor):
    vendor("static")
    signed.write("a", "Mangled A.")
    assert "no earlier release" in signed("publish", status=1).output
    assert signed.served() == {}
    signed.write("a", "Second A.")
    signed("publish")
    assert signed.served().keys() == {"a", "b"}


def test_a_cache_is_given_its_time(live):
    """The host goes on serving a copy of the old release until it has been asked twice."""
    shutil.copytree(live.root / "public", live.root / "cached")
    asked = []

    class Cache(type(live.root)):
        def resolve(self):
            switched = "Second A." in (live.root / "public/org/teams/index.html").read_text()
            asked.extend([True] * switched)
            return (live.root / ("cached" if 0 < len(asked) < 3 else "public")).resolve()

    with serving(Cache()) as url:
        live.write("a", "Second A.")
        live.configure(url, cache_seconds=10)
        assert live.json("publish")["state"] == "published"
