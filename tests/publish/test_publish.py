import json
import re
import shutil
from datetime import date

import pytest

from estate.domain.articles import Revision
from estate.domain.releases import Observed, Release
from estate.domain.signatures import RevisionSigned
from estate.pipeline import publishing, releases
from estate.pipeline.locks import alone
from estate.publish.server import serving
from estate.redirects.probe import fetch, probe

from .sites import ADDRESSES, Publisher


def test_what_is_signed_is_served_and_recorded_as_seen_locally(live):
    assert "First A." in live.text("a")
    assert live.get(ADDRESSES["c"]).status == 404
    assert live.served().keys() == {"a", "b"}
    with live.estate.ledger.transaction() as tx:
        assert all(entry.event.local for entry in tx.history(Observed))
    assert list((live.root / "backups").iterdir())


def test_a_dry_run_gives_the_same_plan_and_changes_nothing(signed):
    before = signed.entries()
    planned = signed.json("publish", "--dry-run")
    assert signed.entries() == before
    assert not list(signed.root.glob("public*"))
    assert planned["plan"] == signed.json("publish")["plan"]


def test_nothing_new_adds_nothing_and_one_change_records_only_itself(live):
    before = live.entries()
    assert live.json("publish")["state"] == "unchanged"
    assert live.entries() == before
    live.write("b", "Second B.")
    name = live.json("publish")["release"]
    with live.estate.ledger.transaction() as tx:
        assert tx.get(Release, name).editions.keys() == {"b"}
        assert len(tx.history(Observed, ADDRESSES["a"])) == 1


def test_a_revision_that_its_signature_does_not_cover_never_goes_live(live):
    with live.estate.ledger.transaction() as tx:
        signed = tx.history(RevisionSigned, "a")[-1].event
        [other] = tx.store(Revision("a", "Title a", "About it.", "## Part {#size}\n\nFirst A!"))
        tx.append(RevisionSigned("a", other, signed.signature))
    assert "does not match the signature" in live("publish", status=1).output
    assert "First A." in live.text("a")


def test_lastmod_is_the_day_that_a_page_itself_last_changed(signed, monkeypatch):
    def sitemap_on(*day):
        monkeypatch.setattr(publishing, "today", lambda: date(*day))
        signed("publish", "--again")
        return signed.get("/sitemap.xml").body.decode()

    signed.configure("https://example.org")
    signed.frame()
    signed.configure()
    sitemap_on(2027, 3, 3)
    signed.write("b", "Second B.")
    signed.configure("https://example.org")
    signed.frame(entity="Another footer")
    signed.configure()
    shutil.rmtree(signed.root / ".estate")
    april = sitemap_on(2027, 4, 9)
    dates = dict(re.findall(r"<loc>https://example.org(.*?)</loc>\s*<lastmod>(.*?)<", april))
    assert dates["/org/teams/"] == "2027-03-03"
    assert dates["/%C3%9Cber%20uns/a$b"] == "2027-04-09"
    assert sitemap_on(2027, 4, 10) == april


def test_an_address_that_leaves_the_frame_still_answers(live):
    live.frame(former=(), hub=None)
    live("publish")
    assert live.get("/org/").status == 200
    assert live.get("/teams").location == live.get("/teams/").location == "/org/teams/"


def test_a_release_that_drops_a_served_anchor_is_refused_by_name(live):
    live.write("a", "Second A.", anchors=["other"])
    assert "/org/teams/#size" in live("publish", status=1).output
    assert "First A." in live.text("a")


def test_a_failed_live_check_switches_back(live):
    before = live.served()
    live.write("a", "Second A.")
    spoil = f"cd {live.root}/public; if grep -qs Second org/teams/*; then rm org/teams/*; fi"
    live.configure(reload=spoil)
    outcome = live.json("publish", status=1)
    assert outcome["state"] == "reverted"
    assert [(f["address"], f["fault"]) for f in outcome["faults"]] == [
        ("/org/teams/", "missing: 404")
    ]
    assert "First A." in live.text("a")
    assert live.served() == before
    live.configure()
    live("publish")
    assert "Second A." in live.text("a")


