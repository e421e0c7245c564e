"""Where a map's topics go: each among its children, in a disc for its cluster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import asin, cos, hypot, pi, sin, sqrt

Point = tuple[float, float]

_BETWEEN_CLUSTERS = 0.18
"""As a share of the largest radius. It leaves room for their names."""
_ASPECT = 1.5


def nest(
    room: Mapping[str, float], parents: Mapping[str, str]
) -> tuple[dict[str, Point], dict[str, tuple[Point, float]]]:
    """Each item's place, and the centre and radius of each tree. `room` is an item's own radius."""
    children = defaultdict(list)
    for name, parent in parents.items():
        children[parent].append(name)
    roots = [name for name in room if name not in parents]
    downward = list(roots)
    for name in downward:
        downward += children[name]

    reach: dict[str, float] = {}
    offsets: dict[str, list[Point]] = {}
    for name in reversed(downward):
        children[name].sort(key=lambda child: -reach[child])
        offsets[name], reach[name] = _ring([room[name], *(reach[c] for c in children[name])])

    roots.sort(key=lambda root: -reach[root])
    centres = dict(zip(roots, _shelve([reach[root] for root in roots]), strict=True))
    places = {}
    for name in downward:
        x, y = centres[name]
        places[name], *others = ((x + dx, y + dy) for dx, dy in offsets[name])
        centres.update(zip(children[name], others, strict=True))
    return places, {root: (centres[root], reach[root]) for root in roots}


def _ring(radii: Sequence[float]) -> tuple[list[Point], float]:
    """Discs around the first, from the largest to the smallest, and the radius of them all."""
    points = [(0.0, 0.0)]
    inner, outer, angle = 0.0, radii[0], 2 * pi
    for radius in radii[1:]:
        half = asin(radius / (inner + radius))
        if angle + 2 * half > 2 * pi:
            inner, outer, angle = outer, outer + 2 * radius, 0.0
            half = asin(radius / (inner + radius))
        points.append(((inner + radius) * cos(angle + half), (inner + radius) * sin(angle + half)))
        angle += 2 * half
    x, y = (
        (
            min(p[axis] - r for p, r in zip(points, radii, strict=True))
            + max(p[axis] + r for p, r in zip(points, radii, strict=True))
        )
        / 2
        for axis in (0, 1)
    )
    points = [(px - x, py - y) for px, py in points]
    return points, max(hypot(*p) + r for p, r in zip(points, radii, strict=True))


def _shelve(radii: Sequence[float]) -> list[Point]:
    """Discs in rows, largest first."""
    gap = _BETWEEN_CLUSTERS * max(radii, default=0)
    width = sqrt(_ASPECT * sum((2 * radius + gap) ** 2 for radius in radii))
    points, x, top, height = [], width, 0.0, 0.0
    for radius in radii:
        if x + radius > width:
            x, top, height = 0.0, top + height, 2 * radius + gap
        points.append((x + radius, top + height / 2))
        x += 2 * radius + gap
    return points
