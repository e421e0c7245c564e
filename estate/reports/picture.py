"""A graph that is laid out, for the page to draw and for a reader to explore."""

from collections.abc import Sequence

from estate.domain.values import Value


class Node(Value, frozen=True, array_like=True):
    label: str
    x: float
    y: float
    radius: float
    classes: Sequence[int]
    """Its place in the legend of each colouring."""
    facts: Sequence[str]
    """One for each of the picture's `facts`; empty where there is nothing to say."""
    quotes: Sequence[int] = ()
    trend: Sequence[float] = ()
    """Its share in each period."""


class Edge(Value, frozen=True, array_like=True):
    source: int
    target: int
    out: str
    """What the target is to the source, as a heading over such neighbours."""
    back: str
    """What the source is to the target."""
    weight: int = 0
    """If above zero, it is always drawn; otherwise only when an end is chosen."""
    quotes: Sequence[int] = ()
    trend: Sequence[int] = ()


class Quote(Value, frozen=True, array_like=True):
    text: str
    origin: str
    period: str = ""
    tone: str = ""


class Region(Value, frozen=True, array_like=True):
    label: str
    x: float
    y: float
    radius: float


class Colouring(Value, frozen=True):
    name: str
    legend: Sequence[tuple[str, str]]
    """Each class's name, and its colour: a tone, `unknown`, or `c0` to `c7`."""


class Picture(Value, frozen=True, omit_defaults=False):
    note: str
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    colourings: Sequence[Colouring]
    facts: Sequence[str]
    regions: Sequence[Region] = ()
    quotes: Sequence[Quote] = ()
    periods: Sequence[str] = ()
