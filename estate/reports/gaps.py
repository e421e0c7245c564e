"""`estate report gaps`: what people look for, and what pages mention, that the site lacks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from estate.domain.addresses import slug
from estate.domain.topics import Topic, TopicalMap
from estate.reports import phrases
from estate.reports.proposals import Proposal, command, titled
from estate.reports.report import Cell, Chart, Column, Figure, Report, Series, Table, plural

_PAGES = 2
"""How many pages must mention a thing before it is missed."""
_MENTIONS = 50


class Miss(NamedTuple):
    """A section, and the queries that go to it whose words its page lacks."""

    topic: str
    anchor: str
    searches: int | None
    queries: list[str]
    words: list[str]


class Mention(NamedTuple):
    name: str
    how: str
    pages: list[str]


def unmapped(
    topical_map: TopicalMap,
    texts: Mapping[str, Sequence[str]],
    links: Sequence[tuple[str, str]],
    capitals: phrases.Capitals,
) -> list[Mention]:
    """What pages link to or keep naming, that is no topic's or section's subject."""
    topics = topical_map.topics.values()
    listed = dict.fromkeys(entity for topic in topics for entity in topic.entities)
    recurring = phrases.discover([s for text in texts.values() for s in text], 10 * _MENTIONS)
    names = [
        *listed,
        *(capitals.restore(phrase) for phrase in recurring if phrases.is_term(phrase)),
    ]
    finder = phrases.Finder(names)
    covered = {name for subject in phrases.subjects(topical_map) for name in finder.find(subject)}

    naming, linking = defaultdict(list), defaultdict(list)
    for name, text in texts.items():
        for found in set(finder.find(" . ".join(text))) - covered:
            naming[found].append(name)
    for source, target in links:
        if target not in topical_map.topics and source in topical_map.topics:
            linking[target].append(source)
    named = [
        Mention(name, "listed as an entity" if name in listed else "named", pages)
        for name, pages in naming.items()
        if len(pages) >= _PAGES
    ]
    named.sort(key=lambda each: (each.name not in listed, -len(each.pages), each.name))
    return [Mention(t, "linked to", pages) for t, pages in linking.items()] + named[:_MENTIONS]


def gaps_report(
    topical_map: TopicalMap,
    outcomes: Mapping[str, tuple[int, int | None]],
    proposals: Sequence[Proposal],
    mentions: Sequence[Mention],
    misses: Sequence[Miss],
    caveat: str,
) -> Report:
    """`outcomes` has the number of queries, and their searches, for each outcome of routing."""
    (placed, covered), (queries, lacking) = (outcomes.get(o, (0, 0)) for o in ("topic", "gap"))
    known = bool(outcomes)
    lead = "Every recorded query on the site's subject has a page." if known else ""
    if proposals:
        first = proposals[0]
        lead = f"{plural(queries, 'query has', 'queries have')} no page. "
        lead += f'The first topic to add is "{first.topic.title}"'
        lead += f", with {first.searches:,} searches a month." if first.searches else "."
    if (grouped := sum(len(each.gaps) for each in proposals)) < queries:
        lead += f" The {grouped:,} most searched were grouped."
    whole = (covered or 0) + (lacking or 0)
    figures = [
        Figure("Covered", (covered or 0) / whole if whole else None, "of searches", "percent"),
        Figure("Searches with no page", lacking if known else None, "a month"),
        Figure("Queries with no page", queries if known else None, f"of {placed + queries:,}"),
        Figure("Proposed topics", len(proposals)),
        Figure("Sections that miss", len(misses)),
    ]
    tables = [_proposals(proposals), _misses(misses), _mentions(topical_map, mentions)]
    tables.append(_queries(proposals))
    return Report(
        "Gaps", f"{lead} {caveat}".strip(), tables, figures, _charts(topical_map, proposals)
    )


def _few(names: Sequence[str], most: int = 5) -> str:
    return "; ".join(names[:most]) + (f"; and {len(names) - most:,} more" * (len(names) > most))


def _proposals(proposals: Sequence[Proposal]) -> Table:
    def row(proposal: Proposal) -> Sequence[Cell]:
        t, gaps = proposal
        place = t.cluster, t.parent or "", t.ring, t.address
        return t.title, proposal.searches, len(gaps), *place, command(t)

    names = ["Title", "Searches", "Queries", "Cluster", "Parent", "Ring"]
    return Table(
        "Proposed topics",
        [*names, Column("Address", "prose"), Column("Command", "command")],
        [row(proposal) for proposal in proposals],
        "Settle the title, since it decides the address, and run the command. Then `estate run` "
        "drafts the page from its cluster's sources. To dismiss a query, list it under "
        "`ignored_queries` in `topical_map/map.yaml`.",
    )


def _queries(proposals: Sequence[Proposal]) -> Table:
    return Table(
        "Queries with no page",
        ["Query", "Searches", "Intent", "Proposed topic", "Nearest topic"],
        [
            (g.query, g.searches, g.intent or "", p.topic.title, g.nearest)
            for p in proposals
            for g in p.gaps
        ],
        "If the nearest topic does answer one, add the query to that topic's `queries`.",
    )


def _misses(misses: Sequence[Miss]) -> Table:
    return Table(
        "Sections that miss their queries",
        ["Topic", "Section", "Searches", "Missing words", Column("Queries", "prose")],
        [
            (m.topic, m.anchor or "(whole page)", m.searches, _few(m.words), _few(m.queries))
            for m in misses
        ],
        "Searchers use these words, and the whole page does not. Work them in, or give the query "
        "a topic of its own with `estate map add TITLE --parent TOPIC --query QUERY`.",
    )


def _mentions(topical_map: TopicalMap, mentions: Sequence[Mention]) -> Table:
    def row(mention: Mention) -> Sequence[Cell]:
        name, how, pages = mention
        cluster = Counter(topical_map.topics[page].cluster for page in pages).most_common(1)[0][0]
        linked = how == "linked to"
        title = titled(name.replace("-", " ") if linked else name)
        topic = Topic(name if linked else slug(title), cluster, title, None, ring="outer")
        return name, how, len(pages), _few(pages), command(topic)

    return Table(
        "Mentioned but not in the map",
        ["Name", "How", "Pages", Column("On", "prose"), Column("Command", "command")],
        [row(mention) for mention in mentions],
        "No title, seed query or heading in the map has these.",
    )


def _charts(topical_map: TopicalMap, proposals: Sequence[Proposal]) -> list[Chart]:
    leading = [each for each in proposals[:10] if each.searches]
    clusters = Counter[str]()
    for each in proposals:
        clusters[topical_map.clusters[each.topic.cluster].title] += each.searches or 0
    largest = dict((+clusters).most_common(10))
    searches = Series("Searches a month", [each.searches for each in leading])
    return [
        Chart(
            "Searches a month by proposed topic", [each.topic.title for each in leading], [searches]
        ),
        Chart("By cluster", list(largest), [Series("Searches a month", list(largest.values()))]),
    ]
