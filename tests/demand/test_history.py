import shutil
import subprocess
import sys

import pytest

from estate.demand import routing, vectors
from estate.domain.demand import RoutedQuery, TopicDemand
from estate.domain.errors import InputError
from estate.ledger.audit import audit
from estate.pipeline import demand_history
from estate.pipeline.demand import route_demand

from ..files.test_tables import zipped

METRICS = "Clicks,Impressions,CTR,Position\n"
QUERIES = f"Top queries,{METRICS}what do worms eat,9,90,10%,2\nstinky compost heap,0,0,0%,0\n"


@pytest.fixture
def embedded(monkeypatch):
    """Every text that reaches the model."""
    texts, embed = [], vectors.embed
    monkeypatch.setattr(vectors, "embed", lambda more: texts.extend(more) or embed(more))
    return texts


def searches(gardener):
    found = route_demand(gardener.estate)
    return {topic: each.searches for topic, each in found.items() if each.queries}


def download(gardener, name, first, last, impressions):
    chart = f"Date,{METRICS}{first},0,1,0%,1\n{last},0,1,0%,1"
    queries = f"Top queries,{METRICS}what do worms eat,0,{impressions},0%,2"
    path = gardener.write(f"sources/demand/{name}", "")
    path.write_bytes(zipped({"Chart.csv": chart, "Queries.csv": queries}))


def test_an_estate_without_exports_has_unknown_demand_and_records_nothing(gardener, embedded):
    assert route_demand(gardener.estate) == dict.fromkeys(gardener.estate.map.topics, TopicDemand())
    assert (gardener.entries(), embedded) == (0, [])


def test_work_is_ordered_by_demand_with_unknown_above_zero(gardener):
    gardener.write("sources/demand/console.csv", QUERIES)
    gardener.write("sources/demand/ideas/list.txt", "Compost bin rats\nmortgage rates today")
    gardener.write("sources/demand/README.md", "Where these came from.")
    found = route_demand(gardener.estate)
    order = sorted(found, key=lambda topic: -found[topic].weight)
    assert order == ["worms", "rats", "tumblers", "smells"]
    assert found["rats"].searches is None
    assert found["worms"].queries == (
        RoutedQuery("what do worms eat", "feeding", "informational", 90, 9, None, 2),
    )
    assert gardener.sql("SELECT query, reason FROM demand WHERE outcome = 'out'") == [
        ("mortgage rates today", "it is far from every cluster")
    ]


def test_the_most_searched_queries_lead_and_those_with_no_figure_come_last(gardener):
    rows = "".join(f"worm farm {number},{number or ''}\n" for number in range(12))
    gardener.write("sources/demand/a.csv", f"Keyword,Volume\n{rows}")
    worms = route_demand(gardener.estate)["worms"]
    assert [each.volume for each in worms.queries] == list(range(11, 1, -1))
    assert (worms.searches, worms.unknown) == (66, 1)


def test_the_same_period_counts_once_however_it_is_saved(gardener):
    gardener.write("sources/demand/a.csv", QUERIES)
    once = searches(gardener)
    gardener.write("sources/demand/a (1).csv", QUERIES)
    gardener.write("sources/demand/resaved.csv", QUERIES.replace(",", ";").upper())
    assert searches(gardener) == once == {"worms": 90, "smells": 0}


def test_the_newest_period_counts_as_a_month_and_the_older_stays_in_the_history(gardener):
    download(gardener, "a.zip", "2026-04-01", "2026-05-30", 200)
    download(gardener, "b.zip", "2026-01-01", "2026-01-30", 700)
    assert searches(gardener) == {"worms": 100}
    (gardener.root / "sources/demand/a.zip").unlink()
    assert searches(gardener) == {"worms": 700}
    assert gardener.sql("SELECT impressions FROM demand_figures ORDER BY 1") == [(200,), (700,)]


def test_a_rerun_with_nothing_new_records_nothing_and_does_not_import_numpy(gardener):
    gardener.write("sources/demand/a.csv", QUERIES)
    route_demand(gardener.estate)
    entries = gardener.entries()
    script = (
        "import sys, pathlib, estate.pipeline.demand as d;"
        "assert d.route_demand(d.Estate(pathlib.Path()))['worms'].searches == 90;"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=gardener.root, check=True)
    assert gardener.entries() == entries


def test_only_new_queries_are_embedded(gardener, embedded):
    gardener.write("sources/demand/a.csv", QUERIES)
    route_demand(gardener.estate)
    embedded.clear()
    gardener.write("sources/demand/a.csv", f"{QUERIES}mice in my compost bin,1,10,10%,5")
    assert searches(gardener)["rats"] == 10
    assert embedded == ["mice in my compost bin"]


def test_a_correction_moves_its_query_and_records_only_that(gardener, embedded):
    gardener.write("sources/demand/a.csv", QUERIES)
    route_demand(gardener.estate)
    embedded.clear()
    gardener.edit("topical_map/map.yaml", "Worm farm jobs", "Stinky compost heap")
    assert searches(gardener) == {"worms": 90}
    assert embedded == []
    assert gardener.sql("SELECT count(*) FROM demand_routes") == [(3,)]

    shutil.rmtree(gardener.estate.cache)
    gardener.edit("topical_map/map.yaml", "Stinky compost heap", "Worm farm jobs")
    assert searches(gardener) == {"worms": 90, "smells": 0}


def test_an_interrupted_night_goes_on_where_it_stopped(gardener, monkeypatch):
    monkeypatch.setattr(demand_history, "BATCH", 1)
    gardener.write("sources/demand/a.csv", QUERIES)
    asked, route = [], routing.route

    def dying_once(guide, queries, vectors):
        asked.extend(queries)
        if len(asked) == 2:
            raise KeyboardInterrupt
        return route(guide, queries, vectors)

    monkeypatch.setattr("estate.pipeline.demand.route", dying_once)
    with pytest.raises(KeyboardInterrupt):
        route_demand(gardener.estate)
    assert searches(gardener) == {"worms": 90, "smells": 0}
    assert asked == ["stinky compost heap", "what do worms eat", "what do worms eat"]
    with gardener.estate.ledger.transaction() as tx:
        assert audit(tx) == []


def test_every_bad_export_is_named_and_none_loses_its_last_good_figures(gardener):
    gardener.write("sources/demand/a.csv", QUERIES)
    route_demand(gardener.estate)
    gardener.write("sources/demand/a.csv", "Keyword,Volume\nworms,many")
    gardener.write("sources/demand/b.csv", "")
    with pytest.raises(InputError, match=r"sources/demand/a.csv:2: .*\nsources/demand/b.csv: "):
        route_demand(gardener.estate)
    assert gardener.sql("SELECT sum(searches) FROM demand") == [(90,)]
