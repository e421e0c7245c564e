import pytest

from estate.domain.articles import Revision
from estate.domain.releases import Observed
from estate.pipeline.snapshots import load_documents
from estate.sources.drift import change_in

from .estates import make_estate, sources, take, write
from .samples import PROSE, page

OLD = "Teams differ. It's used in 14 departments. Most like it. Costs fell."
CITED = "It's used in 14 departments. Most like it."


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("A new opening.\n\nIt’s used in 14 departments.\n\nMost like it.", None),
        (OLD.replace("14", "114"), ("changed", "It's used in 114 departments. Most like it.")),
        (OLD.replace("like it", "like it not"), ("changed", CITED.replace("it.", "it not."))),
        (
            OLD.replace("Most", "Two left. Most"),
            ("changed", CITED.replace("Most", "Two left. Most")),
        ),
        (OLD.replace("Most like it. ", ""), ("changed", "It's used in 14 departments.")),
        ("Teams differ. Costs fell.", ("vanished", "")),
    ],
)
def test_a_passage_stands_only_while_its_whole_sentences_do(new, expected):
    change = change_in(OLD, (OLD.index("used"), OLD.index(" it.")), new)
    assert change == (expected and (expected[0], CITED, expected[1]))


def serve(estate, *sentences):
    """Record a served page with one claim for each sentence, cited where a source has it."""
    citations = {
        str(n): document.passage(start, start + len(sentence))
        for n, sentence in enumerate(sentences)
        for document in load_documents(estate, take(estate).values())
        if (start := document.snapshot.text.find(sentence)) >= 0
    }
    body = " ".join(f"{sentence}[^{n}]" for n, sentence in enumerate(sentences))
    with estate.ledger.transaction() as tx:
        [revision] = tx.store(Revision("queues", "Queues", "", body, citations))
        tx.append(Observed("/queues/", "release", 200, topic="queues", revision=revision))


def test_recheck_reports_each_served_claim_whose_passage_no_longer_stands(tmp_path, site):
    claims = [
        "Fourteen teams took part.",
        "Overtime never helped.",
        "Slack pays.",
        "Small is quick.",
    ]
    site.answers = {"/a": page("Study", PROSE, *claims[:3])}
    entries = [{"url": f"{site.url}/a"}, {"notes": "n"}]
    estate = make_estate(tmp_path, entries, {"n/a.md": claims[3], "n/b.md": PROSE})
    serve(estate, *claims)
    assert sources(estate, "recheck") == (0, {"sources": 3, "passages": 4, "drifted": []})

    site.answers["/a"] = page("Study", "Slack pays.", PROSE, "Forty teams took part.")
    write(tmp_path, {"sources/n/a.md": "Batches were not studied."})
    for _ in range(2):  # It is reported until someone revises the page.
        status, report = sources(estate, "recheck")
        assert status == 1
        assert [(d["claim"], d["outcome"], d["old"], d["new"]) for d in report["drifted"]] == [
            (claims[0], "changed", claims[0], "Forty teams took part."),
            (claims[1], "vanished", claims[1], ""),
            (claims[3], "vanished", claims[3], ""),
        ]


def test_a_source_that_cannot_be_read_refutes_nothing(tmp_path, site):
    site.answers["/a"] = page("Study", PROSE, "Slack pays.")
    estate = make_estate(
        tmp_path, [{"url": f"{site.url}/a"}, {"notes": "n"}], {"n/a.md": "Go slow."}
    )
    serve(estate, "Slack pays.", "Go slow.")
    site.answers["/a"] = 500, {}, ""
    (tmp_path / "sources/n/a.md").unlink()
    assert [(d["outcome"], d["reason"]) for d in sources(estate, "recheck")[1]["drifted"]] == [
        ("unread", "unreachable: the server answered 500"),
        ("unread", "missing: there is no such file or folder"),
    ]


def test_a_saved_copy_is_no_news_until_its_page_is_gone(tmp_path, site):
    site.answers["/a"] = "<script>draw()</script>"
    estate = make_estate(tmp_path, [{"url": f"{site.url}/a"}], {"copy.txt": "Slack pays."})
    sources(estate, "supply", f"{site.url}/a", tmp_path / "sources/copy.txt")
    serve(estate, "Slack pays.")
    assert sources(estate, "recheck") == (0, {"sources": 1, "passages": 1, "drifted": []})
    del site.answers["/a"]
    assert [d["outcome"] for d in sources(estate, "recheck")[1]["drifted"]] == ["unread"]
