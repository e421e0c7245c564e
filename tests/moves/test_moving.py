import re
from datetime import timedelta

import pytest

from estate.domain.releases import Addressed, Redirect, Redirected
from estate.pipeline import batches

from .sites import Mover, reader


def test_editing_the_map_only_proposes_a_move(site):
    site.arrange(a="/people/")
    site.sign("--frame")
    site("publish")
    [batch] = site.json("redirects", "plan")["batches"]
    assert site.apply(status=1) == []
    assert (batch["state"], site.hop("/org/teams/"), site.hop("/people/")[0]) == (
        "unsigned",
        (200, ""),
        404,
    )


def test_both_spellings_and_older_addresses_take_one_hop_and_descendants_stay(site):
    site.arrange(hub="/company/")
    assert site.json("redirects", "plan")["staying"] == ["/org/teams/"]
    with reader(site, ["/org/", "/org", "/org/teams/", "/teams/"]):
        assert site.move(hub="/company/") == ["clean"]
        assert site.hop("/org/teams/") == (200, "")
        assert site.move(hub="/company/", a="/company/teams/") == ["clean"]
    assert site.hop("/org/") == site.hop("/org") == (301, "/company/")
    assert {site.hop(a) for a in ("/org/teams/", "/org/teams", "/teams/")} == {
        (301, "/company/teams/")
    }
    assert b'href="/company/teams/"' in site.get("/company/").body
    seen = "SELECT status FROM observations WHERE address = '/org/teams/' ORDER BY seq"
    assert re.findall(r"\d{3}", site("ledger", "sql", seen).stdout)[-3:] == ["200", "302", "301"]
    assert site.json("redirects", "plan")["batches"] == []


def test_one_command_proposes_a_hub_and_all_below_it(site):
    assert "did you mean" in site("redirects", "move", "/orgs/", "/x/", status=2).output
    site("redirects", "move", "/org/teams/", "/c.html", status=2)
    site("redirects", "move", "/org", "/company")
    [batch] = site.json("redirects", "plan")["batches"]
    assert [move["new"] for move in batch["moves"]] == ["/company/", "/company/teams/"]


def test_a_page_can_change_only_its_case_or_its_slash_and_can_move_back(site):
    assert site.move(a="/org/Teams/", b="/Über uns/a$b/") == ["clean"]
    assert site.hop("/org/teams/") == (301, "/org/Teams/")
    assert site.hop("/Über uns/a$b") == site.hop("/Über uns/a$b/") == (200, "")
    assert site.move() == ["clean"]
    assert site.hop("/org/teams/") == (200, "")
    assert site.hop("/org/Teams/") == site.hop("/teams/") == (301, "/org/teams/")


def test_a_merged_page_takes_its_former_addresses_and_anchors_along(site):
    site.write("b", "See [pay](topic:c#pay).")
    site("publish")
    site.move(c="/c/")
    assert site.move(c=None, a={"former_addresses": ["/teams/", "/c/"]}) == ["clean"]
    assert site.hop("/c/") == site.hop("/c.html") == (301, "/org/teams/")
    assert 'id="pay"' in site.text("a")
    assert 'href="/org/teams/#pay"' in site.text("b")
    site.sign("--frame")
    site("publish")
    assert site.hop("/c.html") == (301, "/org/teams/")
    status = site.json("status")
    assert [row["topic"] for row in status["served"]] == ["a", "b"]
    assert not status.get("signed")


def test_each_removal_needs_its_own_grant_which_lapses(site, monkeypatch):
    site.arrange(a=None, c=None)
    with monkeypatch.context() as patch:
        patch.setattr(batches, "LIFETIME", timedelta(0))
        assert [len(grant["moves"]) for grant in site.plan()] == [1, 1]
    assert "lapsed" in site("redirects", "apply", status=1).output
    assert site.hop("/org/teams/") == (200, "")
    site.sign("--plan", site.json("redirects", "plan")["batches"][1]["id"])
    assert site.apply() == ["clean"]
    assert site.hop("/org/teams/") == site.hop("/teams") == (410, "")
    assert site.hop("/c.html") == (200, "")


