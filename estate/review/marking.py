"""Finding each claim in the site's own HTML for a revision, so that an editor can point at it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape
from itertools import groupby

from markupsafe import Markup

from estate.domain.articles import Claim
from estate.markup.reading import Run

# In the sanitiser's output every `<` opens a tag. What the site adds to the text counts as one.
_NOT_TEXT = re.compile(
    r'(<sup class="cite">.*?</sup>|<figcaption>.*?</figcaption>|<[^>]*>)', re.DOTALL
)
_ALIGNMENT = re.compile(r'(<t[dh]) style="text-align: (\w+)">')
_REACH = 200


def mark_claims(
    html: str, runs: Sequence[Run], claims: Mapping[int, Claim], classes: Mapping[int, str]
) -> Markup:
    """`html`, the rendering of the field that was read as `runs`, with its claims in spans."""
    # The content security policy allows no inline style.
    parts = _NOT_TEXT.split(_ALIGNMENT.sub(r'\1 class="\2">', html))
    owners = _Owners(runs, claims)
    for index, part in enumerate(parts):
        if index % 2:
            owners.skip(
                unescape(found[1]) if (found := re.match('<img .*alt="(.*?)"', part)) else ""
            )
            continue
        text = unescape(part)
        pieces = []
        for number, group in groupby(zip(owners.of(text), text, strict=True), lambda it: it[0]):
            words = escape("".join(character for _, character in group), quote=False)
            if number is not None:
                words = (
                    f'<span class="claim {classes[number]}" data-claim="{number}">{words}</span>'
                )
            pieces.append(words)
        parts[index] = "".join(pieces)
    return Markup("".join(parts))


class _Owners:
    """The visible characters of a field in order, each with the number of the claim it is in."""

    def __init__(self, runs: Sequence[Run], claims: Mapping[int, Claim]) -> None:
        numbers, starts = list(claims), [claim.start for claim in claims.values()]

        def owner(at: int) -> int | None:
            index = bisect_right(starts, at) - 1
            return numbers[index] if index >= 0 and at < claims[numbers[index]].end else None

        visible = [
            (character, start)
            for run in runs
            for character, (start, _) in zip(run.text, run.spans, strict=True)
            if not character.isspace()
        ]
        self._text = "".join(character for character, _ in visible)
        self._numbers = [owner(start) for _, start in visible]
        self._at = 0
        self._last: int | None = None

    def skip(self, text: str) -> None:
        list(self.of(text))

    def of(self, text: str) -> Iterator[int | None]:
        for character in text:
            if character.isspace():
                following = self._numbers[self._at : self._at + 1]
                yield self._last if following == [self._last] else None
                continue
            # The reading has a few characters that the page does not, such as bars between cells.
            found = self._text.find(character, self._at, self._at + _REACH)
            if found >= 0:
                self._last, self._at = self._numbers[found], found + 1
            yield self._last
