"""Whether a hyphen at the end of a line belongs to the word or to the line."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"[\w-]*\w(?=-$)")
_ALWAYS_HYPHENATED = frozenset(["cross", "half", "non", "self", "third", "well"])
_SHORTEST_WORD = 3


def _is_mid_token(line: str, following: str) -> bool:
    """Lines also break after a dash or a slash, and inside an option or a path."""
    token = line.rpartition(" ")[2]
    if token.endswith("."):
        return "/" in token and following[:1].islower()
    return token == "--" or (len(token) > 1 and token.endswith(("—", "–", "/")))


class Spelling:
    """The words of one document, which are the best guide to how its author spells."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        continued = False
        for line in lines:
            words = _WORD.findall(line.lower())
            broken = line.endswith(("-", "\xad"))
            self._words.update(words[continued : len(words) - broken])
            continued = broken

    def run_on(self, line: str, following: str) -> str:
        """`line` as it reads when `following` comes straight after it."""
        if line.endswith("\xad"):
            return line[:-1]
        head, tail = _BROKEN.search(line[-80:]), _WORD.match(following)
        if not (head and tail):
            return line if _is_mid_token(line, following) else f"{line} "
        # As in "pre- and post-war".
        if tail[0] in ("and", "or") and "-" in "".join(following.split()[1:2]):
            return f"{line} "
        return line if self._is_compound(head[0], tail[0]) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        joined, hyphenated = (self._words[f"{head}{sign}{tail}".lower()] for sign in ("", "-"))
        if not (head[-1].isalpha() and tail[0].isalpha()):
            return True
        if joined or hyphenated:
            return hyphenated > joined
        if "-" in head + tail or head[-1].isupper() != tail.isupper() or tail.istitle():
            return True
        halves = (
            len(half) >= _SHORTEST_WORD and self._words[half.lower()] for half in (head, tail)
        )
        return head.lower() in _ALWAYS_HYPHENATED or all(halves)
