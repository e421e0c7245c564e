"""The graph of what is spoken of, and of what is spoken of together."""

import io
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from estate.reports import phrases

_NODES = 90
_PERIODS = 24
_FAVOUR = 4
"""How many times over a mention counts, in winning a node, for a phrase or a given name."""


class Utterance(NamedTuple):
    """A sentence, or a query."""

    text: str
    origin: str
    kind: str
    """Such as `source`, `page` or `query`."""
    month: str = ""
    weight: float = 1
    """A query's searches."""
    current: bool = True
    """An earlier version, or an earlier month's query, counts only in its period."""


def _find(
    utterances: Sequence[Utterance], named: Sequence[str]
) -> tuple[dict[str, list[str]], set[str]]:
    """What each text names, and the names that are worth a node."""
    current = [each for each in utterances if each.current]
    prose = list(dict.fromkeys(each.text for each in current if each.kind != "query"))
    queries = [each for each in current if each.kind == "query"]
    # Fewer sentences hold fewer themes; the rest would be chance.
    limit = min(_NODES, max(12, round(2 * len(current) ** 0.5)))
    asked = phrases.discover([each.text for each in queries], limit, terse=True)
    restore = phrases.Capitals(prose).restore
    written = [*named, *map(restore, phrases.discover(prose, limit))]
    # "monte carlo" does not lack a page where pages say "Monte Carlo simulation".
    parts = set(map(phrases.key, written))
    parts = {
        key[start:stop] for key in parts for start, stop in combinations(range(len(key) + 1), 2)
    }
    finder = phrases.Finder(
        [*written, *(restore(each) for each in asked if phrases.key(each) not in parts)]
    )
    found = {text: finder.find(text) for text in {each.text for each in utterances}}

    counts = Counter(name for each in current for name in found[each.text])
    favoured = set(named)
    for name in counts:
        counts[name] *= _FAVOUR if name in favoured or " " in name else 1
    # What is searched for has places of its own, or it could never be seen to lack a page.
    searches = Counter[str]()
    for each in queries:
        searches.update(dict.fromkeys(found[each.text], round(each.weight)))
    leading = [*counts.most_common(limit), *searches.most_common(limit // 3)]
    return found, {name for name, _ in leading}


class Themes:
    def __init__(self, utterances: Sequence[Utterance], named: Sequence[str] = ()) -> None:
        """`named` are looked for besides the phrases that recur, and come before them."""
        months = sorted({each.month for each in utterances} - {""})
        self._spelt = len("YYYY-MM") if len(months) <= _PERIODS else len("YYYY")
        self.periods = sorted({month[: self._spelt] for month in months})
        self.utterances = utterances
        found, kept = _find(utterances, named)
        self.names = [[name for name in found[each.text] if name in kept] for each in utterances]
        """For each utterance, the themes that it names."""

        self.said: dict[str, list[int]] = defaultdict(list)
        self.together: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, names in enumerate(self.names):
            for name in names:
                self.said[name].append(at)
            for pair in combinations(names, 2):
                self.together[pair].append(at)
        self.trends = self._trends()
        self.graph = self._graph()

    def period(self, at: int) -> str:
        return self.utterances[at].month[: self._spelt]

    def current(self, places: Sequence[int]) -> list[int]:
        return [at for at in places if self.utterances[at].current]

    def change(self, name: str) -> float | None:
        """Its share in the later half of the periods, less that in the earlier half."""
        trend, half = self.trends[name], len(self.periods) // 2
        return round((sum(trend[-half:]) - sum(trend[:half])) / half, 4) if half else None

    def _trends(self) -> dict[str, list[float]]:
        """Each theme's share of each period: the mean of its shares of each kind of utterance.

        A kind with nothing in a period keeps its last shares, or its first. Otherwise the arrival
        of a new kind would move every theme.
        """
        totals: Mapping[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for at, each in enumerate(self.utterances):
            if each.month:
                totals[each.kind][self.period(at)] += each.weight
        standing = [
            [
                (kind, max((p for p in dated if p <= period), default=min(dated)))
                for kind, dated in totals.items()
            ]
            for period in self.periods
        ]
        trends = {}
        for name, places in self.said.items():
            weights = defaultdict[tuple[str, str], float](float)
            for at in places:
                weights[self.utterances[at].kind, self.period(at)] += self.utterances[at].weight
            trends[name] = [
                round(fmean(weights[kind, p] / totals[kind][p] for kind, p in parts), 4)
                for parts in standing
            ]
        return trends

    def _graph(self) -> nx.Graph[str]:
        graph: nx.Graph[str] = nx.Graph()
        weights = {name: len(self.current(places)) for name, places in self.said.items()}
        for name in sorted(weights, key=lambda name: (-weights[name], name)):
            shares = zip(self.periods, self.trends[name], strict=True)
            graph.add_node(name, weight=weights[name], **{f"share {p}": v for p, v in shares})
        for (a, b), places in sorted(self.together.items()):
            if weight := len(self.current(places)):
                periods = Counter(map(self.period, places))
                strength = round(weight / (weights[a] * weights[b]) ** 0.5, 4)
                in_time = {f"weight {period}": periods[period] for period in self.periods}
                graph.add_edge(a, b, weight=weight, strength=strength, **in_time)
        groups = nx.community.louvain_communities(graph, weight="strength", seed=1)
        groups.sort(key=lambda group: (-sum(map(weights.__getitem__, group)), min(group)))
        for group in groups:
            leader = min(group, key=lambda name: (-weights[name], name))
            for name in group:
                graph.nodes[name]["group"] = leader
        return graph

    def graphml(self) -> bytes:
        file = io.BytesIO()
        nx.write_graphml(self.graph, file)
        return file.getvalue()
