"""One score from the model's opinion and from how much of the claim's wording the evidence has.

The model underrates a long claim that draws on several sentences, and overrates a short one that
is true but unstated. `benchmarks/verification/fit.py` fits the weights and cross-validates them.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from estate.verify.reading import Reading
from estate.verify.words import Word

THRESHOLD = 0.5
WEIGHTS = (0.2, 1.51, 0.67, -1.55)
_DOUBTFUL, _CERTAIN = -1.0, 5.0
"""Log odds beyond which wording counts for nothing. One word can reverse a sentence, and a short
one can be said in quite other words."""


def signals(reading: Reading, log_odds: float) -> tuple[float, ...]:
    """The model's log odds, the share of word pairs found, how many words were found, and 1."""
    claimed = _pairs(reading.words)
    found = claimed & set().union(*(_pairs(sentence.words) for sentence in reading.evidence))
    shared = len(reading.keys - reading.missing)
    return log_odds, len(found) / max(1, len(claimed)), math.log1p(shared), 1.0


def score(reading: Reading, log_odds: float, weights: Sequence[float] = WEIGHTS) -> float:
    total = sum(w * signal for w, signal in zip(weights, signals(reading, log_odds), strict=True))
    bounded = min(max(total, log_odds - _CERTAIN), log_odds - _DOUBTFUL)
    return 1 / (1 + math.exp(-bounded))


def _pairs(found: Sequence[Word]) -> set[tuple[str, str]]:
    return set(pairwise(word.key for word in found if word.is_content))
