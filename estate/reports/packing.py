"""Where a map's topics go: each among its children, in a disc for its cluster."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import cos, dist, pi, sin, sqrt
from statistics import fmean

Point = tuple[float, float]

_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_SEED = 0.66
"""The scale of a sunflower whose seeds are at least 1 apart."""
_BETWEEN_CLUSTERS = 0.2
"""As a share of the largest radius. It leaves room for their names."""
_ASPECT = 1.35


def nest(
    roots: Sequence[str], parents: Mapping[str, str]
) -> tuple[dict[str, Point], dict[str, tuple[Point, float]]]:
    """Each item's place, at least 1 from any other, and the centre and radius of each root's disc.

    A disc is filled evenly, as a sunflower is, so that its area says how much it holds.
    """
    children = defaultdict(list)
    for name, parent in parents.items():
        children[parent].append(name)
    downward = list(roots)
    for name in downward:
        downward += children[name]
    sizes: dict[str, int] = {}
    for name in reversed(downward):
        sizes[name] = (name in parents) + sum(sizes[child] for child in children[name])
        children[name].sort(key=lambda child: -sizes[child])

    roots = sorted(roots, key=lambda root: -sizes[root])
    radii = [_SEED * sqrt(sizes[root]) + 0.5 for root in roots]
    discs = dict(zip(roots, zip(_shelve(radii), radii, strict=True), strict=True))
    places: dict[str, Point] = {}
    for root, ((x, y), _) in discs.items():
        polar = ((_SEED * sqrt(n + 0.5), n * _GOLDEN_ANGLE) for n in range(sizes[root]))
        seeds = [(x + far * cos(angle), y + far * sin(angle)) for far, angle in polar]
        places.update(_share(children[root], seeds, children, sizes))
    return places, discs


def _share(
    heads: list[str],
    seeds: list[Point],
    children: Mapping[str, list[str]],
    sizes: Mapping[str, int],
) -> Iterator[tuple[str, Point]]:
    """Families halve the seeds across their longer side. The head of one takes its middle seed."""
    pending = [(heads, seeds)]
    while pending:
        heads, seeds = pending.pop()
        axes = list(zip(*seeds, strict=True))
        if len(heads) == 1:
            centre = [fmean(axis) for axis in axes]
            middle = min(seeds, key=lambda seed: dist(seed, centre))
            yield heads[0], middle
            pending.append((children[heads[0]], [seed for seed in seeds if seed != middle]))
        elif heads:
            longer = max((0, 1), key=lambda at: max(axes[at]) - min(axes[at]))
            seeds.sort(key=lambda seed: seed[longer])
            cuts = enumerate(accumulate(sizes[head] for head in heads[:-1]), 1)
            families, cut = min(cuts, key=lambda each: abs(2 * each[1] - len(seeds)))
            pending += [(heads[:families], seeds[:cut]), (heads[families:], seeds[cut:])]


def _shelve(radii: Sequence[float]) -> list[Point]:
    """Discs in rows, largest first, of the width that lets a screen show them largest."""
    gap = _BETWEEN_CLUSTERS * max(radii, default=0)
    side = sqrt(sum((2 * radius + gap) ** 2 for radius in radii))
    return min(_rows(radii, gap, side * tenths / 10) for tenths in range(8, 22))[1]


def _rows(radii: Sequence[float], gap: float, width: float) -> tuple[float, list[Point]]:
    """The height of screen that they need, and their centres."""
    points, x, top, height, right = [], width, 0.0, 0.0, 0.0
    for radius in radii:
        if x + radius > width:
            x, top, height = 0.0, top + height, 2 * radius + gap
        points.append((x + radius, top + height / 2))
        x += 2 * radius + gap
        right = max(right, x)
    return max(top + height, right / _ASPECT), points
