"""A claim laid beside the sentences of its sources that bear on it."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from estate.domain.verdicts import Evidence, Question
from estate.markup.quotes import plain
from estate.verify.lexicon import TRANSITION
from estate.verify.statements import statements
from estate.verify.words import Word, keys, words

_BUDGET = 1000
"""Characters of evidence for one claim. The model reads more than this no better, only slower."""
_LONGEST = 600
_CANDIDATES = 200
_RESTATES = 0.5
_REPEAT = 0.25
"""What a word is still worth once a chosen sentence has it."""


class Sentence(NamedTuple):
    source: int
    start: int
    end: int
    text: str
    words: list[Word]
    keys: set[str]

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.source, self.start, self.end)


class Reading(NamedTuple):
    claim: str
    words: list[Word]
    keys: set[str]
    sentences: list[Sentence]
    """All those of the sources."""
    evidence: list[Sentence]
    """Those shown to the model, the best first."""

    @property
    def missing(self) -> set[str]:
        """The claim's keys that the evidence lacks."""
        return self.keys.difference(*(sentence.keys for sentence in self.evidence))

    @property
    def restates(self) -> bool:
        """Whether one sentence of the source has most of the claim's words."""
        return len(self.keys & self.evidence[0].keys) >= _RESTATES * len(self.keys)

    @property
    def nearby(self) -> set[str]:
        """The keys of the best sentence and of those plainly about the same thing."""
        best = self.evidence[0]
        place = self.sentences.index(best)
        related = [s for s in self.evidence if len(s.keys & best.keys) >= min(3, len(s.keys) / 2)]
        around = self.sentences[max(0, place - 2) : place + 2]
        return best.keys.union(*(s.keys for s in (self.sentences[0], *around, *related)))


def read(question: Question) -> Reading:
    claim, sentences = plain(question.claim), _split(question.sources)
    if opening := TRANSITION.match(claim):
        claim = claim[opening.end() :]
    found = words(claim)
    return Reading(claim, found, keys(found), sentences, _rank(keys(found), sentences))


def join(chosen: Sequence[Sentence]) -> str:
    """Sentences as one text, in the order of their sources."""
    return " ".join(sentence.text for sentence in sorted(chosen, key=lambda s: s[:2]))


@lru_cache(maxsize=16)
def _split(sources: tuple[str, ...]) -> list[Sentence]:
    """Every sentence of the sources, with one too long to show cut into parts."""
    found = []
    for number, source in enumerate(sources):
        for start, stop in statements(source):
            while start < stop:
                space = source.rfind(" ", start + 1, start + _LONGEST)
                end = stop if stop - start <= _LONGEST else max(space, start + _LONGEST // 2)
                text = plain(source[start:end])
                its = words(text)
                found.append(Sentence(number, start, end, text, its, keys(its)))
                start = end
    return found


def _rank(wanted: set[str], among: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that fit the budget, the best first: each adds most to those before it."""
    spread = Counter(key for sentence in among for key in sentence.keys & wanted)
    worth = {key: math.log(2 + len(among) / count) for key, count in spread.items()}
    shared = {i: sorted(s.keys & wanted) for i, s in enumerate(among) if s.keys & wanted}
    chosen: list[int] = []
    room = _BUDGET

    def gain(i: int) -> float:
        beside = any(abs(i - other) == 1 for other in chosen)
        total = sum(worth[key] for key in shared.get(i, ())) + 0.3 * beside
        return total * (1.3 if beside else 1) / (1 + len(among[i].text) / 1000)

    candidates = set(heapq.nlargest(_CANDIDATES, shared, key=gain)) or {0}
    while fitting := sorted(i for i in candidates if len(among[i].text) <= room):
        best = max(fitting, key=gain)
        chosen.append(best)
        room -= len(among[best].text)
        for key in shared.get(best, ()):
            worth[key] *= _REPEAT
        candidates |= {i for i in (best - 1, best + 1) if 0 <= i < len(among)}
        candidates -= set(chosen)
    return [among[i] for i in chosen]
