"""One cluster's sources, cut into excerpts and indexed by their words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest

from estate.domain.briefs import Excerpt
from estate.domain.sources import Document
from estate.writing.excerpts import excerpts_of, shown
from estate.writing.terms import terms

# The usual constants of BM25.
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


class Library:
    def __init__(self, documents: Iterable[Document]) -> None:
        ordered = sorted(documents, key=lambda document: document.source.name)
        self.excerpts = [excerpt for document in ordered for excerpt in excerpts_of(document)]
        counts = [Counter(terms(in_context(excerpt))) for excerpt in self.excerpts]
        average = sum(count.total() for count in counts) / max(len(counts), 1) or 1
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for index, count in enumerate(counts):
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / average)
            for term, times in count.items():
                self._postings[term][index] = times / (times + damping)

    def search(self, wanted: Mapping[str, float], most: int) -> list[int]:
        """The indexes of the excerpts that best match these weighted terms."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in wanted.items():
            postings = self._postings.get(term, {})
            rarity = math.log((len(self.excerpts) + 1) / (len(postings) + 0.5))
            for index, strength in postings.items():
                scores[index] += weight * rarity * strength
        return nlargest(most, scores, key=scores.__getitem__)


def in_context(excerpt: Excerpt) -> str:
    """An excerpt under its title and headings, which often name a subject that it does not."""
    names = dict.fromkeys((excerpt.passage.title, *excerpt.headings[-2:]))
    return f"{': '.join(names)}. {shown(excerpt)}"
