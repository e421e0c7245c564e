"""Plain text, with the headings and lists that people type in it."""

import re
from collections.abc import Iterator

from estate.domain.sources import Snapshot
from estate.sources.blocks import Piece, compose, opening_heading

ITEM = re.compile(r"\s*(?:[-*•◦▪‣●○■–]|(?P<number>\d{1,2})[.)])\s+(?=\S)")
"""The sign or number that opens a list item."""

_RULE = re.compile(r"\s*([-=*~_])\1{2,}\s*")
SENTENCE_END = re.compile(r"""[.!?:。]["'”’)]*\s*$""")
_WIDEST_WRAP = 120


def read_plain(text: str) -> Snapshot:
    pieces = [piece for lines in _paragraphs(text) for piece in _pieces(lines)]
    if len(pieces) > 1 and _is_title(pieces[0]):
        pieces[0] = Piece("heading", pieces[0].text, 1)
    return compose(opening_heading(pieces), pieces)


def _is_title(piece: Piece) -> bool:
    short = len(piece.text) <= _WIDEST_WRAP
    return piece.kind == "paragraph" and short and not SENTENCE_END.search(piece.text)


def _paragraphs(text: str) -> Iterator[list[str]]:
    """Blank lines part paragraphs, and so does the end of a line too long to have been wrapped."""
    lines: list[str] = []
    for line in (*text.splitlines(), ""):
        rule = _RULE.fullmatch(line)
        if line.strip() and (not rule or len(lines) == 1):
            lines.append(line.expandtabs(4))
        unwrapped = len(line) > _WIDEST_WRAP and SENTENCE_END.search(line)
        if lines and (rule or unwrapped or not line.strip()):
            yield lines
            lines = []


def _pieces(lines: list[str]) -> Iterator[Piece]:
    if underline := _RULE.fullmatch(lines[-1]):
        yield Piece("heading", " ".join(lines[0].split()), 1 if underline[1] in "=*" else 2)
        return
    piece = Piece("paragraph", "")
    words: list[str] = []
    indents: list[int] = []
    for line in lines:
        item = ITEM.match(line)
        # A wrapped sentence can put "14." or a dash at the start of a line.
        if item and (indents or not words or item["number"] == "1" or _opens_list(item, words[-1])):
            if words:
                yield piece._replace(text=" ".join(words))
            indent = len(line) - len(line.lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
            piece, words = Piece("step" if item["number"] else "bullet", "", len(indents)), []
            line = line[item.end() :]
        words += line.split()
    yield piece._replace(text=" ".join(words))


def _opens_list(item: re.Match[str], previous_word: str) -> bool:
    return bool(SENTENCE_END.search(previous_word)) or not (item["number"] or "–" in item[0])
