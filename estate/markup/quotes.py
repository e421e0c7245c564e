"""Finding a quotation in a text: exact, up to how it was typeset."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_PLAIN = {
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True)),
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u00ad\u200b\ufeff", ""),
    "…": "...",
}
_TYPESET = re.compile(
    r"(?P<hyphen>(?<=[^\W\d])[-\u2010\u00ad][ \t\r]*\n[ \t]*(?=[^\W\d]))"
    r"|(?P<space>\s{2,}|[^\S ])"
    r"|[^\W\d][\u0300-\u036f]+"  # A letter with its accents stored apart.
    f"|[{''.join(_PLAIN)}]"
)
_BREAK = "\u00ad"
"""Stands for a hyphen at the end of a line, which either breaks one word or joins two."""
# Scripts from Thai onwards include those written without spaces between words.
_LETTER = r"[^\W\u0e00-\uffff]"
_WITHIN_WORD = re.compile(
    rf"(?<={_LETTER})(?=[-{_BREAK}]?{_LETTER})|(?<={_LETTER}[-{_BREAK}])(?={_LETTER})|(?<=n)(?='t)"
    r"|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)|(?<=[-−.])(?=\d)"
)


class _Folded(NamedTuple):
    text: str
    starts: list[int]
    shifts: list[int]

    def original(self, offset: int) -> int:
        return offset + self.shifts[bisect_right(self.starts, offset) - 1]


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """The first span of `text` that reads as `quote` and cuts no word in two."""
    return next(occurrences(quote, text), None)


def occurrences(quote: str, text: str) -> Iterator[tuple[int, int]]:
    """Every such span, in order."""
    wanted, folded = _fold(quote).text.strip(), _fold(text)
    for start, end in _matches(wanted, folded.text) if wanted else ():
        if not (_WITHIN_WORD.match(folded.text, start) or _WITHIN_WORD.match(folded.text, end)):
            yield folded.original(start), folded.original(end)


def plain(text: str) -> str:
    """The text without its typesetting, on one line."""
    return _fold(text).text.replace(_BREAK, "").strip()


def _matches(wanted: str, text: str) -> Iterator[tuple[int, int]]:
    if _BREAK in wanted or _BREAK in text:
        either = {"-": f"[-{_BREAK}]", "- ": f"(?:- |{_BREAK})", _BREAK: f"[-{_BREAK}]?"}
        parts = [either.get(part) or re.escape(part) for part in re.findall("- |.", wanted)]
        pattern = re.compile(f"(?=({f'{_BREAK}?'.join(parts)}))")
        yield from (found.span(1) for found in pattern.finditer(text))
        return
    start = -1
    while (start := text.find(wanted, start + 1)) >= 0:
        yield start, start + len(wanted)


@lru_cache(maxsize=64)
def _fold(text: str) -> _Folded:
    starts, shifts = [0], [0]

    def replace(found: re.Match[str]) -> str:
        letters = _PLAIN.get(found[0], unicodedata.normalize("NFC", found[0]))
        new = _BREAK if found["hyphen"] else " " if found["space"] else letters
        shifts.append(shifts[-1] + len(found[0]) - len(new))
        starts.append(found.end() - shifts[-1])
        return new

    return _Folded(_TYPESET.sub(replace, text), starts, shifts)
