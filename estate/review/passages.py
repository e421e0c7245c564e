"""A passage in its snapshot, cut into the pieces that a page highlights."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from estate.domain.sources import Passage, Snapshot

_AROUND = 500


class Piece(NamedTuple):
    kind: Literal["around", "passage", "evidence"]
    text: str


def in_context(
    passage: Passage, snapshot: Snapshot, evidence: Iterable[tuple[int, int]]
) -> list[Piece]:
    """`evidence` holds spans that count from the start of the passage."""
    text = snapshot.text
    start, end = max(passage.start - _AROUND, 0), min(passage.end + _AROUND, len(text))
    if start:
        start = text.find(" ", start, passage.start) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", passage.end, end), passage.end)
    spans = [(passage.start + first, passage.start + last) for first, last in evidence]
    cuts = sorted({start, passage.start, passage.end, end, *(at for span in spans for at in span)})
    pieces = [Piece("around", "… ")] if start else []
    for first, last in pairwise(cuts):
        if any(a <= first < b for a, b in spans):
            pieces.append(Piece("evidence", text[first:last]))
        elif passage.start <= first < passage.end:
            pieces.append(Piece("passage", text[first:last]))
        else:
            pieces.append(Piece("around", text[first:last]))
    return [*pieces, Piece("around", " …")] if end < len(text) else pieces
