from estate.reports.scorecard import AXES, Page, scorecard_report

from .estates import QUEUES, by


def scores(owner):
    return by(owner.json("report", "scorecard", "--table", "pages"), "address")


def test_each_axis_has_its_score_or_is_unknown(served):
    pages = scores(served)
    assert set(pages) == {"/", "/flow/", "/flow/queues/", "/flow/batches/", "/flow/slack/"}
    articles = [pages[f"/flow/{name}/"] for name in ("queues", "batches", "slack")]
    assert {axis: [page[axis] for page in articles] for axis in AXES} == {
        "ranking": [100, 80, None],
        "clicks": [50, 100, None],
        "focus": [75, 100, None],
        "answers": [100, 80, None],
        "depth": [None, 0, None],
        "neighbours": [100, round(100 * 1250 / 1900), None],
        "support": [100, 67, 100],
        "certainty": [100, 100, 100],
        "breadth": [50, 50, 50],
        "age": [100, 100, 100],
        "passages": [100, 100, 100],
        "sources": [100, 100, 100],
        "inbound": [50, 0, 0],
        "outbound": [None, 100, None],
        "inward": [None, 100, 0],
        "response": [100, 100, 100],
        "redirects": [100, None, None],
        "snippet": [67, 100, 100],
    }
    assert (pages["/flow/"]["response"], pages["/flow/"]["overall"]) == (100, None)


def test_each_of_the_eighteen_axes_is_a_documented_view(served):
    axes = served.json("report", "scorecard", "--table", "axes")
    assert len(axes) == 18
    for axis in axes:
        rows = served.json("ledger", "sql", f"FROM axis_{axis['axis']}")
        assert len(rows) == axis["pages_known"] > 0
        assert axis["definition"].endswith(".")


def test_a_broken_promise_goes_to_the_top_of_the_list(owner):
    def first():
        task = owner.json("report", "scorecard", "--table", "to_do")[0]
        return task["address"], task["axis"], task["found"]

    assert first() == ("/flow/batches/", "inbound", "no article links to it")
    owner.edit("sources/notes.txt", QUEUES, "A queue is a line of people.")
    owner("sources", "recheck", status=1)
    assert first() == ("/flow/queues/", "passages", "notes.txt has changed")

    (owner.root / "public/flow/batches/index.html").unlink()
    owner("report", "drift", status=1)
    assert first()[:2] == ("/flow/batches/", "response")
    assert scores(owner)["/flow/batches/"]["support"] == 67


def test_subsections_and_listings_count_toward_the_depth_of_their_section(owner):
    listing = "```\n## a comment\n" + "size " * 40 + "\n```"
    body = f"### Early {{#early}}\nTwo words.\n## Why {{#why}}\n#### How {{#how}}\n{listing}"
    with owner.estate.ledger.transaction() as tx:
        tx.define_views()
        tx.query(f"CREATE OR REPLACE TEMP VIEW articles AS SELECT 'batches' topic, '{body}' body")
        [(score, finding)] = tx.query("SELECT score, finding FROM axis_depth")
    assert (score, finding.split()[0]) == (50, "#early")


def test_the_to_do_list_is_whole():
    pages = [Page(f"/{n}/", None, {"inbound": 0}, {"inbound": "none"}) for n in range(1216)]
    report = scorecard_report(pages, {f"axis_{name}": "" for name in AXES})
    assert len(report.table("to_do").rows) == 1216
