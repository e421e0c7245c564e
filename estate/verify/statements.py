"""Where a source's statements begin and end."""

import re
from functools import lru_cache

from estate.markup.sentences import sentences
from estate.verify.lexicon import FUNCTION_WORDS

_LINE_BREAK = re.compile(r"(?<=\S)[^\S\n]*\n\s*")
_WRAPPED = range(60, 101)
"""The lengths of lines that were broken only to fit a page."""


@lru_cache(maxsize=16)
def statements(source: str) -> list[tuple[int, int]]:
    """The spans of a source's sentences, and of its headings, list items and other lone lines."""
    spans = []
    for start, end in sentences(source):
        for gap in _LINE_BREAK.finditer(source, start, end):
            line = source[source.rfind("\n", 0, gap.start()) + 1 : gap.start()]
            if not _runs_on(line, source[gap.end() : gap.end() + 20].split()[0]):
                spans.append((start, gap.start()))
                start = gap.end()
        spans.append((start, end))
    return spans


def _runs_on(line: str, following: str) -> bool:
    heading, opener = line.startswith("#"), following.lower() in FUNCTION_WORDS - {"i"}
    return (
        following[0].islower()
        or line.endswith((",", ":", "-"))
        or line.rpartition(" ")[2] in FUNCTION_WORDS
        or (len(line) in _WRAPPED and not heading and not opener)
    )
