"""What has become of a cited passage in a later snapshot of its source."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from estate.markup.quotes import locate
from estate.markup.sentences import sentences

Span = tuple[int, int]

_LIKENESS = 60  # of 100; unrelated English sentences score about 45 at best


class Change(NamedTuple):
    outcome: Literal["changed", "vanished"]
    old: str
    new: str


def change_in(old: str, span: Span, new: str) -> Change | None:
    """None if the sentences that `span` of `old` touches still stand together in `new`.

    Whole sentences are compared, since a "not" just outside a passage can reverse it.
    """
    cited = [(start, end) for start, end in _sentences(old) if start < span[1] and end > span[0]]
    was = old[cited[0][0] : cited[-1][1]]
    now = {new[start:end]: (start, end) for start, end in _sentences(new)}
    pairs = [(old[start:end], _nearest(old[start:end], now)) for start, end in cited]
    if all(locate(before, after) == (0, len(after)) for before, after in pairs) and locate(
        was, new
    ):
        return None
    found = sorted({now[after] for _, after in pairs if after})
    if not found:
        return Change("vanished", was, "")
    stretch = new[found[0][0] : found[-1][1]]
    scattered = len(found) > 1 and len(stretch) > 3 * len(was)
    return Change("changed", was, " … ".join(new[s:e] for s, e in found) if scattered else stretch)


_sentences = lru_cache(maxsize=8)(sentences)


def _nearest(sentence: str, candidates: dict[str, Span]) -> str:
    if sentence in candidates:
        return sentence
    best = process.extractOne(
        sentence, candidates.keys(), scorer=fuzz.ratio, score_cutoff=_LIKENESS
    )
    return best[0] if best else next((text for text in candidates if sentence[1:-1] in text), "")
