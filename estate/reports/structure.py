"""`estate report map`: the map's shape, and where its links fall short of it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from math import log10
from typing import Literal, NamedTuple

from estate.domain.topics import Topic, TopicalMap
from estate.reports.packing import nest
from estate.reports.picture import Colouring, Edge, Node, Picture, Region
from estate.reports.report import (
    Cell,
    Chart,
    Column,
    Figure,
    Report,
    Series,
    Table,
    Tone,
    plural,
    shown,
)

State = Literal["served", "signed", "queued", "held", "unwritten"]
STATES: dict[State, Tone] = {
    "served": "good",
    "signed": "c0",
    "queued": "warn",
    "held": "bad",
    "unwritten": "unknown",
}
DEEP = 4
"""The level from which a topic counts as buried. One with no parent is on level 1."""

_DEMAND = [("unknown", "unknown"), ("under 100", "c0"), ("100 to 999", "c1"), ("1,000 up", "c4")]
_FAULTS = [("none", "unknown"), ("orphan", "bad"), ("no link to core", "warn"), ("deep", "c2")]


class Rivalry(NamedTuple):
    query: str
    topic: str | None
    """The one that the query is routed to."""
    impressions: int | None
    addresses: list[str]


class Structure:
    def __init__(
        self,
        topical_map: TopicalMap,
        states: Mapping[str, State],
        searches: Mapping[str, int | None],
        written: Container[str],
        links: Sequence[tuple[str, str]],
    ) -> None:
        """`written` are the topics that have a text, and `links` their links to topics."""
        self.map, self.topics, self.searches = topical_map, topical_map.topics, searches
        self.states: dict[str, State] = {t: states.get(t, "unwritten") for t in self.topics}
        self.links = [(a, b) for a, b in links if a != b and a in self.topics and b in self.topics]
        self.inbound = Counter(target for _, target in self.links)
        self.pages = sorted(
            (topic for topic in self.topics.values() if topic.address),
            key=lambda topic: -(searches.get(topic.id) or 0),
        )
        self.written = [page for page in self.pages if page.id in written]

    def ancestors(self, topic: Topic) -> Iterator[Topic]:
        while topic.parent:
            yield (topic := self.topics[topic.parent])

    @cached_property
    def depths(self) -> dict[str, int]:
        return {t.id: 1 + sum(1 for _ in self.ancestors(t)) for t in self.topics.values()}

    @cached_property
    def orphans(self) -> dict[str, str]:
        """Each written page that no article links to, and a page that could."""
        hosts: dict[str | None, list[str]] = defaultdict(list)
        for page in self.written:
            hosts[page.cluster].append(page.id)
        return {
            page.id: page.parent or next((t for t in hosts[page.cluster] if t != page.id), "")
            for page in self.written
            if not self.inbound[page.id]
        }

    @cached_property
    def unattached(self) -> dict[str, str]:
        """Each written outer page with no link to a core one, and a core page to link to."""
        attached = {source for source, target in self.links if self.topics[target].ring == "core"}
        leading = {page.cluster: page.id for page in reversed(self.pages) if page.ring == "core"}
        return {
            page.id: next(
                (above.id for above in self.ancestors(page) if above.ring == "core"),
                leading.get(page.cluster, ""),
            )
            for page in self.written
            if page.ring == "outer" and page.id not in attached
        }


def map_report(structure: Structure, rivalries: Sequence[Rivalry] | None) -> Report:
    """`rivalries` is None when no export says which pages rank."""
    s = structure
    counts = Counter(s.states.values())
    deep = [page.id for page in s.pages if s.depths[page.id] >= DEEP]
    lead = f"{counts['served']:,} of {plural(len(s.topics), 'topic')} served."
    if waiting := next((p for p in s.pages if s.states[p.id] != "served"), None):
        lead += f' The most searched of the rest is "{waiting.title}" ({s.states[waiting.id]}).'
    if missing := len(s.orphans) + len(s.unattached):
        lead += f" Articles lack {plural(missing, 'link')}, each listed with its Markdown."
    if not s.topics:
        lead = "The map has no topics. Add one with `estate map add TITLE`."
    faults = [
        ("Orphans", len(s.orphans), "no article links to them"),
        ("No link to core", len(s.unattached), "outer pages"),
        ("Deep", len(deep), f"on level {DEEP} or below"),
        ("Contested queries", None if rivalries is None else len(rivalries), "with several pages"),
    ]
    figures = [
        Figure("Topics", len(s.topics), f"in {plural(len(s.map.clusters), 'cluster')}"),
        Figure("Served", counts["served"], f"{counts['unwritten']:,} unwritten"),
        *(Figure(name, n, note, tone="warn" if n else "") for name, n, note in faults),
    ]
    tables = [_topics(s), *_faults(s, deep), _rivalries(rivalries)]
    return Report("Map", lead, tables, figures, _charts(s), picture=_picture(s))


def _topics(s: Structure) -> Table:
    rows: list[Sequence[Cell]] = [
        (
            *(t.id, t.cluster, t.ring, s.states[t.id], s.searches.get(t.id)),
            *(s.depths[t.id], s.inbound[t.id], t.address or ""),
        )
        for t in [*s.pages, *(topic for topic in s.topics.values() if not topic.address)]
    ]
    columns = ["Topic", "Cluster", "Ring", "State", "Searches", "Depth", "Links in"]
    return Table("Topics", [*columns, Column("Address", "code")], rows, "Most searched first.")


def _faults(s: Structure, deep: Sequence[str]) -> Iterator[Table]:
    def link(topic: str) -> str:
        return topic and f"[{s.topics[topic].title}](topic:{topic})"

    yield Table(
        "Orphans",
        ["Topic", "Searches", "Link from", Column("Link", "command")],
        [(t, s.searches.get(t), host, link(t)) for t, host in s.orphans.items()],
        "Only menus lead to these. Work each link into the other topic's file in `site/articles/`.",
        "Every written page has a link from another article.",
    )
    yield Table(
        "No link to core",
        ["Topic", "Searches", Column("Link", "command")],
        [(t, s.searches.get(t), link(core)) for t, core in s.unattached.items()],
        "Outer pages are there to bring readers to the core. These lead to none of it.",
        "Every written outer page links to a core page.",
    )
    yield Table(
        "Deep",
        ["Topic", "Searches", "Depth", "Parent"],
        [(t, s.searches.get(t), s.depths[t], s.topics[t].parent) for t in deep],
        "Give those that are searched for a higher `parent` in the map. No address changes.",
        f"No page is on level {DEEP} or below.",
    )


def _rivalries(rivalries: Sequence[Rivalry] | None) -> Table:
    return Table(
        "Contested queries",
        ["Query", "Impressions", "Belongs to", Column("Pages", "prose")],
        [(r.query, r.impressions, r.topic or "", "\n".join(r.addresses)) for r in rivalries or ()],
        "Each page has a tenth of the impressions or more. Link the rest to one, or merge them.",
        "Unknown: no export says which pages rank. `estate demand pull` gets that."
        if rivalries is None
        else "No two pages share a query.",
        known=rivalries is not None,
    )


def _charts(s: Structure) -> list[Chart]:
    topics, searches = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for name, topic in s.topics.items():
        topics[topic.cluster, s.states[name]] += 1
        searches[topic.cluster, s.states[name]] += s.searches.get(name) or 0

    def chart(title: str, amounts: Counter[tuple[str, str]]) -> Chart:
        totals = {c: sum(amounts[c, state] for state in STATES) for c in s.map.clusters}
        largest = sorted(filter(totals.get, totals), key=lambda c: -totals[c])[:12]
        series = [Series(n, [amounts[c, n] for c in largest], tone) for n, tone in STATES.items()]
        return Chart(title, [s.map.clusters[c].title for c in largest], series)

    return [chart("Topics by cluster", topics), chart("Searches a month by cluster", searches)]


def _picture(s: Structure) -> Picture:
    most = log10(10 + max((s.searches.get(name) or 0 for name in s.topics), default=0))
    radii = {
        t: 6.5 + 4.5 * (log10(10 + (s.searches.get(t) or 0)) - 1) / max(most - 1, 1)
        for t in s.topics
    }
    # A small map has room for every title.
    apart = 44 if len(s.topics) < 100 else 22
    hubs = {name: cluster.hub for name, cluster in s.map.clusters.items()}
    parents = {
        t.id: t.parent if t.parent and s.topics[t.parent].cluster == t.cluster else hubs[t.cluster]
        for t in s.topics.values()
    }
    places, discs = nest(list(hubs.values()), parents)
    order = {name: at for at, name in enumerate(s.topics)}
    clusters = {name: at for at, name in enumerate(hubs)}

    def node(t: Topic) -> Node:
        searches, depth = s.searches.get(t.id), s.depths[t.id]
        faults = [t.id in s.orphans, t.id in s.unattached, depth >= DEEP]
        classes = (
            list(STATES).index(s.states[t.id]),
            clusters[t.cluster],
            0 if searches is None else 1 + (searches >= 100) + (searches >= 1000),
            int(t.ring == "outer"),
            faults.index(True) + 1 if any(faults) else 0,
        )
        named = ", ".join(name for (name, _), has in zip(_FAULTS[1:], faults, strict=True) if has)
        facts = t.id, t.address or "", s.states[t.id], t.ring, shown(searches), str(depth), named
        x, y = (round(apart * each, 1) for each in places[t.id])
        return Node(t.title, x, y, round(radii[t.id], 1), classes, facts)

    family = ((t.id, t.parent) for t in s.topics.values() if t.parent)
    edges = [Edge(order[child], order[parent], "Parent", "Children", 1) for child, parent in family]
    edges += [Edge(order[a], order[b], "Links to", "Linked from") for a, b in s.links]
    regions = [
        Region(title, apart * x, apart * y, apart * radius)
        for title, ((x, y), radius) in ((c.title, discs[c.hub]) for c in s.map.clusters.values())
    ]
    titles = [cluster.title for cluster in s.map.clusters.values()]
    return Picture(
        "A dot is a topic, sized by its searches. Choose one to see its links.",
        [node(topic) for topic in s.topics.values()],
        edges,
        [
            Colouring("State", list(STATES.items())),
            Colouring("Cluster", [(title, f"c{at % 8}") for at, title in enumerate(titles)]),
            Colouring("Searches", _DEMAND),
            Colouring("Ring", [("core", "c0"), ("outer", "c1")]),
            Colouring("Faults", _FAULTS),
        ],
        ["Topic", "Address", "State", "Ring", "Searches", "Depth", "Faults"],
        regions,
    )
