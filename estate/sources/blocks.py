"""Blocks of text as every reader produces them, and the snapshot that they make together."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from estate.domain.sources import Block, Mark, Snapshot

Kind = Literal["heading", "paragraph", "bullet", "step", "quote", "code", "header", "row"]

BETWEEN = "\n\n"


class Piece(NamedTuple):
    """A block before it has a place in a text. Its marks count from its own start."""

    kind: Kind
    text: str
    level: int = 0
    marks: tuple[Mark, ...] = ()


def join(pieces: Sequence[Piece], between: str) -> Piece:
    marks, start = [], 0
    for piece in pieces:
        marks += [Mark(mark.kind, start + mark.start, start + mark.end) for mark in piece.marks]
        start += len(piece.text) + len(between)
    return Piece("paragraph", between.join(piece.text for piece in pieces), 0, tuple(marks))


def compose(title: str, pieces: Sequence[Piece]) -> Snapshot:
    whole, blocks, start = join(pieces, BETWEEN), [], 0
    for piece in pieces:
        blocks.append(Block(piece.kind, start, start + len(piece.text), piece.level))
        start += len(piece.text) + len(BETWEEN)
    return Snapshot(" ".join(title.split()), whole.text, tuple(blocks), whole.marks)


def opening_heading(pieces: list[Piece]) -> str:
    """The heading that serves as a title: the first of the top rank, or one that opens the text."""
    headings = (p for p in pieces if p.kind == "heading" and (p.level == 1 or p is pieces[0]))
    return next((heading.text for heading in headings), "")
