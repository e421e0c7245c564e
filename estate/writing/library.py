"""One cluster's sources, cut into excerpts and indexed by their words."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest

from estate.domain.briefs import Excerpt
from estate.domain.sources import Document
from estate.writing.excerpts import chapter, excerpts_of, shown
from estate.writing.terms import terms
from estate.writing.vectors import Vectors

# The usual constants of BM25.
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


class Library:
    """An excerpt is known by its index in `excerpts`, which are in the order of their sources."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.excerpts: list[Excerpt] = []
        self._openings: dict[str, int] = {}
        self._vocabularies: dict[str, set[str]] = {}
        self.vectors = Vectors()
        """Most excerpts are never looked at, and so are never embedded."""
        # Of two copies of one text, the owner's is kept.
        ordered = sorted(documents, key=lambda d: (d.source.own, d.source.name))
        distinct = {document.digest: document for document in ordered}
        for document in distinct.values():
            name, snapshot = document.source.name, document.snapshot
            self._openings[name] = len(self.excerpts)
            self._vocabularies[name] = set(terms(f"{snapshot.title} {snapshot.text}"))
            self.excerpts += excerpts_of(document)
        self._chapters: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, excerpt in enumerate(self.excerpts):
            self._chapters[chapter(excerpt)].append(index)
        self._postings = _postings([Counter(terms(in_context(e))) for e in self.excerpts])

    def search(self, wanted: Mapping[str, float], most: int) -> list[int]:
        """The excerpts that best match these weighted terms, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in wanted.items():
            postings = self._postings.get(term, {})
            rarity = math.log((len(self.excerpts) + 1) / (len(postings) + 0.5))
            for index, strength in postings.items():
                scores[index] += weight * rarity * strength
        return nlargest(most, scores, key=scores.__getitem__)

    def around(self, index: int, reach: int) -> list[int]:
        """An excerpt, and those near it under the same heading."""
        whole = self._chapters[chapter(self.excerpts[index])]
        at = bisect_left(whole, index)
        return whole[max(at - reach, 0) : at + reach + 1]

    def openings(self, index: int) -> tuple[int, int]:
        """The first excerpt of the same source, and the first under the same heading."""
        excerpt = self.excerpts[index]
        return self._openings[excerpt.passage.source.name], self._chapters[chapter(excerpt)][0]

    def source_has(self, index: int, term: str) -> bool:
        return term in self._vocabularies[self.excerpts[index].passage.source.name]

    def has(self, term: str) -> bool:
        return any(term in vocabulary for vocabulary in self._vocabularies.values())


def trail(excerpt: Excerpt) -> str:
    return " > ".join(dict.fromkeys((excerpt.passage.title, *excerpt.headings)))


def in_context(excerpt: Excerpt) -> str:
    """An excerpt under its title and headings, which often name a subject that it does not."""
    names = dict.fromkeys((excerpt.passage.title, *excerpt.headings[-2:]))
    return f"{': '.join(names)}. {shown(excerpt)}"


def _postings(counts: Sequence[Counter[str]]) -> dict[str, dict[int, float]]:
    """For each term, how strongly each excerpt that has it is about it."""
    average = sum(count.total() for count in counts) / max(len(counts), 1) or 1
    postings: dict[str, dict[int, float]] = defaultdict(dict)
    for index, count in enumerate(counts):
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / average)
        for term, times in count.items():
            postings[term][index] = times / (times + damping)
    return postings
