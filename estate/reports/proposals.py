"""Queries that have no page, grouped into topics that could be added to the map."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from estate.domain.addresses import slug
from estate.domain.topics import Ring, TopicalMap
from estate.models.embedding import embed
from estate.reports.phrases import content

_ALIKE = 0.62
"""The cosine with a group's leading query from which a query joins it."""
_NAMED = 0.15
"""Added for a query that has all of the leading query's words."""
_SEEDS = 5
_ASKING = re.compile(r"^\W*(what (is|are) (an? |the )?)?")


class Gap(NamedTuple):
    query: str
    searches: int | None
    cluster: str
    nearest: str
    closeness: float
    """Its fit with the nearest topic, as a share of what that topic would have needed."""
    intent: str | None


class Proposal(NamedTuple):
    title: str
    id: str
    cluster: str
    parent: str
    ring: Ring
    gaps: list[Gap]

    @property
    def searches(self) -> int | None:
        known = [gap.searches for gap in self.gaps if gap.searches is not None]
        return sum(known) if known else None

    @property
    def command(self) -> str:
        words = ["estate", "map", "add", self.title]
        words += ["--id", self.id] if self.id != slug(self.title) else []
        words += ["--parent", self.parent] if self.parent else ["--cluster", self.cluster]
        words += ["--ring", self.ring]
        seeds = (word for gap in self.gaps[:_SEEDS] for word in ("--query", gap.query))
        return shlex.join([*words, *seeds])


def propose(topical_map: TopicalMap, gaps: Sequence[Gap]) -> list[Proposal]:
    """`gaps` come most searched first, and so do the proposals."""
    taken, proposals = set(topical_map.topics), []
    for group in _groups([gap for gap in gaps if slug(gap.query)]):
        title = _ASKING.sub("", group[0].query) or group[0].query
        name = stem = slug(title) or slug(group[0].query)
        number = 1
        while name in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name)
        place = _place(topical_map, group)
        proposals.append(Proposal(title[0].upper() + title[1:], name, *place, group))
    return sorted(proposals, key=lambda proposal: -(proposal.searches or len(proposal.gaps)))


def _groups(gaps: Sequence[Gap]) -> Iterator[list[Gap]]:
    """Each query joins the most alike of the leaders before it, or leads a group of its own.

    Only leaders are compared with, so a chain of near neighbours cannot join unlike queries.
    """
    vectors = embed([gap.query for gap in gaps])
    leaders = np.empty_like(vectors)
    groups: list[list[Gap]] = []
    subjects: list[frozenset[str]] = []
    for gap, vector in zip(gaps, vectors, strict=True):
        words, cosines = content(gap.query), leaders[: len(groups)] @ vector
        near = np.flatnonzero(cosines >= _ALIKE - _NAMED)
        scores = ((cosines[at] + _NAMED * (subjects[at] <= words), at) for at in near)
        score, best = max(scores, default=(0, 0))
        if score >= _ALIKE:
            groups[best].append(gap)
        else:
            leaders[len(groups)] = vector
            groups.append([gap])
            subjects.append(words)
    yield from groups


def _place(topical_map: TopicalMap, group: Sequence[Gap]) -> tuple[str, str, Ring]:
    """Below the topic that it came at least half way to. Core if its searchers mean to buy."""
    clusters, parents, buying = Counter[str](), Counter[str](), 0
    for gap in group:
        weight = gap.searches or 1
        clusters[gap.cluster] += weight
        buying += weight * (gap.intent in ("commercial", "transactional"))
        nearest = topical_map.topics.get(gap.nearest)
        parents[nearest.id if nearest and nearest.address and gap.closeness >= 0.5 else ""] += (
            weight
        )
    parent = parents.most_common(1)[0][0]
    cluster = topical_map.topics[parent].cluster if parent else clusters.most_common(1)[0][0]
    return cluster, parent, "core" if 2 * buying >= clusters.total() else "outer"
