"""How a sentence feels about its subject, asked of the model that checks claims."""

import math
from collections.abc import Sequence
from typing import Literal

from estate.models.entailment import log_odds

Feeling = Literal["positive", "neutral", "negative"]

_READINGS = ("The sentiment of this text is positive.", "The sentiment of this text is negative.")
_CLEAR = 0.5


def feelings(sentences: Sequence[str]) -> list[Feeling]:
    """A sentence from which both readings follow, or neither, is neutral."""
    odds = log_odds([(sentence, reading) for sentence in sentences for reading in _READINGS])
    chances = [1 / (1 + math.exp(-each)) for each in odds]
    balances = (good - bad for good, bad in zip(chances[::2], chances[1::2], strict=True))
    return [
        "positive" if b > _CLEAR else "negative" if b < -_CLEAR else "neutral" for b in balances
    ]
