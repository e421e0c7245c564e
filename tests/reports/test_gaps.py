import shlex

from estate.domain.topics import Cluster, Topic, TopicalMap
from estate.reports.gaps import unmapped
from estate.reports.phrases import Capitals
from estate.reports.proposals import Gap, command, propose

from .estates import HOSTILE, by

MAP = TopicalMap(
    "Kanban",
    "en",
    {"flow": Cluster("flow", "Flow", "/flow/"), "tools": Cluster("tools", "Tools")},
    {
        "queues": Topic("queues", "flow", "Queues", "/q/"),
        "cycle-time": Topic("cycle-time", "flow", "Cycle time", "/c/", parent="queues"),
    },
)


def test_a_proposal_is_added_by_its_command_at_the_address_shown_and_not_proposed_again(owner):
    report = owner.json("report", "gaps")
    assert report["figures"]["searches_with_no_page"] == 650
    assert report["figures"]["covered"] == 2250 / 2900
    assert len(report["tables"]["queries_with_no_page"]) == 3
    proposals = report["tables"]["proposed_topics"]
    assert proposals[0]["title"] == "Sprint retrospective"

    for proposal in proposals:
        assert owner.json(*shlex.split(proposal["command"])[1:])["address"] == proposal["address"]
    assert any(HOSTILE in topic.queries for topic in owner.estate.map.topics.values())
    assert "# The centre of the map." in (owner.root / "topical_map/flow.yaml").read_text()
    after = owner.json("report", "gaps")
    assert after["tables"]["proposed_topics"] == []
    assert "`estate run` routes them again" in after["lead"]


def test_missing_words_and_unmapped_subjects_are_found(owner):
    tables = owner.json("report", "gaps")["tables"]
    [miss] = tables["sections_that_miss_their_queries"]
    assert (miss["topic"], miss["missing_words"], miss["searches"]) == ("batches", "formula", 250)
    [mention] = tables["mentioned_but_not_in_the_map"]
    assert (mention["name"], mention["on"]) == ("pull request", "batches; slack")
    owner(*shlex.split(mention["command"])[1:])
    assert owner.json("report", "gaps", "--table", "mentioned_but_not_in_the_map") == []


def test_a_link_to_a_topic_that_the_map_lacks_is_reported():
    [found] = unmapped(MAP, {}, [("queues", "cycle-time"), ("queues", "wip")], Capitals([]))
    assert found == ("wip", "linked to", ["queues"])


def test_gaps_are_grouped_titled_and_placed():
    gaps = [
        Gap("what is a kanban retrospective", 900, "flow", "cycle-time", 0.1, None),
        Gap("kanban software pricing", 500, "tools", "cycle-time", 0.9, "commercial"),
        Gap("cycle time in jira api", 300, "tools", "cycle-time", 0.1, None),
        Gap("kanban retrospective questions", 200, "flow", "queues", 0.1, None),
        Gap("ageing chart", 100, "flow", "cycle-time", 0.9, None),
        Gap("queues", None, "flow", "gone", 0.9, None),
        Gap("???", None, "flow", "queues", 0, None),
    ]
    proposals = propose(MAP, gaps, Capitals(["Call the API."]))
    rows = [{"searches": p.searches, "topic": p.topic, "id": p.topic.id} for p in proposals]
    assert [row["searches"] for row in rows] == [1100, 500, 300, 100, None]
    topics = {name: row["topic"] for name, row in by(rows, "id").items()}
    assert {name: (t.cluster, t.parent, t.ring) for name, t in topics.items()} == {
        "kanban-retrospective": ("flow", None, "outer"),
        "kanban-software-pricing": ("tools", None, "core"),
        "cycle-time-in-jira-api": ("flow", "cycle-time", "outer"),
        "ageing-chart": ("flow", "queues", "outer"),
        "queues-2": ("flow", None, "outer"),
    }
    assert topics["cycle-time-in-jira-api"].title == "Cycle time in jira API"
    assert "--id queues-2" in command(topics["queues-2"])


def test_a_word_in_another_section_of_the_page_is_not_missing(owner):
    with owner.estate.ledger.transaction() as tx:
        tx.define_views()
        tx.query(
            "CREATE OR REPLACE TEMP VIEW articles AS SELECT 'batches' AS topic, '' AS title, "
            "'' AS description, E'## Quick {#a}\\n## B {#b}\\n### C {#early}\\nFeedback.' AS body"
        )
        tx.query(
            "CREATE OR REPLACE TEMP VIEW demand AS SELECT 'batches' AS topic, 'early' AS anchor, "
            "'quick feedback formula' AS query, 1 AS searches"
        )
        assert tx.query("SELECT missing FROM answers") == [(["formula"],)]


def test_a_subject_and_its_verb_are_not_a_thing_to_write_about():
    text = [
        "See how the system performs.",
        "A team works on the code changes.",
        "Make sure the tests pass.",
        "The build failed.",
        "Check that the release notes are ready.",
    ]
    found = unmapped(MAP, {"queues": text, "cycle-time": text}, [], Capitals([]))
    assert [each.name for each in found] == ["code changes", "release notes"]
