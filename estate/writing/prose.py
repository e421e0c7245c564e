"""An excerpt as Markdown that reads back as the source's own words, each of them cited."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from estate.domain.briefs import Excerpt
from estate.domain.sources import Block
from estate.domain.topics import Topic
from estate.markup.escaping import escape, fence
from estate.writing.excerpts import CELLS, ITEMS, statements

_STRESS = {"strong": "**", "emphasis": "*"}


class Links:
    """Links the first mention of each of an article's neighbours."""

    def __init__(self, topic: Topic, neighbours: Sequence[Topic]) -> None:
        ours = {name.casefold() for name in (topic.title, *topic.queries)}
        self._unlinked = {
            other.id: re.compile(
                rf"(?<![\w-])(?:{'|'.join(map(_either_number, names))})(?![\w-])", re.IGNORECASE
            )
            for other in neighbours
            if other.address and (names := [n for n in _names(other) if n.casefold() not in ours])
        }

    def add(self, text: str, opens_line: bool) -> str:
        """Plain text as Markdown."""
        for topic, pattern in self._unlinked.items():
            if found := pattern.search(text):
                del self._unlinked[topic]
                before = self.add(text[: found.start()], opens_line)
                after = self.add(text[found.end() :], False)
                return f"{before}[{_plain(found[0], False)}](topic:{topic}){after}"
        return _plain(text, opens_line)


def render(excerpt: Excerpt, marker: str, links: Links) -> str:
    """The owner's notes as prose, and anyone else's words as a block quote."""
    if excerpt.passage.source.own:
        return _Layout(excerpt, marker, links).markdown()
    text = _Layout(excerpt, "", None).markdown()
    text += f"\n\n{marker}" if excerpt.blocks[-1].kind in ("code", "row") else marker
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _names(topic: Topic) -> list[str]:
    """Its title, and its first entity if the map also gives that as a query for it."""
    queries = {query.casefold().removesuffix("s") for query in topic.queries}
    title = topic.title.casefold()
    chief = [e for e in topic.entities[:1] if e.casefold() in queries or e.casefold() in title]
    return [topic.title, *chief]


def _either_number(name: str) -> str:
    return re.escape(name.removesuffix("s")) + "s?"


def _plain(text: str, opens_line: bool) -> str:
    # Within a line, "-" and "1." open no list and need no backslash.
    return escape(text) if opens_line else escape(f",{text}")[1:]


class _Layout:
    def __init__(self, excerpt: Excerpt, marker: str, links: Links | None) -> None:
        self._excerpt, self._marker, self._links = excerpt, marker, links

    def markdown(self) -> str:
        lines: list[str] = []
        signs: list[str] = []
        """The bullet or number of each list item that is still open."""
        previous = self._excerpt.blocks[0]
        for block in self._excerpt.blocks:
            if lines and not (block.kind == "row" or {block.kind, previous.kind} <= {*ITEMS}):
                lines.append("")
            depth = block.level if lines or block.kind in ITEMS else 0
            sign = _sign(block, signs[depth - 1 : depth]) if block.kind in ITEMS else ""
            signs = [*signs[: depth - 1], sign] if sign else signs[:depth]
            indent = " " * len("".join(signs))
            first, *rest = self._lines(block)
            lines += [indent[len(sign) :] + sign + first, *(indent + line for line in rest)]
            previous = block
        return "\n".join(lines).rstrip()

    def _lines(self, block: Block) -> list[str]:
        text = self._excerpt.text(block)
        if block.kind == "code":
            return [fence(text, 3), *text.split("\n"), fence(text, 3), "", self._marker]
        if block.kind in ("header", "row"):
            cells = [self._inline(cell, in_table=True) for cell in self._cells(block)]
            row = f"| {CELLS.join(cells)}{self._marker} |"
            return [row, "|---" * len(cells) + "|"] if block.kind == "header" else [row]
        parts: list[str] = []
        at = block.start
        for sentence in statements(self._excerpt, block):
            gap = " " if sentence.start > at else ""
            if block.kind == "heading":
                words = f"**{_plain(self._excerpt.text(sentence), False)}**"
            else:
                words = self._inline(sentence, opens_line=not parts)
            parts.append(f"{gap}{words}{self._marker}")
            at = sentence.end
        return ["".join(parts)]

    def _cells(self, row: Block) -> Iterator[Block]:
        start = row.start
        for cell in self._excerpt.text(row).split(CELLS):
            yield replace(row, start=start, end=start + len(cell))
            start += len(cell) + len(CELLS)

    def _inline(self, span: Block, *, opens_line: bool = False, in_table: bool = False) -> str:
        text = self._excerpt.passage.text
        plain = self._links.add if self._links else _plain
        markdown, at = "", span.start
        for mark in self._excerpt.marks:
            if not (at <= mark.start < mark.end <= span.end) or (markdown and at == mark.start):
                continue
            words = self._excerpt.text(mark)
            if mark.kind == "code" and not (in_table and "|" in words):
                ticks, pad = fence(words, 1), " " * ("`" in words)
                marked = f"{ticks}{pad}{words}{pad}{ticks}"
            elif mark.kind in _STRESS and _can_stress(text, mark.start, mark.end):
                marked = f"{_STRESS[mark.kind]}{_plain(words, False)}{_STRESS[mark.kind]}"
            else:
                continue
            markdown += plain(text[at : mark.start], opens_line and not markdown) + marked
            at = mark.end
        return markdown + plain(text[at : span.end], opens_line and not markdown)


def _sign(item: Block, previous: Sequence[str]) -> str:
    if item.kind == "bullet":
        return "- "
    number = int(previous[0][:-2]) if previous and previous[0] != "- " else 0
    return f"{number + 1}. "


def _can_stress(text: str, start: int, end: int) -> bool:
    """Markdown takes asterisks for stress only at the edges of words."""
    return not text[max(start - 1, 0) : start].strip() and text[end : end + 1] in " \n.,:;"
