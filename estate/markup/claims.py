"""Every statement that a reader of an article will see."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import get_args

from msgspec.structs import replace

from estate.domain.articles import Claim, Field, Revision
from estate.markup.reading import Run, read
from estate.markup.sentences import sentences

_STOPPED = re.compile(r"""[.!?]["'”’)]*$""")
_SPACE = re.compile(r"\s*")


def find_claims(revision: Revision, labels: Collection[str] = ()) -> list[Claim]:
    """The claims of the title, the description and the body, in that order.

    A title or heading that is one of `labels`, the map's own words for this topic, is a name
    and not a claim. Any other text is one.
    """
    return [
        claim
        for field in get_args(Field)
        for claim in _claims(field, getattr(revision, field), labels)
    ]


def _claims(field: Field, markdown: str, labels: Collection[str]) -> list[Claim]:
    claims: list[Claim] = []
    anchor, context = "", ""
    runs = read(markdown).runs
    header: Run | None = None
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        anchor = run.anchor or anchor
        text = run.text.strip()
        if not text:
            # Markers that stand alone cite the block before them, such as a listing.
            if run.markers and claims:
                cited = tuple(dict.fromkeys((*claims[-1].markers, *(m[1] for m in run.markers))))
                claims[-1] = replace(claims[-1], markers=cited, end=run.markers[-1][2])
            continue
        if (run.kind == "heading" or field == "title") and text in labels and not run.markers:
            context = text
            continue
        if run.kind == "header":
            # Column names that cite nothing are checked as part of every row.
            header = run if following and following.kind == "row" and not run.markers else None
            if header:
                continue
        for start, end in _statements(run):
            claim = _claim(field, run, start, end)
            if run.kind == "row" and header:
                claim = replace(claim, text=_under(header, run))
            claims.append(replace(claim, anchor=anchor, context=context))
            context = context if run.kind in ("row", "code") else claim.text
    return claims


def _statements(run: Run) -> Iterator[tuple[int, int]]:
    if run.kind != "prose":
        yield len(run.text) - len(run.text.lstrip()), len(run.text.rstrip())
        return
    # A marker after a full stop settles what an abbreviation would leave open.
    cuts = [
        at
        for at, _, _ in run.markers
        if _STOPPED.search(run.text, max(0, at - 4), at) and run.text[at : at + 1].isspace()
    ]
    opened, length = None, len(run.text.rstrip())
    for start, end in zip([0, *cuts], [*cuts, len(run.text)], strict=True):
        for first, last in sentences(run.text[start:end]):
            opened = start + first if opened is None else opened
            # No marker can stand inside a code span, so no statement ends there.
            if start + last == length or not _one_span(run, start + last):
                yield opened, start + last
                opened = None


def _one_span(run: Run, at: int) -> bool:
    """Whether the characters on both sides of a place were written as one piece."""
    return run.spans[at][0] < run.spans[at - 1][1]


def _markers(run: Run, start: int, end: int) -> list[tuple[int, str, int]]:
    """Those within a statement or in the space after it. The first also has any before it."""
    opens_run, gap = _SPACE.fullmatch(run.text, 0, start), _SPACE.match(run.text, end)
    assert gap
    first = 0 if opens_run else bisect_right(run.markers, start, key=itemgetter(0))
    return run.markers[first : bisect_right(run.markers, gap.end(), key=itemgetter(0))]


def _claim(field: Field, run: Run, start: int, end: int) -> Claim:
    markers = _markers(run, start, end)
    text = run.text[start:end]
    if run.kind in ("prose", "heading"):
        span = run.spans[start][0], max([run.spans[end - 1][1], *(m[2] for m in markers)])
    else:
        span = run.start, run.end
    if run.kind not in ("code", "quotation"):
        # A marker typed before the full stop leaves a space behind.
        text = (
            re.sub(r" (?=[.,;:!?]+$)", "", " ".join(text.split()))
            if any(m[0] < end for m in markers)
            else text
        )
    labels = tuple(dict.fromkeys(label for _, label, _ in markers))
    return Claim(field, *span, text, labels, quotation=run.kind in ("code", "quotation"))


def _under(header: Run, row: Run) -> str:
    pairs = zip(_cells(header), _cells(row), strict=True)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in pairs)


def _cells(run: Run) -> list[str]:
    ends = [start - len(" | ") for start in run.cells[1:]]
    spans = zip(run.cells, [*ends, len(run.text)], strict=True)
    return [run.text[start:end].strip() for start, end in spans]
