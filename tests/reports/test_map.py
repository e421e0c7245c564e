from itertools import combinations
from math import dist

from hypothesis import given
from hypothesis import strategies as st

from estate.domain.topics import TopicalMap
from estate.reports.html import as_html
from estate.reports.packing import nest
from estate.reports.report import UNKNOWN
from estate.reports.structure import Structure, map_report

from .estates import by


def test_the_map_shows_states_depth_and_missing_links(owner):
    owner("map", "add", "Third", "--parent", "batches")
    owner("map", "add", "Fourth", "--parent", "third")
    tables = owner.json("report", "map")["tables"]
    topics = by(tables["topics"], "topic")
    assert {
        t: (r["state"], r["searches"], r["depth"], r["links_in"]) for t, r in topics.items()
    } == {
        "batches": ("served", 1250, 2, 0),
        "queues": ("served", 1000, 1, 1),
        "slack": ("served", None, 1, 0),
        "third": ("unwritten", None, 3, 0),
        "fourth": ("unwritten", None, 4, 0),
    }
    assert list(by(tables["orphans"], "topic")) == ["batches", "slack"]
    assert tables["orphans"][0]["link_from"] == "queues"
    assert [(row["topic"], row["link"]) for row in tables["no_link_to_core"]] == [
        ("slack", "[Batches](topic:batches)")
    ]
    assert list(by(tables["deep"], "topic")) == ["fourth"]
    [contested] = tables["contested_queries"]
    assert contested["query"] == "what is a queue"
    assert contested["pages"].split() == ["/flow/queues/", "/flow/slack/"]


@given(st.lists(st.integers(0, 200), max_size=120))
def test_every_topic_has_a_place_of_its_own_in_its_clusters_disc(choices):
    roots, parents = ["a", "b", "c"], {}
    homes = {root: root for root in roots}
    for number, choice in enumerate(choices):
        parent = parents[str(number)] = list(homes)[choice % len(homes)]
        homes[str(number)] = homes[parent]
    places, discs = nest(roots, parents)
    assert places.keys() == parents.keys()
    assert all(dist(a, b) >= 1 for a, b in combinations(places.values(), 2))
    assert all(
        dist(at, discs[homes[name]][0]) < discs[homes[name]][1] for name, at in places.items()
    )
    assert all(dist(a, b) > r + s for (a, r), (b, s) in combinations(discs.values(), 2))


def test_contested_queries_are_unknown_and_not_zero_without_an_export_of_pages():
    structure = Structure(TopicalMap("Flow", "en", {}, {}), {}, {}, (), [])
    for rivalries, count in ((None, UNKNOWN), ([], "0")):
        page = as_html(map_report(structure, rivalries))
        assert f'Contested queries <span class="count">{count}<' in page