def test_a_removed_page_can_be_reinstated_and_its_grant_is_spent(site):
    site.move(a=None)
    assert site.move(a="/people/") == ["clean"]
    assert site.hop("/org/teams/") == site.hop("/teams/") == (301, "/people/")
    site.arrange(a=None)
    assert site.apply() == []
    assert site.hop("/people/") == (200, "")


def test_batches_go_in_order_and_keep_their_signatures(site):
    site.arrange(a="/1/", b="/2/", c="/3/")
    first, second, third = (b["id"] for b in site.json("redirects", "plan", "--size", 1)["batches"])
    entries = site.entries()
    site("redirects", "plan", "--size", 1)
    assert site.entries() == entries
    site.sign("--plan", second)
    assert site.apply(status=1) == []
    site.sign("--plan", first)
    assert site.apply("--batches", 1) == ["clean"]
    planned = site.json("redirects", "plan", "--size", 1)["batches"]
    assert [(b["id"], b["state"]) for b in planned] == [(second, "signed"), (third, "unsigned")]


def test_a_stale_batch_is_refused(site):
    site.arrange(a="/people/")
    site.plan()
    site.arrange(a="/staff/")
    assert "stale" in site("redirects", "apply", status=1).output
    assert site.hop("/people/")[0] == 404
    assert [b["state"] for b in site.json("redirects", "plan")["batches"]] == ["unsigned"]


@pytest.mark.parametrize(
    "changes",
    [{"a": "/c.html", "c": "/org/teams/"}, {"c": None, "renamed": "/c.html"}],
)
def test_an_address_never_passes_to_another_topic(site, changes):
    site.arrange(**changes)
    assert "for good" in site("redirects", "plan", status=2).output


def test_a_batch_publishes_no_content_and_a_rollback_moves_nothing(site):
    site.write("a", "Second A.")
    site("publish")
    site.write("b", "Second B.")
    site.move(a="/people/")
    assert "First B." in site.text("b")
    site("rollback")
    assert b"First A." in site.get("/people/").body
    assert site.hop("/org/teams/") == (301, "/people/")


def test_a_page_that_was_never_published_moves_before_anyone_sees_it(key, tmp_path):
    fresh = Mover(tmp_path / "fresh", key)
    fresh.begin()
    assert fresh.move(a="/people/") == ["clean"]
    fresh("publish")
    assert fresh.hop("/people/") == (200, "")


@pytest.mark.parametrize(
    "forged", [Addressed("a", "/x/"), Redirected("/x/", Redirect(None, 410), "")]
)
def test_a_change_of_address_that_nobody_signed_is_not_published(site, forged):
    with site.estate.ledger.transaction() as tx:
        tx.append(forged)
    assert "not in any signed plan" in site("publish", status=1).output


def test_a_host_without_redirects_gets_a_forwarding_page_and_refuses_a_removal(site):
    site.configure(server="static")
    site("publish")
    assert site.move(a="/people/") == ["clean"]
    seen = "SELECT status, location FROM observations WHERE address LIKE '/org/teams%' ORDER BY seq"
    assert re.search(r"200 +/people/", site("ledger", "sql", seen).stdout)
    site.arrange(a="/people/", c=None)
    site.plan()
    assert site.apply(status=1) == ["undone"]
    assert "First C." in site.text("c")
    assert site.apply() == []
    site("publish")


def test_a_moved_section_is_planned_and_reported_and_is_never_a_rule(site):
    site.arrange(a={"former_anchors": {"size": "c#size"}})
    [waiting] = site.json("redirects", "plan")["waiting"]
    assert waiting.startswith("/org/teams/#size")
    site.write("a", "Second A.", anchors=("roles",))
    site.sign("--frame")
    site("publish")
    assert site.json("redirects", "plan")["waiting"] == []
    rows = {row["from"]: row for row in site.json("redirects", "report")}
    assert (rows["/org/teams/#size"]["to"], rows["/org/teams/#size"]["status"]) == (
        "/c.html#size",
        None,
    )
    page = site.root / "public/org/teams/index.html"
    text = page.read_text().replace("/c.html#size", "/")
    page.unlink()
    page.write_text(text)
    worst = site.json("redirects", "report", status=1)[0]
    assert (worst["from"], worst["outcome"]) == ("/org/teams/#size", "missing")
