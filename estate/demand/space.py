"""The map as vectors, and the bars for a query that follow from how its own texts lie."""

import numpy as np

from estate.demand.guide import Guide
from estate.demand.vectors import Matrix, Vectors, unit

_TITLE_WEIGHT = 2

_HARD_HIT = 0.23
"""How well a hard query is assumed to fit its topic, where there are no seeds to try."""

_CAUTION = 30
"""As how many seeds that assumption counts. A handful of seeds is too alike to go by."""

_LEAST_REACH = 0.25
"""A cluster of one topic, or of unrelated ones, cannot show its reach."""

_SECTION_SLACK = 0.1
"""How much worse than the title a section may fit. A title has the page's subject in it."""

_SAMPLE = 2000


class Space:
    def __init__(self, guide: Guide, vectors: Vectors) -> None:
        self._destinations = [each for area in guide.areas for each in area.destinations]
        # A cluster at a time, so that editing one leaves the others' vectors on disk in use.
        embedded = [
            vectors([area.title, *(t for each in area.destinations for t in each.texts)])
            for area in guide.areas
        ]
        self._texts = np.concatenate([each[1:] for each in embedded])
        sizes = np.array([len(each.texts) for each in self._destinations])
        self._starts = np.cumsum(sizes) - sizes
        self._owners = np.repeat(np.arange(len(sizes)), sizes)
        self._weights = np.ones(len(self._texts))
        self._weights[self._starts] = _TITLE_WEIGHT
        self._sample = np.unique(np.linspace(0, len(self._texts) - 1, _SAMPLE).astype(int))

        plain = np.array([self._weights[rows] @ unit(self._texts[rows]) for rows in self._rows()])
        # What all topics share, such as the central entity, does not tell them apart. The fewer
        # they are, the less their mean is trusted to be that.
        means = plain / np.add.reduceat(self._weights, self._starts)[:, None]
        self._centre = means.sum(axis=0) / (len(means) + 2)
        self._sums = np.array(
            [self._weights[rows] @ self._focus(unit(self._texts[rows])) for rows in self._rows()]
        )
        self._topics = unit(self._sums)
        self.threshold = self._find_threshold()
        """The fit that a topic needs."""

        homes = np.repeat(np.arange(len(embedded)), [len(a.destinations) for a in guide.areas])
        clusters = unit(np.array([each[0] for each in embedded]))
        np.add.at(clusters, homes, unit(plain))
        self._clusters = unit(clusters)
        self.reach = self._find_reach(unit(clusters[homes] - unit(plain)))
        """The kinship with a cluster that its own queries can be expected to have."""

    def fit(self, queries: Matrix) -> Matrix:
        """Each query against each topic, by what sets topics apart."""
        return self._focus(queries) @ self._topics.T

    def kinship(self, queries: Matrix) -> Matrix:
        """Each query against each cluster, by what its topics share."""
        return queries @ self._clusters.T

    def section(self, topic: int, query: Matrix) -> int | None:
        """The place of the topic's section that fits a query, unless the whole page fits better."""
        destination, start = self._destinations[topic], self._starts[topic]
        if not destination.sections:
            return None
        scores = unit(self._texts[start : start + len(destination.texts)]) @ query
        sections = scores[-len(destination.sections) :]
        return int(sections.argmax()) if sections.max() >= scores[0] - _SECTION_SLACK else None

    def _rows(self) -> list[slice]:
        ends = [*self._starts[1:], len(self._texts)]
        return [slice(start, end) for start, end in zip(self._starts, ends, strict=True)]

    def _focus(self, rows: Matrix) -> Matrix:
        return unit(rows - self._centre)

    def _find_threshold(self) -> float:
        """Between the map's own hard hits and near misses, and closer to the hits.

        A title or seed, tried against the rest of its topic, plays a query that has a page.
        Tried against the other topics, it plays a query whose page is missing.
        """
        seeds = np.array([len(each.seeds) for each in self._destinations])
        playing = np.flatnonzero(
            np.arange(len(self._texts)) - self._starts[self._owners] <= seeds[self._owners]
        )
        rows = playing[:: len(playing) // _SAMPLE + 1]
        owners, texts = self._owners[rows], self._focus(unit(self._texts[rows]))
        rest = unit(self._sums[owners] - self._weights[rows, None] * texts)
        hits = (texts * rest).sum(axis=1)[seeds[owners] > 0]
        tried = len(hits) * np.quantile(hits, 0.15) if len(hits) else 0
        hard_hit = (tried + _CAUTION * _HARD_HIT) / (len(hits) + _CAUTION)
        misses = texts @ self._topics.T
        misses[np.arange(len(rows)), owners] = 0
        near_miss = np.quantile(misses.max(axis=1), 0.75)
        return round(float(2 * hard_hit + near_miss) / 3, 3)

    def _find_reach(self, siblings: Matrix) -> float:
        """Most of the kinship that a typical text has with the rest of its own cluster."""
        texts = unit(self._texts[self._sample])
        typical = np.median((texts * siblings[self._owners[self._sample]]).sum(axis=1))
        return max(_LEAST_REACH, round(0.7 * float(typical), 3))
