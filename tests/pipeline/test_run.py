import signal
import subprocess
import sys

import pytest

from estate.domain.articles import Rejected, Revision, SentBack
from estate.pipeline import editing, staff, state
from estate.pipeline.copies import make_copy, read_copy
from estate.writing import ExtractiveWriter


def findings(owner, topic):
    with owner.estate.ledger.transaction() as tx:
        return "\n".join(map(str, state.standing(tx, topic).findings))


def append(owner, text):
    with owner.article("queues").open("a") as file:
        file.write(f"\n{text}\n")


def test_the_example_is_queued_whole(drafted):
    status = drafted.json("status")
    assert sorted(status["queued"]) == sorted(drafted.estate.map.topics)
    assert status["held"] == status["served"] == []


def test_a_second_run_records_nothing_and_loads_no_model(drafted):
    before = drafted.entries()
    command = [sys.executable, "-X", "importtime", "-m", "estate", "run", "--root", drafted.root]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "0 queued, 0 held, 13 unchanged" in done.stdout
    assert " numpy" not in done.stderr
    assert drafted.entries() == before


def test_the_queue_fills_by_demand(fresh):
    fresh.edit("pipeline/estate.yaml", "queue: 100", "queue: 2")
    (fresh.root / "sources/demand/made-up-queries.csv").unlink()
    topics = fresh.estate.map.topics
    rows = [f"{topics[t].queries[0]},1,{n}" for t, n in (("queues", 50), ("batch-size", 900))]
    (fresh.root / "sources/demand/a.csv").write_text("\n".join(["Query,Clicks,Impressions", *rows]))
    assert fresh.json("run")["queued"] == ["batch-size", "queues"]
    assert fresh.json("run")["queued"] == []


def test_a_killed_run_is_finished_by_the_next(fresh, drafted):
    for moment in (b"Sources read", b"[2/"):
        process = fresh.start("run", stderr=subprocess.PIPE)
        next(line for line in process.stderr if moment in line)
        process.send_signal(signal.SIGKILL)
        process.communicate()
    fresh("run")
    fresh("ledger", "verify")
    for topic in fresh.estate.map.topics:
        assert fresh.article(topic).read_text() == drafted.article(topic).read_text()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Queues cure colds.", "no citation"),
        ("Queues cure colds.[^77]", "[^77] refers to no source"),
        ("> Queues cure colds.[^1]", '"Queues cure colds."'),
        ('Hi.[^77]\n\n[^77]: notes/flow/arithmetic.md "Hi."', "not in notes/flow/arithmetic.md"),
        ('Hi.[^77]\n\n[^77]: notes/other.md "Hi."', "this cluster does not list"),
        ("<div>Queues cure colds.</div>", "raw HTML"),
        ("See [this](topic:queuse).[^own]", 'did you mean "queues"?'),
        ("See [this](/flow/queues/).[^own]", "link to a topic"),
        ("![A chart.](../../ledger.duckdb)[^own]", "no such image"),
        ("## More[^own] {#more}", "#more: the map has no such section"),
        ("[^9]: half a citation", "queues.md:"),
    ],
)
def test_a_faulty_edit_holds_only_its_topic_and_is_left_as_typed(drafted, text, reason):
    append(drafted, text)
    typed = drafted.article("queues").read_text()
    assert drafted.json("run", status=1)["held"] == ["queues"]
    assert reason in findings(drafted, "queues")
    assert drafted.article("queues").read_text() == typed


def test_a_person_may_make_a_statement_their_own(drafted):
    append(drafted, "In our practice a queue is the first thing to look for.[^own]")
    assert drafted.json("run")["queued"] == ["queues"]


def test_a_held_topic_stays_held_at_no_cost(drafted):
    append(drafted, "Queues cure colds.")
    drafted("run", status=1)
    before = drafted.entries()
    assert drafted.json("run", status=1)["held"] == ["queues"]
    assert drafted.entries() == before


def test_a_changed_source_never_rewrites_a_signed_page(staffed):
    staffed.sign("queues")
    signed = staffed.article("queues").read_text()
    for note in staffed.root.glob("sources/notes/*/*.md"):
        note.write_text(note.read_text().replace("queue", "line"))
    assert "queues" in staffed.json("run")["unchanged"]
    assert staffed.article("queues").read_text() == signed


