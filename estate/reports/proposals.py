"""Queries that have no page, grouped into topics that could be added to the map."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from estate.domain.addresses import slug
from estate.domain.topics import Ring, Topic, TopicalMap
from estate.models.embedding import embed
from estate.reports.phrases import Capitals, content
from estate.topical_map.add import classify

_ALIKE = 0.45
"""The mean cosine with a group's queries from which another joins them."""
_NAMED = 0.15
"""Added for a query that has all of the leading query's words."""
_NEAR = 2 / 3
"""The closeness from which a gap goes beside its nearest topic."""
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
    topic: Topic
    """As its command would add it."""
    gaps: list[Gap]

    @property
    def searches(self) -> int | None:
        known = [gap.searches for gap in self.gaps if gap.searches is not None]
        return sum(known) if known else None


def command(topic: Topic) -> str:
    """The command that adds a topic which `classify` made."""
    words = ["estate", "map", "add", topic.title]
    words += ["--id", topic.id] if topic.id != slug(topic.title) else []
    words += ["--parent", topic.parent] if topic.parent else ["--cluster", topic.cluster]
    seeds = (word for query in topic.queries for word in ("--query", query))
    return shlex.join([*words, "--ring", topic.ring, *seeds])


def titled(words: str) -> str:
    title = _ASKING.sub("", words) or words
    return title[0].upper() + title[1:]


def propose(topical_map: TopicalMap, gaps: Sequence[Gap], capitals: Capitals) -> list[Proposal]:
    """`gaps` come most searched first, and so do the proposals."""
    gaps = [gap for gap in gaps if slug(titled(gap.query))]
    taken, proposals = set(topical_map.topics), []
    for places in group([gap.query for gap in gaps], topical_map.entity):
        members = [gaps[at] for at in places]
        title = titled(capitals.restore(members[0].query))
        name, number = slug(title), 1
        while name in taken:
            name = f"{slug(title)}-{(number := number + 1)}"
        taken.add(name)
        cluster, parent, ring = _place(topical_map, members)
        seeds = [gap.query for gap in members[:_SEEDS]]
        _, topic = classify(
            topical_map, title, id=name, cluster=cluster, parent=parent, ring=ring, queries=seeds
        )
        proposals.append(Proposal(topic, members))
    return sorted(proposals, key=lambda proposal: -(proposal.searches or len(proposal.gaps)))


def group(queries: Sequence[str], entity: str) -> list[list[int]]:
    """Each query joins the group that it is most like, or leads one of its own.

    It is compared with a whole group, so a chain of near neighbours cannot join unlike queries.
    The words of the site's central entity are left out, since any two queries may share those.
    """
    shared = content(entity)
    texts = [
        " ".join(word for word in query.split() if not shared & content(word)) or query
        for query in queries
    ]
    vectors = embed(texts)
    means = np.empty_like(vectors)
    groups: list[list[int]] = []
    subjects: list[frozenset[str]] = []
    for place, (text, vector) in enumerate(zip(texts, vectors, strict=True)):
        words, cosines = content(text), means[: len(groups)] @ vector
        near = np.flatnonzero(cosines >= _ALIKE - _NAMED)
        scores = ((cosines[at] + _NAMED * (subjects[at] <= words), at) for at in near)
        score, best = max(scores, default=(0, 0))
        if score >= _ALIKE:
            groups[best].append(place)
            means[best] += (vector - means[best]) / len(groups[best])
        else:
            means[len(groups)] = vector
            groups.append([place])
            subjects.append(words)
    return groups


def _place(topical_map: TopicalMap, gaps: Sequence[Gap]) -> tuple[str, str, Ring]:
    """Where most of its searches point. It is core if its searchers mean to buy."""
    homes, buying = Counter[tuple[str, str]](), 0
    for gap in gaps:
        homes[_home(topical_map, gap)] += gap.searches or 1
        buying += (gap.searches or 1) * (gap.intent in ("commercial", "transactional"))
    return *homes.most_common(1)[0][0], "core" if 2 * buying >= homes.total() else "outer"


def _home(topical_map: TopicalMap, gap: Gap) -> tuple[str, str]:
    """Below the nearest topic if it names that one, beside it if close, or else at the top."""
    nearest = topical_map.topics.get(gap.nearest)
    if nearest and nearest.address:
        title = content(nearest.title) - content(topical_map.entity)
        if 2 * len(title & content(gap.query)) >= len(title) > 0:
            return nearest.cluster, nearest.id
        if gap.closeness >= _NEAR and nearest.cluster == gap.cluster:
            parent = topical_map.topics.get(nearest.parent or "")
            return (parent.cluster, parent.id) if parent else (nearest.cluster, "")
    return gap.cluster, ""
