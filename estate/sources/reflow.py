"""Printed lines read back into headings, paragraphs and lists, as a person would read them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.sources import Snapshot
from estate.sources.blocks import BETWEEN, Piece, compose
from estate.sources.hyphens import Spelling
from estate.sources.plain import ITEM, SENTENCE_END

_NUMBER = re.compile(r"\d{1,4}")
_END_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
_FOLIO = re.compile(r"(page |- ?)?(\d{1,4}|[ivx]{1,6})( ?(of|/) ?\d+| ?-)?", re.IGNORECASE)
_LEADERS = re.compile(r"(\. ?){5,}\s*\w{1,4}$")
_LONGEST_HEADING = 200
_SHORT_LINE = 40


class Line(NamedTuple):
    """Places are in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    fixed: bool
    page: int = 0


class _Body(NamedTuple):
    """How a document's running text is set."""

    size: float
    leading: float
    """The distance between baselines, in multiples of the type size."""
    bold: bool
    fixed: bool

    def is_heading(self, line: Line) -> bool:
        heavier = line.bold and not self.bold and line.size >= self.size
        return line.size > 1.12 * self.size or heavier

    def is_code(self, line: Line) -> bool:
        return line.fixed and not self.fixed


def reflow(pages: list[list[Line]]) -> Snapshot:
    lines = list(_without_furniture(pages))
    if not lines:
        return Snapshot("", "")
    body = _body(lines)
    spelling = Spelling(line.text for line in lines)
    groups = _past_footnotes(_paragraphs(lines, body), body)
    ranks = sorted({group[0].size for group in groups if body.is_heading(group[0])}, reverse=True)
    pieces: list[Piece] = []
    starts: list[int] = []
    offset = 0
    for group in groups:
        piece, texts = _piece(group, body, ranks, spelling)
        for line, text in zip(group, texts, strict=True):
            starts += [offset] * (line.page + 1 - len(starts))
            offset += len(text)
        pieces.append(piece)
        offset += len(BETWEEN)
    opening = [
        p for p, g in zip(pieces, groups, strict=True) if p.kind == "heading" and not g[0].page
    ]
    title = min(opening, key=lambda piece: piece.level).text if opening else ""
    return replace(compose(title, pieces), pages=tuple(starts))


def _without_furniture(pages: list[list[Line]]) -> Iterator[Line]:
    """Leave out running heads, page numbers and contents lines, which would interrupt sentences."""
    margins = [
        {line: _signs(line, number) for line in _margins(page)} for number, page in enumerate(pages)
    ]
    seen = Counter(sign for margin in margins for sign in set().union(*margin.values()))
    often = 2 if len(pages) == 2 else 3
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True)):
        running = {
            line
            for line, signs in margin.items()
            if _FOLIO.fullmatch(line.text) or any(seen[sign] >= often for sign in signs)
        }
        for line in page:
            if line.text and line not in running and not _LEADERS.search(line.text[-40:]):
                yield line._replace(page=number)


def _margins(page: list[Line]) -> list[Line]:
    """The top and bottom lines, where white space sets them off from the rest."""
    heights = sorted({round(line.baseline) for line in page})
    if len(heights) < 2:
        return []
    edges = {heights[0]: heights[1] - heights[0], heights[-1]: heights[-1] - heights[-2]}
    return [line for line in page if edges.get(round(line.baseline), 0) > 1.6 * line.size]


def _signs(line: Line, page: int) -> set[tuple[str | int, int]]:
    """What a running head shares with others: its words, or a number that rises with the pages."""
    signs: set[str | int] = {line.text}
    if not SENTENCE_END.search(line.text):
        signs.add(_NUMBER.sub("#", line.text))
        signs.update(int(folio) - page for folio in _END_NUMBER.findall(line.text))
    return {(sign, round(line.baseline)) for sign in signs}


def _body(lines: list[Line]) -> _Body:
    faces: Counter[tuple[float, bool, bool]] = Counter()
    for line in lines:
        faces[line.size, line.bold, line.fixed] += len(line.text)
    size, bold, fixed = faces.most_common(1)[0][0]
    # Only a line that stops in mid-sentence is sure to be followed by its own paragraph.
    steps = [
        (above.baseline - below.baseline) / size
        for above, below in pairwise(lines)
        if above.size == below.size == size > 0
        and above.baseline - below.baseline > size / 2
        and below.text[0].islower()
    ]
    return _Body(size, median_low(steps or [1.2]), bold, fixed)