def test_only_a_few_releases_stay_on_the_host(live):
    live.configure(keep=2)
    for _ in range(3):
        live("publish", "--again")
    assert len(list((live.root / "public.releases").glob("*-*"))) == 2


def test_a_folder_of_other_files_is_never_replaced(signed):
    (signed.root / "public").mkdir()
    (signed.root / "public/mine.html").write_text("mine")
    assert "did not publish" in signed("publish", status=2).output
    (signed.root / "public/mine.html").unlink()
    signed("publish")


def test_there_is_one_publisher_at_a_time(signed):
    with alone(signed.estate, "publish"):
        assert "another `estate publish`" in signed("publish", status=1).output


def test_a_site_that_was_deleted_is_put_back(live):
    shutil.rmtree(live.root / "public.releases")
    assert live.json("publish")["state"] == "published"
    assert "First A." in live.text("a")


@pytest.mark.parametrize(
    ("host", "message"),
    [
        ({"kind": "rsync"}, "needs `machine`"),
        ({"server": "nginx"}, "needs `reload`"),
        ({"kind": "command", "command": "up", "server": "static"}, "{folder}"),
        ({"kind": "command", "command": "up {folder}", "server": "static"}, "needs `url`"),
    ],
)
def test_incomplete_settings_say_what_is_missing(signed, host, message):
    signed.configure(**host)
    assert message in signed("publish", status=2).output


def test_the_built_in_server_serves_the_site_and_nothing_beside_it(live):
    expected = {
        "/org/teams": 200,
        "/%C3%9Cber%20uns/a$b": 200,
        "/Über uns/a$b/": 200,
        "/nowhere/": 404,
        "/../estate-rules.json": 404,
        "/%00": 404,
    }
    with serving(live.root / "public") as url:
        assert probe(url, expected, lambda _, answer: answer.status) == expected
        assert fetch(url, "/nowhere/").body == (live.root / "public/404.html").read_bytes()
        assert fetch(url, "/teams?from=deck").location == "/org/teams/?from=deck"


def test_drift_is_named_recorded_and_repaired(live):
    assert live.json("report", "drift")["drift"] == []
    page = live.root / "public/org/teams/index.html"
    page.write_text(page.read_text().replace('id="size"', ""))
    (live.root / "public/robots.txt").unlink()
    (live.root / "public/offer.html").write_text("new")
    drift = live.json("report", "drift", status=1)["drift"]
    assert {row["address"]: row["fault"] for row in drift} == {
        "/offer.html": "added",
        "/org/teams/": "changed",
        "/robots.txt": "missing",
    }
    assert "#size" in drift[1]["detail"]
    assert live.served().keys() == {"b"}
    live("publish")
    assert live.json("report", "drift")["drift"] == []
    assert live.served().keys() == {"a", "b"}
    assert live.json("publish")["state"] == "unchanged"


def test_the_site_publishes_the_head_of_the_chain(live):
    marker = json.loads(live.get("/estate-release.json").body)
    with live.estate.ledger.transaction() as tx:
        assert releases.marker_at(tx, marker["entries"]).head == marker["head"]


def test_another_ledgers_site_is_replaced_only_under_a_grant(signed, scratch):
    other = Publisher(scratch / "other", signed.key)
    other.begin()
    other.frame(former=["/theirs/"])
    other.write("c", "Their C.")
    other.configure(path=str(signed.root / "public"))
    other("publish")
    assert "never recorded" in signed("publish", status=1).output
    request = signed.json("publish", "--take-over", status=1)
    assert {"/c.html", "/theirs/"} <= {*request["lost"]}
    assert "/org/teams/" not in request["lost"]
    signed("publish", status=1)
    assert "Their C." in signed.text("c")
    signed.sign("--plan", request["plan"])
    signed("publish")
    assert signed.served().keys() == {"a", "b"}
    other("publish", status=1)


def test_a_restored_ledger_is_told_what_was_published_since(live):
    [backup] = (live.root / "backups").glob("ledger-*")
    live.write("c", "First C.")
    live("publish")
    (live.root / "ledger.duckdb").unlink()
    since = live.json("ledger", "restore", backup)["since_backup"]
    assert ("/c.html", "added") in [(row["address"], row["fault"]) for row in since]
    assert "older copy" in live("publish", status=1).output
