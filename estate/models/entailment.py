"""Whether one English text follows from another."""

from collections.abc import Sequence
from functools import cache

from estate.models.hub import Pinned
lazy from estate.models.transformer import Deberta

PINNED = Pinned(
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0", "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8"
)
MODEL = str(PINNED)


def log_odds(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each (premise, hypothesis), the log of the odds that the first entails the second."""
    return [float(yes - no) for yes, no in _model().logits(pairs)] if pairs else []


def fits(hypothesis: str) -> bool:
    """Whether the model reads all of a hypothesis, however long its premise is."""
    return _model().fits(hypothesis)


@cache
def _model() -> Deberta:
    return Deberta(PINNED)
