"""Finding a quotation in a text: exact, up to how it was typeset."""

import re
from bisect import bisect_right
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
    r"(?P<hyphen>(?<=[^\W\d])-[ \t]*\n[ \t]*(?=[^\W\d]))|(?P<space>\s{2,}|[^\S ])"
    f"|[{''.join(_PLAIN)}]"
)


class _Folded(NamedTuple):
    text: str
    starts: list[int]
    shifts: list[int]

    def original(self, offset: int) -> int:
        return offset + self.shifts[bisect_right(self.starts, offset) - 1]


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """The first span of `text` that reads as `quote` and cuts no word in two."""
    # A hyphen at the end of a line either breaks one word or joins two.
    for hyphen in ("", "-"):
        wanted, folded = _fold(quote.strip(), hyphen).text, _fold(text, hyphen)
        start = folded.text.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            if not (_within_word(folded.text, start) or _within_word(folded.text, end)):
                return folded.original(start), folded.original(end)
            start = folded.text.find(wanted, start + 1)
    return None


_WITHIN_WORD = re.compile(
    # Scripts from Thai onwards include those written without spaces between words.
    r"(?<=[^\W\u0e00-\uffff])(?=[^\W\u0e00-\uffff])|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)"
    r"|(?<=n)(?='t)"
)


def _within_word(text: str, offset: int) -> bool:
    return _WITHIN_WORD.match(text, offset) is not None


@lru_cache(maxsize=64)
def _fold(text: str, hyphen: str) -> _Folded:
    starts, shifts = [0], [0]

    def plain(found: re.Match[str]) -> str:
        new = hyphen if found["hyphen"] else " " if found["space"] else _PLAIN[found[0]]
        shifts.append(shifts[-1] + len(found[0]) - len(new))
        starts.append(found.end() - shifts[-1])
        return new

    return _Folded(_TYPESET.sub(plain, text), starts, shifts)