def test_a_deleted_working_copy_comes_back(staffed):
    staffed.sign("queues")
    texts = {topic: staffed.article(topic).read_text() for topic in ("queues", "batch-size")}
    for topic in texts:
        staffed.article(topic).unlink()
    assert staffed.json("run")["queued"] == []
    assert {topic: staffed.article(topic).read_text() for topic in texts} == texts


def test_a_checkout_gets_a_ledger_and_keeps_its_articles(drafted):
    append(drafted, "In our practice a queue is the first thing to look for.[^own]")
    typed = drafted.article("queues").read_text()
    drafted.estate.ledger_path.unlink()
    drafted("init")
    assert drafted.json("run", "queues")["queued"] == ["queues"]
    assert drafted.article("queues").read_text() == typed


def test_init_overwrites_nothing(fresh):
    fresh("init", status=2)
    fresh.estate.ledger_path.unlink()
    (fresh.root / "pipeline/estate.yaml").unlink()
    assert "already has" in fresh("init", status=2).stderr


def test_a_topic_with_no_readable_source_gives_each_reason(fresh):
    (fresh.root / "sources/empty.md").write_text("")
    (fresh.root / "sources/broken.pdf").write_bytes(b"%PDF-1.7 nothing")
    listing = "clusters: {flow: [{path: empty.md}, {path: broken.pdf}]}"
    (fresh.root / "sources/sources.yaml").write_text(listing)
    assert fresh.json("run", "queues", status=1)["held"] == ["queues"]
    assert "empty.md is empty" in findings(fresh, "queues")
    assert "broken.pdf is corrupt" in findings(fresh, "queues")


@pytest.fixture
def writing(drafted, monkeypatch):
    """Has `queues` redrafted by a writer that adds some text."""

    def redraft(addition):
        class Adding(ExtractiveWriter):
            def draft(self, brief, outline, findings):
                text = super().draft(brief, outline, findings)
                body = f"{text.body}\n{addition()}\n"
                return Revision(text.topic, text.title, text.description, body, text.citations)

        writer = Adding(staff.Staff(drafted.estate).style)
        writer.identity = "adding"
        monkeypatch.setattr(staff.Staff, "writer", lambda *_: writer)
        seen = read_copy(drafted.estate, "queues").digest
        editing.send_back(drafted.estate, SentBack("queues", "say more", seen))

    return redraft


def test_a_marker_without_a_reference_ends_the_draft(drafted, writing):
    """Field case 10."""
    writing(lambda: "Small batches shorten them [^33].")
    drafted("run", "queues", status=1)
    assert '"Small batches shorten them.": [^33] refers to no source' in findings(drafted, "queues")
    assert "Small batches shorten them [^33]." in drafted.article("queues").read_text()


def test_a_writer_cannot_make_a_statement_its_own(drafted, writing):
    writing(lambda: "Queues cure colds.[^own]")
    drafted("run", "queues", status=1)
    assert "only a person" in findings(drafted, "queues")
    assert "colds" not in drafted.article("queues").read_text()


def test_an_edit_made_during_a_run_is_kept(drafted, writing):
    writing(lambda: append(drafted, "Typed meanwhile.[^own]") or "")
    drafted("run", "queues", status=1)
    assert "Typed meanwhile." in drafted.article("queues").read_text()


def test_a_rejected_revision_is_never_queued_again(drafted):
    estate = drafted.estate
    assessed = editing.refresh(estate, "queues")
    editing.reject(estate, Rejected("queues", assessed.revision, "dull"), assessed.copy)
    append(drafted, "")
    assert drafted.json("run", status=1)["held"] == ["queues"]
    assert findings(drafted, "queues") == "rejected: dull"


def test_an_edit_over_a_newer_one_is_refused(drafted):
    estate = drafted.estate
    seen = read_copy(estate, "queues")
    append(drafted, "Newer.[^own]")
    with pytest.raises(editing.StaleError):
        editing.submit(estate, make_copy(estate, "queues", seen.data + b"Older."), seen.digest)
    assert "Newer." in drafted.article("queues").read_text()
