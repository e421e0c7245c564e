"""Cutting a document into excerpts, each of which can be read away from it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from estate.domain.briefs import Excerpt
from estate.domain.sources import Block, Document, Mark, Snapshot
from estate.markup.sentences import sentences
from estate.writing import cues

ITEMS = ("bullet", "step")
CELLS = " | "

_SECTION_NUMBER = re.compile(r"(?:Chapter )?\d+(?:\.\d+)*\.\s+(?=\S)|\d+(?:\.\d+)+\s+(?=[A-Z])")
_BETWEEN_BLOCKS = "\n\n"
_PARAGRAPH_CHARACTERS = 900
_STUB_CHARACTERS = 100
_LISTING_LINES = 15


def excerpts_of(document: Document) -> Iterator[Excerpt]:
    snapshot = document.snapshot
    headings: list[Block] = []
    place, opens = 0, True
    for group in _groups(snapshot):
        place += 1
        first = group[0]
        if first.kind == "heading":
            outer = (heading for heading in headings if heading.level < first.level)
            headings = [*outer, _unnumbered(first, snapshot.text)]
            opens = True
            continue
        path = tuple(snapshot.text[heading.start : heading.end] for heading in headings)
        if (
            opens
            and path
            and _needs_heading(first.kind, snapshot.text[first.start : first.end], path[-1])
        ):
            group = [headings[-1], *group]
        whole = replace(_excerpt(document, group), headings=path, place=place, opens=opens)
        opens = False
        if excerpt := _readable(whole):
            yield excerpt


def trim(excerpt: Excerpt, unwanted: Callable[[Block], bool]) -> Excerpt | None:
    """An excerpt less its unwanted sentences and what leans on them, if anything is left."""
    head = excerpt.blocks[0]
    opening = _shorten(excerpt, head, unwanted)
    if opening == head and (body := _trimmed_body(excerpt, unwanted)):
        return replace(excerpt, blocks=(head, *body))
    if opening is None or head.kind != "paragraph":
        return None
    if excerpt.blocks == (opening,) and cues.lacks_only_a_stop(excerpt.text(opening)):
        return excerpt
    opening = _shorten(excerpt, opening, lambda s: not cues.stands_alone(excerpt.text(s)))
    if opening is None:
        return None
    # A line that survives a cut was mostly there to introduce what has gone.
    stub = (opening,) != excerpt.blocks and opening.end - opening.start < _STUB_CHARACTERS
    return None if stub else replace(excerpt, blocks=(opening,))


def joined(excerpts: Iterable[Excerpt]) -> list[Excerpt]:
    """With those that run on in their source made one, to be cited or quoted once."""
    runs: list[Excerpt] = []
    for excerpt in excerpts:
        if runs and follows(excerpt, runs[-1]):
            excerpt = _join(runs.pop(), excerpt)
        runs.append(excerpt)
    return runs


def follows(excerpt: Excerpt, before: Excerpt) -> bool:
    """Whether an excerpt comes straight after another in their source, with nothing cut between."""
    whole = before.blocks[-1].end == len(before.passage.text)
    return whole and chapter(before) == chapter(excerpt) and before.place + 1 == excerpt.place


def chapter(excerpt: Excerpt) -> tuple[str, ...]:
    """The same for all the excerpts under one heading of one source."""
    return excerpt.passage.source.name, *excerpt.headings


def statements(excerpt: Excerpt, block: Block) -> list[Block]:
    """A block's sentences. A row or a listing is one statement."""
    if block.kind in ("header", "row", "code"):
        return [block]
    spans = sentences(excerpt.text(block))
    return [replace(block, start=block.start + a, end=block.start + b) for a, b in spans]


def shown(excerpt: Excerpt) -> str:
    return " ".join(map(excerpt.text, excerpt.blocks))


def _trimmed_body(excerpt: Excerpt, unwanted: Callable[[Block], bool]) -> list[Block]:
    """The owner's bullets and rows can be left out singly, but a quotation can have no gap.

    Steps, and a list whose lead-in counts its items, are kept whole or not at all.
    """
    rest = excerpt.blocks[1:]
    body: list[Block] = []
    dropped: int | None = None
    for block in rest:
        if dropped is not None and block.level > dropped:
            continue
        kept = _shorten(excerpt, block, unwanted)
        dropped = None if kept else block.level
        if kept:
            body.append(kept)
        elif block.kind in ("step", "header", "code") or (
            block.kind == "paragraph" and not block.level
        ):
            return []
        if kept != block and not excerpt.passage.source.own:
            break
    while body and _promises_more(excerpt, body[-1]):
        body.pop()
    if len(body) < len(rest) and _must_be_whole(excerpt, len(body)):
        return []
    return body


def _promises_more(excerpt: Excerpt, block: Block) -> bool:
    return block.kind == "header" or (block.kind != "code" and excerpt.text(block).endswith(":"))


def _must_be_whole(excerpt: Excerpt, kept: int) -> bool:
    head, first, *rest = excerpt.blocks
    lead_in = excerpt.text(statements(excerpt, head)[-1])
    steps = first.kind == "step" and not excerpt.passage.source.own
    return steps or cues.counts(lead_in) or 2 * kept <= len(rest)


