"""How well a passage answers a query, by a cross-encoder trained on search results."""

from collections.abc import Sequence
from functools import cache

from estate.models.hub import Pinned
lazy from estate.models.transformer import Bert

_PINNED = Pinned("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
MODEL = str(_PINNED)


def score(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """A logit for each (query, passage): about -11 for an unrelated passage, up to about 11."""
    return [float(row[0]) for row in _model().logits(pairs)] if pairs else []


@cache
def _model() -> Bert:
    return Bert(_PINNED)
