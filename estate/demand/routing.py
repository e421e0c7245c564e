"""Sending each query to a topic and section, to a gap in a cluster, or out.

A route depends on the query and the map, never on the other queries.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from estate.demand.guide import Guide
from estate.demand.intent import worded_intent
from estate.demand.space import Space
from estate.demand.vectors import Matrix, Vectors, unit
from estate.demand.words import WordIndex
from estate.domain.demand import Route, query_key

_WORD_WEIGHT = 0.2
_UNRELATED = 0.22
"""Below this kinship a query is out. It is low, since a gap that is missed is never looked at."""
_STEP = 500
"""Queries scored at once, which bounds the memory on a map of many topics."""
_UNKEPT = Vectors()


def route(guide: Guide, queries: Sequence[str], vectors: Vectors) -> tuple[list[Route], float]:
    """A route for each query, and the score that a topic needed."""
    router = _router(guide, vectors)
    return router.route(queries, vectors), router.threshold


class Router:
    def __init__(self, guide: Guide, vectors: Vectors = _UNKEPT) -> None:
        self._language = guide.language
        self._ignored = set(guide.ignored)
        self._areas = guide.areas
        self._topics = [(area.cluster, each) for area in guide.areas for each in area.destinations]
        self._seeds = {
            seed: place for place, (_, each) in enumerate(self._topics) for seed in each.seeds
        }
        self._words = WordIndex([" ".join(each.texts) for _, each in self._topics])
        self._space = Space(guide, vectors) if self._topics else None
        self.threshold = self._space.threshold if self._space else 0.0

    def route(self, queries: Sequence[str], vectors: Vectors = _UNKEPT) -> list[Route]:
        if self._space is None:
            return [Route(query, "out", "the map has no topics") for query in queries]
        keys = [query_key(query) for query in queries]
        embedded = vectors(keys)
        routes: list[Route] = []
        for start in range(0, len(keys), _STEP):
            part = slice(start, start + _STEP)
            routes += self._decide(self._space, queries[part], keys[part], unit(embedded[part]))
        return routes

    def _decide(
        self, space: Space, queries: Sequence[str], keys: list[str], embedded: Matrix
    ) -> Iterator[Route]:
        # Rounded, because the last bits of a matrix product depend on the size of the batch.
        fits = np.round(space.fit(embedded) + _WORD_WEIGHT * self._words.overlap(keys), 6)
        kinship = np.round(space.kinship(embedded), 6)
        closest = zip(fits.argmax(1).tolist(), fits.max(1).round(3).tolist(), strict=True)
        areas = zip(kinship.argmax(1).tolist(), kinship.max(1).tolist(), strict=True)

        for query, key, vector, (place, score), (area, closeness) in zip(
            queries, keys, embedded, closest, areas, strict=True
        ):
            intent = worded_intent(key, self._language)
            seeded = key in self._seeds
            place = self._seeds.get(key, place)
            cluster, destination = self._topics[place]
            # What is beyond every cluster's reach must be all the nearer to a topic.
            needed = max(space.threshold, space.reach if closeness < space.reach else 0)
            if key in self._ignored:
                yield Route(query, "out", "the map ignores it", intent=intent)
            elif seeded or score >= needed:
                section = space.section(place, vector)
                yield Route(
                    query,
                    "topic",
                    "the map lists it for this topic" if seeded else "this topic fits it best",
                    topic=destination.topic,
                    anchor=None if section is None else destination.sections[section][0],
                    cluster=cluster,
                    score=None if seeded else score,
                    intent=intent,
                )
            elif closeness >= _UNRELATED:
                yield Route(
                    query,
                    "gap",
                    "it is close to this cluster, but no topic fits it",
                    cluster=self._areas[area].cluster,
                    nearest=destination.topic,
                    score=score,
                    intent=intent,
                )
            else:
                yield Route(
                    query,
                    "out",
                    "it is far from every cluster",
                    nearest=destination.topic,
                    score=score,
                    intent=intent,
                )


_router = lru_cache(maxsize=1)(Router)
