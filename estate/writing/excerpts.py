"""Cutting a document into excerpts, each of which can be read away from it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from estate.domain.briefs import Excerpt
from estate.domain.sources import Block, Document, Mark, Snapshot
from estate.markup.sentences import sentences
from estate.writing import cues

ITEMS = ("bullet", "step")
CELLS = " | "

_PARAGRAPH_CHARACTERS = 900
_LISTING_LINES = 15


def excerpts_of(document: Document) -> Iterator[Excerpt]:
    snapshot = document.snapshot
    headings: list[Block] = []
    place, opens = 0, True
    for group in _groups(snapshot):
        place += 1
        first = group[0]
        if first.kind == "heading":
            headings = [*(outer for outer in headings if outer.level < first.level), first]
            opens = True
            continue
        if first.kind != "paragraph" and opens and headings:
            group = [headings[-1], *group]  # All the lead-in that this list has.
        path = tuple(snapshot.text[heading.start : heading.end] for heading in headings)
        whole = replace(_excerpt(document, group), headings=path, place=place, opens=opens)
        opens = False
        if excerpt := _readable(whole):
            yield excerpt


def trim(excerpt: Excerpt, unwanted: Callable[[Block], bool]) -> Excerpt | None:
    """An excerpt without its unwanted sentences and what leans on them; None if that is all of it.

    The owner's bullets and rows can be left out singly. Steps and quotations cannot have gaps.
    """
    head, *rest = excerpt.blocks
    body: list[Block] = []
    dropped: int | None = None
    for block in rest:
        if dropped is not None and block.level > dropped:
            continue
        kept, dropped = _shorten(excerpt, block, unwanted), None
        if kept:
            body.append(kept)
        elif block.kind in ("step", "header", "code"):
            body = []
            break
        else:
            dropped = block.level
        if kept != block and not excerpt.passage.source.own:
            break
    body = _without_broken_promises(excerpt, body)
    opening = _shorten(excerpt, head, unwanted)
    if opening == head and body:
        return replace(excerpt, blocks=(head, *body))
    if opening is None or head.kind != "paragraph":
        return None
    opening = _shorten(excerpt, opening, lambda s: not _stands_alone(excerpt.text(s)))
    return replace(excerpt, blocks=(opening,)) if opening else None


def statements(excerpt: Excerpt, block: Block) -> list[Block]:
    """A block's sentences. A row or a listing is one statement."""
    if block.kind in ("header", "row", "code"):
        return [block]
    spans = sentences(excerpt.text(block))
    return [replace(block, start=block.start + a, end=block.start + b) for a, b in spans]


def shown(excerpt: Excerpt) -> str:
    return " ".join(map(excerpt.text, excerpt.blocks))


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
    if len(group) > 1 or last.kind != "paragraph":
        return False
    lead_in = text[last.start : last.end]
    return block.kind == "header" or (block.kind == "code" and cues.announces(lead_in))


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
    if not _is_showable(excerpt, body):
        excerpt = replace(excerpt, blocks=(head,))

    def unwanted(statement: Block) -> bool:
        if statement.kind == "code":
            return False
        text = excerpt.text(statement)
        if statement.end == head.end and len(excerpt.blocks) > 1:
            text = text.replace("below", "").replace("Below", "")  # Here it is below.
        return cues.points_elsewhere(text) or _is_a_link(excerpt, statement)

    return trim(excerpt, unwanted)


def _is_showable(excerpt: Excerpt, body: Sequence[Block]) -> bool:
    """Whether these blocks are a list with words of its own, a regular table or a short listing."""
    kinds = [block.kind for block in body]
    if "header" in kinds or "row" in kinds:
        widths = {excerpt.text(block).count(CELLS) for block in body}
        return kinds == ["header", *["row"] * (len(body) - 1)] and len(widths) == 1
    listings = (excerpt.text(block) for block in body if block.kind == "code")
    if any(listing.count("\n") >= _LISTING_LINES for listing in listings):
        return False
    links = sum(_is_a_link(excerpt, block) for block in body)
    return kinds == ["code"] or (bool(kinds) and kinds[0] in ITEMS and 2 * links < len(body))


def _is_a_link(excerpt: Excerpt, span: Block) -> bool:
    """Whether it is there for its link, which an article cannot keep."""
    links = [m for m in excerpt.marks if m.kind == "link" and span.start <= m.start < span.end]
    if any(excerpt.text(link).lower().split()[0] in ("here", "this", "link") for link in links):
        return True
    return sum(link.end - link.start for link in links) > 0.6 * (span.end - span.start)


def _shorten(excerpt: Excerpt, block: Block, unwanted: Callable[[Block], bool]) -> Block | None:
    """A block up to its first unwanted sentence."""
    kept = list(takewhile(lambda each: not unwanted(each), statements(excerpt, block)))
    return replace(block, end=kept[-1].end) if kept else None


def _stands_alone(sentence: str) -> bool:
    return cues.is_finished(sentence) and not cues.announces(sentence)


def _without_broken_promises(excerpt: Excerpt, body: Sequence[Block]) -> list[Block]:
    """Without a header that has no rows, or a last item that ends in a colon."""
    kept = list(body)
    while kept and (
        kept[-1].kind == "header" or (kept[-1].kind != "code" and excerpt.text(kept[-1])[-1] == ":")
    ):
        kept.pop()
    return kept
