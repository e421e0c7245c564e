"""The words that a query shares with each topic: names and codes that the model never learnt."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from estate.demand.vectors import Matrix

_PLURAL = re.compile(r"(?<=[hx])es\b|(?<=\w[^s\W])s\b")


class WordIndex:
    def __init__(self, documents: Sequence[str]) -> None:
        self._size = len(documents)
        holders = defaultdict(list)
        for place, document in enumerate(documents):
            for word in _words(document):
                holders[word].append(place)
        self._rarity = {word: self._weigh(len(places)) for word, places in holders.items()}
        lengths = np.array([self._length(_words(document)) for document in documents])
        self._postings = {
            word: (np.array(places), self._rarity[word] ** 2 / lengths[places])
            for word, places in holders.items()
        }

    def overlap(self, queries: Sequence[str]) -> Matrix:
        """The cosine of each query with each document, rare words counting for more."""
        scores = np.zeros((len(queries), self._size))
        for row, query in zip(scores, queries, strict=True):
            words = _words(query)
            for word in words:
                if word in self._postings:
                    places, weights = self._postings[word]
                    row[places] += weights
            row /= self._length(words) or 1
        return scores

    def _weigh(self, holders: int) -> float:
        return 1 + math.log((1 + self._size) / (1 + holders))

    def _length(self, words: list[str]) -> float:
        unseen = self._weigh(0)
        return math.hypot(*(self._rarity.get(word, unseen) for word in words))


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", _PLURAL.sub("", text.lower()))))
