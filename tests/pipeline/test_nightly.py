import json

import pytest

from estate.pipeline.locks import alone

from ..models.scripted import Turn


@pytest.fixture
def signed(owner, key):
    """`queues` and the frame are signed, and there is no other topic."""
    owner.edit("topical_map/flow.yaml", "  - {id: boards", "  # {id: boards")
    owner.key = key
    owner("editor", "add", "First Editor", "--key", f"{key}.pub")
    owner("run")
    owner.sign("queues")
    owner.sign("--frame")
    return owner


def states(night):
    return {step["name"]: step["state"] for step in night["steps"]}


def needs(night):
    return [(need["kind"], need["subject"]) for need in night["needs_person"]]


def test_a_first_night_drafts_backs_up_and_leads_with_what_needs_a_person(owner):
    night = owner.json("nightly", status=1)
    assert needs(night) == [("held", "boards"), ("frame", "the frame"), ("review", "the queue")]
    assert (states(night)["publish"], states(night)["back up"]) == ("skipped", "done")
    assert owner.json("status")["served"] == []
    reports = owner.root / "reports"
    assert json.loads((reports / "nightly.json").read_text()) == night
    for name in ("nightly.html", "nightly.md"):
        text = (reports / name).read_text()
        assert text.index("boards") < text.index("back up")


def test_a_night_publishes_what_is_signed_and_a_quiet_one_records_nothing(signed, server):
    assert needs(signed.json("nightly")) == []
    assert [page["topic"] for page in signed.json("status")["served"]] == ["queues"]
    before = signed.entries(), len(server.calls), sorted(signed.root.glob("backups/*"))
    assert needs(signed.json("nightly")) == []
    assert (signed.entries(), len(server.calls), sorted(signed.root.glob("backups/*"))) == before


def test_a_night_reports_a_changed_source_and_a_changed_page(signed):
    signed("publish")
    signed.edit("sources/queues.md", "late feedback", "lost sleep")
    (page := signed.root / "public/queues/index.html").unlink()
    page.write_text("Defaced")
    night = signed.json("nightly", status=1)
    assert needs(night) == [("live site", "/queues/"), ("source", "/queues/")]


def test_each_failure_stops_only_itself(signed, server):
    signed.edit("topical_map/flow.yaml", "  # {id: boards", "  - {id: boards")
    signed.edit("topical_map/flow.yaml", "How is a kanban board laid out?", "Why do queues form?")
    (signed.root / "sources/demand/broken.csv").write_text("a,b\n1,2\n")
    (signed.root / "backups").mkdir(exist_ok=True)
    (signed.root / "backups/ledger-20270101T000000Z-9999-000000000000.duckdb").touch()
    server.play(Turn("No.", status=400))
    night = signed.json("nightly", status=1)
    assert [name for name, state in states(night).items() if state == "failed"] == [
        "route demand",
        "back up",
    ]
    assert night["held"] == ["boards"]
    assert [page["topic"] for page in signed.json("status")["served"]] == ["queues"]


def test_a_second_copy_refuses_to_start(owner, server):
    with alone(owner.estate, "nightly"):
        assert "another `estate nightly`" in owner("nightly", status=1).stderr
    assert server.calls == []
