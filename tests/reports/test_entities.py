import json

import docx
import networkx as nx
import pytest
from click.testing import CliRunner

from estate.cli import main
from estate.reports.themes import Themes, Utterance
from estate.reports.voices import survey

from .estates import by

COMMENTS = """Customer survey,,
Respondent,Submitted,What do you think?
1,13/01/2026,I love the mobile app. The mobile app is wonderful.
2,14/01/2026,The mobile app is excellent for an invoice.
3,02/02/2026,"The invoice is terrible, and I hate it."
4,03/02/2026,My invoices are awful and always wrong.
5,04/02/2026,
"""


def themes(path, *options, status=0):
    arguments = ["report", "entities", "--json", "--from", *map(str, (path, *options))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else json.loads(result.stdout)["tables"]


@pytest.fixture
def comments(tmp_path):
    (tmp_path / "survey.csv").write_text(COMMENTS)
    return tmp_path / "survey.csv"


def test_an_estates_entities_span_sources_queries_and_pages(served, tmp_path):
    report = served.json("report", "entities", "--graphml", tmp_path / "graph.graphml")
    entities = by(report["tables"]["entities"], "entity")
    counts = {
        n: (e["sources"], e["pages"], e["searches"], e["in_the_map"]) for n, e in entities.items()
    }
    assert counts["queue"] == (1, 2, 1000, "yes")
    assert counts["pull request"] == (2, 2, 0, "no")
    assert counts["sprint retrospective"] == (0, 0, 650, "no")
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    assert set(graph) == set(entities)
    assert graph.edges["small batches", "pull request"]["weight"] == 2


def test_comments_give_themes_their_sentiment_and_their_movement(comments, tmp_path):
    tables = themes(comments, "--graphml", tmp_path / "graph.graphml")
    found = by(tables["themes"], "theme")
    assert {n: (t["voices"], t["positive"], t["negative"]) for n, t in found.items()} == (
        {"mobile app": (2, 3, 0), "invoice": (3, 1, 2)}
    )
    assert by(tables["over_time"], "name")["mobile app"] == (
        {"name": "mobile app", "2026_01": 1, "2026_02": 0}
    )
    assert [pair["example"] for pair in tables["pairs"]] == [COMMENTS.splitlines()[3][13:]]
    assert nx.read_graphml(tmp_path / "graph.graphml").nodes["mobile app"]["sentiment"] == 1


def test_interviews_count_only_what_their_subjects_said(tmp_path):
    (tmp_path / "2026-01-05 first.txt").write_text(
        "Interviewer: Tell me about the price list.\nP1: The export is slow.\n"
    )
    (tmp_path / "2026-03-01 second.vtt").write_text(
        "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v Host>And the price list?</v>\n\n"
        "2\n00:02.000 --> 00:03.000\n<v P2>We wait for</v>\n\n"
        "3\n00:03.000 --> 00:04.000\n<v P2>the export &amp; sigh.</v>\n"
    )
    document = docx.Document()
    document.add_paragraph("Speaker 2  0:12\nMy export is fine.")
    document.save(tmp_path / "third.docx")
    (tmp_path / "~$third.docx").write_bytes(b"\0")
    said = themes(tmp_path, "--no-sentiment")["sentences"]
    assert [(row["month"], row["themes"], row["sentiment"], row["sentence"]) for row in said] == [
        ("2026-01", "export", None, "The export is slow."),
        ("2026-03", "export", None, "We wait for the export & sigh."),
        ("", "export", None, "My export is fine."),
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", [], "it is empty"),
        ("Good,Bad\nIt is very quick to use,It costs far too much\n", [], "`--column`: Good; Bad"),
        (COMMENTS, ["--column", "What do you thnk"], 'did you mean "What do you think?"'),
        ("Id,Comment\n1,\n", ["--column", "comment"], "the column has no comments"),
    ],
)
def test_a_table_that_leaves_a_doubt_is_refused(comments, text, options, message):
    comments.write_text(text)
    assert message in themes(comments, *options, status=2)


def test_a_date_that_reads_both_ways_is_not_guessed(comments):
    comments.write_text(COMMENTS.replace("13/", "03/").replace("14/", "04/"))
    utterances, caveat = survey(comments)
    assert {each.month for each in utterances} == {""}
    assert "may have the day or the month first" in caveat


def test_the_arrival_of_another_kind_of_text_moves_nothing():
    queries = [Utterance("queue", "query", "query", month) for month in ("2026-01", "2026-02")]
    pages = [Utterance(text, "page", "page", "2026-02") for text in ("A batch.", "The batch.")]
    found = Themes([*queries, *pages], ["queue", "batch"])
    assert (found.change("queue"), found.change("batch")) == (0, 0)


def test_a_spreadsheets_count_of_days_is_a_date(comments):
    comments.write_text("Date,Comment\n46095,The review queue is slow today.\n")
    assert [each.month for each in survey(comments)[0]] == ["2026-03"]