def _join(first: Excerpt, second: Excerpt) -> Excerpt:
    shift = second.passage.start - first.passage.start
    gap = second.passage.start - first.passage.end
    blocks = [replace(b, start=b.start + shift, end=b.end + shift) for b in second.blocks]
    marks = (replace(m, start=m.start + shift, end=m.end + shift) for m in second.marks)
    if gap == len(_BETWEEN_BLOCKS):
        between, blocks = _BETWEEN_BLOCKS, [*first.blocks, *blocks]
    else:  # Two parts of one long paragraph.
        whole = replace(first.blocks[-1], end=blocks[0].end)
        between, blocks = " " * gap, [*first.blocks[:-1], whole, *blocks[1:]]
    text = first.passage.text + between + second.passage.text
    return replace(
        first,
        passage=replace(first.passage, end=second.passage.end, text=text),
        blocks=tuple(blocks),
        marks=(*first.marks, *marks),
        place=second.place,
    )


def _unnumbered(heading: Block, text: str) -> Block:
    number = _SECTION_NUMBER.match(text, heading.start, heading.end)
    return replace(heading, start=number.end()) if number else heading


def _needs_heading(kind: str, text: str, heading: str) -> bool:
    """A heading is all the lead-in that some lists have, and the question that "No." answers."""
    return kind != "paragraph" or (heading.endswith("?") and cues.is_reply(text))


def _groups(snapshot: Snapshot) -> Iterator[list[Block]]:
    """Each heading, and each paragraph with the list, table or listing that it leads in to."""
    group: list[Block] = []
    for block in snapshot.blocks:
        if group and _belongs(block, group, snapshot.text):
            group.append(block)
            continue
        if group:
            yield group
        *earlier, last = _pieces(block, snapshot.text)
        yield from ([piece] for piece in earlier)
        group = [last]
    if group:
        yield group


def _belongs(block: Block, group: Sequence[Block], text: str) -> bool:
    last = group[-1]
    if "heading" in (block.kind, last.kind) or (last.kind == "quote" and not last.level):
        return False
    if block.level or block.kind == "row":
        return True
    if last.kind == "code":
        return block.kind == "paragraph" and cues.carries_on(text[block.start : block.end])
    if last.kind != "paragraph" or last.level:
        return False
    lead_in = text[last.start : last.end]
    return block.kind == "header" or (block.kind == "code" and not cues.stands_alone(lead_in))


def _pieces(block: Block, text: str) -> list[Block]:
    """A long paragraph in parts, which a section can take or leave."""
    if block.kind != "paragraph" or block.end - block.start <= _PARAGRAPH_CHARACTERS:
        return [block]
    pieces: list[Block] = []
    for first, last in sentences(text[block.start : block.end]):
        start, end = block.start + first, block.start + last
        if pieces and end - pieces[-1].start <= _PARAGRAPH_CHARACTERS:
            start = pieces.pop().start
        pieces.append(replace(block, start=start, end=end))
    return pieces


def _excerpt(document: Document, group: Sequence[Block]) -> Excerpt:
    start, end, marks = group[0].start, group[-1].end, document.snapshot.marks
    first, last = (bisect_left(marks, at, key=lambda mark: mark.start) for at in (start, end))
    return Excerpt(
        document.passage(start, end),
        tuple(replace(b, start=b.start - start, end=b.end - start) for b in group),
        tuple(Mark(m.kind, m.start - start, min(m.end, end) - start) for m in marks[first:last]),
    )


def _readable(excerpt: Excerpt) -> Excerpt | None:
    head, *body = excerpt.blocks
    if head.kind not in ("paragraph", "heading"):
        return None
    showable = _is_showable(excerpt, body)

    def unwanted(statement: Block) -> bool:
        if statement.start >= head.end and not showable:
            return True
        text = excerpt.text(statement)
        if not any(map(str.isalnum, text)):
            return True
        if statement.kind == "code":
            return False
        if statement.end == head.end and body and showable:
            text = text.replace("below", "").replace("Below", "")  # Here it is below.
        return cues.points_elsewhere(text) or _is_a_link(excerpt, statement)

    return trim(excerpt, unwanted)


def _is_showable(excerpt: Excerpt, body: Sequence[Block]) -> bool:
    """Whether these blocks are a list with words of its own, a regular table or a short listing."""
    body = [block for block in body if block.kind != "paragraph" or block.level]
    kinds = [block.kind for block in body]
    if "header" in kinds or "row" in kinds:
        widths = {excerpt.text(block).count(CELLS) for block in body}
        return kinds == ["header", *["row"] * (len(body) - 1)] and len(widths) == 1
    listings = (excerpt.text(block) for block in body if block.kind == "code")
    if any(listing.count("\n") >= _LISTING_LINES for listing in listings):
        return False
    links = sum(_is_a_link(excerpt, block) for block in body)
    return set(kinds) <= {"code"} or (kinds[0] in ITEMS and 2 * links < len(body))


def _is_a_link(excerpt: Excerpt, span: Block) -> bool:
    """Whether it is there for its link, which an article cannot keep."""
    links = [m for m in excerpt.marks if m.kind == "link" and span.start <= m.start < span.end]
    if any(excerpt.text(link).lower().split()[0] in ("here", "this", "link") for link in links):
        return True
    if any(cues.recommends(excerpt.passage.text[link.end : span.end]) for link in links):
        return True
    return sum(link.end - link.start for link in links) > 0.6 * (span.end - span.start)


def _shorten(excerpt: Excerpt, block: Block, unwanted: Callable[[Block], bool]) -> Block | None:
    """A block up to its first unwanted sentence."""
    kept = list(takewhile(lambda each: not unwanted(each), statements(excerpt, block)))
    return replace(block, end=kept[-1].end) if kept else None
