"""How one text differs from another, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_TOKEN = re.compile(r"\s+|[\u3040-\u9fff]|[\w'’]+|.")


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_diff(old: list[str], new: list[str]) -> list[list[Piece]]:
    """The paragraphs of both texts, in order. Words are compared only where paragraphs differ."""
    paragraphs: list[list[Piece]] = []
    for step, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if step == "equal":
            paragraphs += ([Piece("same", text)] for text in new[c:d])
        elif b - a == d - c:
            paragraphs += (list(_words(*pair)) for pair in zip(old[a:b], new[c:d], strict=True))
        else:
            paragraphs.append(list(_words("\n\n".join(old[a:b]), "\n\n".join(new[c:d]))))
    return paragraphs


def _words(old: str, new: str) -> Iterator[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    # A space that two rewritten phrases happen to share is no likeness.
    for step, a, b, c, d in SequenceMatcher(str.isspace, before, after).get_opcodes():
        if step == "equal":
            yield Piece("same", "".join(after[c:d]))
            continue
        if a < b:
            yield Piece("removed", "".join(before[a:b]))
        if c < d:
            yield Piece("added", "".join(after[c:d]))
