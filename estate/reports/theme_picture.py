"""The graph of themes as a picture, with the sentences behind each node and edge."""

from collections import Counter
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from estate.reports.phrases import spread
from estate.reports.picture import Colouring, Edge, Node, Picture, Quote
from estate.reports.report import Tone
from estate.reports.themes import Themes

TONES: dict[str, Tone] = {"positive": "good", "neutral": "unknown", "negative": "bad"}

_DRAWN = 3
"""Each node's strongest edges are always drawn. All of them would be a tangle."""
_MOVED = 0.25
_GROUPS = 8


def theme_picture(
    themes: Themes,
    facts: Mapping[str, Mapping[str, str]],
    colouring: tuple[Colouring, Mapping[str, int]],
    feelings: Mapping[int, str],
    most: int,
) -> Picture:
    """`colouring` comes with each theme's class in it. A node has at `most` so many sentences."""
    graph = themes.graph
    order = {name: at for at, name in enumerate(graph)}
    backbone: nx.Graph[str] = nx.create_empty_copy(graph)
    for name in graph:
        strongest = sorted(graph.edges(name, data=True), key=lambda edge: -edge[2]["strength"])
        backbone.add_edges_from(strongest[:_DRAWN])
    weights = nx.get_node_attributes(graph, "weight")
    heaviest = max(weights.values(), default=1)
    radii = [4 + 18 * (weights[name] / heaviest) ** 0.5 for name in graph]
    groups = Counter(nx.get_node_attributes(graph, "group").values())
    leaders = [name for name, size in groups.most_common(_GROUPS) if size > 1]
    quoted: dict[int, int] = {}

    def quotes(places: Sequence[int], limit: int) -> list[int]:
        # A query is there once as it stands and once for each month, and a page repeats its source.
        distinct = {(themes.utterances[at].text, themes.period(at)): at for at in places[::-1]}
        texts = {text for text, period in distinct if period}
        kept = sorted(at for (text, period), at in distinct.items() if period or text not in texts)
        return [quoted.setdefault(kept[at], len(quoted)) for at in spread(len(kept), limit)]

    nodes = []
    for name, (x, y), radius in zip(graph, _layout(backbone, radii), radii, strict=True):
        group = graph.nodes[name]["group"]
        place = leaders.index(group) if group in leaders else len(leaders)
        classes = colouring[1][name], place, _direction(themes, name)
        said = quotes(themes.said[name], most)
        told = list(facts[name].values())
        nodes.append(Node(name, x, y, round(radius, 1), classes, told, said, themes.trends[name]))
    edges = []
    for a, b, data in sorted(graph.edges(data=True), key=lambda edge: -edge[2]["weight"]):
        weight = data["weight"] if backbone.has_edge(a, b) else 0
        said = quotes(themes.together[min(a, b), max(a, b)], most // 8)
        trend = [data[f"weight {period}"] for period in themes.periods]
        edges.append(Edge(order[a], order[b], "Said with", "Said with", weight, said, trend))

    def quote(at: int) -> Quote:
        each, feeling = themes.utterances[at], feelings.get(at)
        origin = f"{each.origin} · {feeling}" if feeling else each.origin
        return Quote(each.text, origin, themes.period(at), TONES[feeling] if feeling else "")

    by_group = [*((name, f"c{at}") for at, name in enumerate(leaders)), ("other", "unknown")]
    by_trend = [("steady or unknown", "unknown"), ("rising", "c1"), ("falling", "c5")]
    return Picture(
        "A line joins two things named in one sentence. Choose a dot or a line to read them.",
        nodes,
        edges,
        [colouring[0], Colouring("Group", by_group), Colouring("Trend", by_trend)],
        list(next(iter(facts.values()), ())),
        quotes=[quote(at) for at in quoted],
        periods=themes.periods,
    )


def _direction(themes: Themes, name: str) -> int:
    change, trend = themes.change(name), themes.trends[name]
    if not change or abs(change) < _MOVED * sum(trend) / len(trend):
        return 0
    return 1 if change > 0 else 2


def _layout(graph: nx.Graph[str], radii: Sequence[float]) -> list[list[float]]:
    """By springs, then pushed apart until each node has room for its name."""
    if not graph:
        return []
    # A weak tie to one centre keeps unconnected themes from drifting far away.
    tied = graph.copy()
    tied.add_edges_from((("", name) for name in graph), strength=0.04)
    found = nx.spring_layout(tied, weight="strength", iterations=200, seed=1)
    points = np.array([found[name] for name in graph]) * 22 * len(graph) ** 0.5
    room = np.add.outer(radii, radii) + 34
    for _ in range(200):
        apart = points[:, None] - points
        distance = np.maximum(np.linalg.norm(apart, axis=2), 1e-6)
        points += (apart * (np.maximum(room - distance, 0) / distance)[..., None]).sum(axis=1) / 4
    placed: list[list[float]] = (points * [1.45, 1]).round(1).tolist()
    return placed
