"""How much of what people search for a text answers."""

from collections.abc import Mapping, Sequence

from estate.domain.values import Value
from estate.models import relevance

_ANSWERS = 0
"""The cross-encoder's logit at which a passage is as likely as not to answer."""


class Coverage(Value, frozen=True):
    share: float
    """Of the searches' weight, from 0 to 1."""
    missed: tuple[str, ...]


def coverage(weights: Mapping[str, float], paragraphs: Sequence[str]) -> Coverage:
    """A search is covered if one paragraph answers it."""
    missed = tuple(
        query
        for query in weights
        if not any(s > _ANSWERS for s in relevance.score([(query, text) for text in paragraphs]))
    )
    return Coverage(1 - sum(weights[query] for query in missed) / sum(weights.values()), missed)
