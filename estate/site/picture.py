"""The picture of the map: clusters to either side of the central entity, and their topics."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from estate.site.navigation import Link

# However large the map, the picture has this many clusters and rows. It counts the rest.
_CLUSTERS = 12
_ROWS = 48
_ROW_HEIGHT = 32
_LINE_HEIGHT = 19
_GAP = 26


class Leaf(NamedTuple):
    y: float
    label: str
    link: Link


class Branch(NamedTuple):
    side: int
    """-1 for the left, 1 for the right."""
    y: float
    lines: list[str]
    link: Link
    leaves: list[Leaf]
    more: int
    """How many topics are not drawn."""
    more_y: float


class Picture(NamedTuple):
    """Heights are measured from the centre."""

    height: float
    lines: list[str]
    branches: list[Branch]
    more: int


def draw(entity: str, clusters: Sequence[tuple[Link, list[Link]]]) -> Picture:
    shown = clusters[:_CLUSTERS]
    rows = _share(_ROWS, [len(topics) for _, topics in shown])
    heights = [max(min(len(topics), rows), 2) * _ROW_HEIGHT + _GAP for _, topics in shown]
    split = min(range(len(shown) + 1), key=lambda i: abs(sum(heights[:i]) - sum(heights[i:])))
    branches = []
    for side, part in ((-1, slice(split)), (1, slice(split, None))):
        top = -sum(heights[part]) / 2
        for (link, topics), height in zip(shown[part], heights[part], strict=True):
            branches.append(_branch(side, top + height / 2, link, topics, rows))
            top += height
    height = max(sum(heights[:split]), sum(heights[split:]), 8 * _LINE_HEIGHT)
    return Picture(height, _lines(entity, 14, 4), branches, len(clusters) - len(shown))


def _share(rows: int, sizes: list[int]) -> int:
    """The most rows that each cluster can be allowed."""
    return max(n for n in range(1, rows + 1) if sum(min(size, n) for size in sizes) <= rows)


def _branch(side: int, y: float, link: Link, topics: list[Link], rows: int) -> Branch:
    drawn = topics if len(topics) <= rows else sorted(topics, key=lambda t: t.outer)[: rows - 1]
    first = y - (min(len(topics), rows) - 1) * _ROW_HEIGHT / 2
    leaves = [
        Leaf(first + i * _ROW_HEIGHT, _label(topic.title), topic) for i, topic in enumerate(drawn)
    ]
    after = first + len(drawn) * _ROW_HEIGHT
    return Branch(side, y, _lines(link.title, 15, 3), link, leaves, len(topics) - len(drawn), after)


def _label(title: str) -> str:
    return _lines(title, 31, 1)[0]


def _lines(text: str, width: int, most: int) -> list[str]:
    return wrap(text, width, max_lines=most, placeholder="…") or [""]