def _paragraphs(lines: list[Line], body: _Body) -> Iterator[list[Line]]:
    group = [lines[0]]
    for above, line in pairwise(lines):
        if not _continues(above, line, body):
            yield group
            group = []
        group.append(line)
    yield group


def _past_footnotes(groups: Iterator[list[Line]], body: _Body) -> list[list[Line]]:
    """Join a paragraph that footnotes cut in two. They go before it, to stay on their page."""
    joined: list[list[Line]] = []
    for group in groups:
        if joined and group[0].page > (page := joined[-1][-1].page):
            cut = len(joined) - 1
            while cut and joined[cut][0].page == page and joined[cut][0].size < 0.95 * body.size:
                cut -= 1
            if joined[cut][0].page == page and _continues(joined[cut][-1], group[0], body):
                group = joined.pop(cut) + group
        joined.append(group)
    return joined


def _continues(above: Line, line: Line, body: _Body) -> bool:
    size, drop = max(above.size, line.size), above.baseline - line.baseline
    ended = bool(SENTENCE_END.search(above.text[-8:]))
    unfinished = not ended and line.text[0].islower()
    if line.page == above.page and abs(drop) < size / 2:
        return True  # A raised or lowered character broke the line in two.
    if abs(above.size - line.size) > 0.12 * size:
        return False
    if line.page != above.page or drop < 0:
        set_apart = body.is_heading(line) or body.is_heading(above) or body.is_code(above)
        cut_off = unfinished or (not ended and len(above.text) > _SHORT_LINE)
        return cut_off and not (set_apart or ITEM.match(line.text))
    if drop > 1.2 * body.leading * size:
        return unfinished and above.text.endswith("-")
    if body.is_code(above) or body.is_code(line):
        return body.is_code(above) == body.is_code(line) or not ended
    if item := ITEM.match(line.text):
        # A wrapped sentence can put "14." or a dash at the start of a line.
        in_list = ITEM.match(above.text) or above.left > line.left + size / 2
        dash = line.text[0] in "-–" and len(above.text) > 1.5 * _SHORT_LINE
        return (dash or item["number"] not in (None, "1")) and not (ended or in_list)
    if body.is_heading(above) != body.is_heading(line):
        return unfinished
    indented = line.left > above.left + size / 2 and not ITEM.match(above.text)
    return not (ended and (indented or not _is_full(above, line)))


def _is_full(above: Line, line: Line) -> bool:
    """Whether the first word of `line` might not have fitted on the line above."""
    word = (len(line.text.split()[0]) + 4) * line.size / 2
    return above.right + word > line.right


def _piece(
    group: list[Line], body: _Body, ranks: list[float], spelling: Spelling
) -> tuple[Piece, list[str]]:
    """A group's block, and the part of its text that each line gives."""
    first, last = group[0], group[-1]
    if all(map(body.is_code, group)):
        margin = min(line.left for line in group)
        indents = (min(round((line.left - margin) / (0.6 * line.size or 1)), 40) for line in group)
        texts = [f"{' ' * n}{line.text}\n" for n, line in zip(indents, group, strict=True)]
        texts[-1] = texts[-1].rstrip()
        return Piece("code", "".join(texts)), texts
    texts = [spelling.run_on(above.text, line.text) for above, line in pairwise(group)]
    texts = [text.replace("\xad", "") for text in (*texts, last.text)]
    whole = "".join(texts)
    if (
        all(map(body.is_heading, group))
        and len(whole) < _LONGEST_HEADING
        and not whole.endswith(".")
    ):
        return Piece("heading", whole, min(ranks.index(first.size) + 1, 6)), texts
    if item := ITEM.match(texts[0]):
        texts[0] = texts[0][item.end() :]
        return Piece("step" if item["number"] else "bullet", "".join(texts), 1), texts
    return Piece("paragraph", whole), texts
