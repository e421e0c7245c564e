"""The graph of what is spoken of, and of what is spoken of together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import networkx as nx

from estate.reports import phrases

_NODES = 120
_PERIODS = 24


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


class Themes:
    def __init__(self, utterances: Sequence[Utterance], named: Sequence[str] = ()) -> None:
        """`named` are looked for besides the phrases that recur, and come before them."""
        months = sorted({each.month for each in utterances} - {""})
        self._spelt = len("YYYY-MM") if len(months) <= _PERIODS else len("YYYY")
        self.periods = sorted({month[: self._spelt] for month in months})
        self.utterances = utterances
        current = [each.text for each in utterances if each.current]
        # Fewer sentences hold fewer themes; the rest would be chance.
        limit = min(_NODES, max(12, round(2 * len(current) ** 0.5)))
        finder = phrases.Finder([*named, *phrases.discover(current, limit)])
        found = {text: finder.find(text) for text in {each.text for each in utterances}}
        counts = Counter(name for text in current for name in found[text])
        favoured = set(named)
        ranked = sorted(
            counts, key=lambda name: (-counts[name] * (1 + 3 * (name in favoured)), name)
        )
        kept = set(ranked[: max(limit, min(len(favoured), _NODES))])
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
        """Each theme's share of each period: the mean of its shares of each kind of utterance."""
        totals: Mapping[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for at, each in enumerate(self.utterances):
            totals[self.period(at)][each.kind] += each.weight
        trends = {}
        for name, places in self.said.items():
            shares = defaultdict[str, float](float)
            for at in places:
                each, kinds = self.utterances[at], totals[self.period(at)]
                shares[self.period(at)] += each.weight / kinds[each.kind] / len(kinds)
            trends[name] = [round(shares[period], 4) for period in self.periods]
        return trends

    def _graph(self) -> "nx.Graph[str]":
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
        return "\n".join(nx.generate_graphml(self.graph, named_key_ids=False)).encode()
