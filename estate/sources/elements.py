"""An HTML tree as blocks of plain text. Markdown and Word come this way too."""

import re
from typing import Literal, NamedTuple

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from estate.domain.sources import Mark
from estate.sources.blocks import Kind, Piece, join
from estate.sources.refusal import SourceError

Element = HtmlElement

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hgroup hr li main menu nav ol p pre section summary table td th tr ul
    h1 h2 h3 h4 h5 h6""".split()
)
# Struck-out words are here because a source no longer says them.
_UNSAID = frozenset(
    """audio button canvas del head iframe noscript object rp rt s script select strike style svg
    template textarea title video annotation""".split()
)
_MARKS: dict[str, Literal["code", "strong", "emphasis", "link"]] = {
    "code": "code",
    "kbd": "code",
    "samp": "code",
    "tt": "code",
    "b": "strong",
    "strong": "strong",
    "em": "emphasis",
    "i": "emphasis",
    "a": "link",
}
# Run together with its neighbours, 10<sup>3</sup> would read as 103.
SUPERSCRIPT = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SHIFTED = {
    "sup": SUPERSCRIPT,
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_SPACE = re.compile(r"\s+")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_NUMBER = re.compile(r"\[?\d+\]?|\[[a-z]\]")
_SIGNS = frozenset(["¶", "#", "§", "🔗", "↑", "↩", "↩︎"])
_WIDEST_SPAN = 50


def parse(html: str) -> Element:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise SourceError("too large", "its markup is nested too deeply to be read whole")
    return parser.makeelement("html") if root is None else root


def pieces_of(root: Element) -> list[Piece]:
    reader = _Reader()
    reader.read(root, _Place())
    reader.close(_Place())
    return reader.pieces


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def _unsaid(element: Element) -> bool:
    """Whether a reader would not see the element, or would not take it for part of the text."""
    if element.tag in _UNSAID or element.get("hidden", "until-found") != "until-found":
        return True
    if element.tag == "a" and "#" in element.get("href", ""):
        label = text_of(element).strip()
        raised = element.find("sup") is not None or any(True for _ in element.iterancestors("sup"))
        return label in _SIGNS or (raised and bool(_NOTE_NUMBER.fullmatch(label)))
    return bool(_HIDING.search(element.get("style", "")))


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return min(int(value[:4]), _WIDEST_SPAN) if value.isdecimal() else 1


class _Line:
    """Running text, with white space collapsed as a browser does it."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0
        self.marks: list[Mark] = []

    def add(self, text: str, kinds: tuple[str, ...] = ()) -> None:
        text = _SPACE.sub(" ", _INVISIBLE.sub("", text))
        if not self.parts or self.parts[-1].endswith(" "):
            text = text.lstrip()
        if not text:
            return
        start, self.length = self.length, self.length + len(text)
        self.parts.append(text)
        for kind in dict.fromkeys(_MARKS[tag] for tag in kinds):
            # Text that continues a mark, past an inner one, lengthens it.
            last = next((m for m in self.marks[-4:] if (m.kind, m.end) == (kind, start)), None)
            if last:
                self.marks.pop(self.marks.index(last, max(len(self.marks) - 4, 0)))
            self.marks.append(Mark(kind, last.start if last else start, self.length))

    def piece(self, kind: Kind, level: int) -> Piece:
        text = "".join(self.parts).rstrip()
        marks = []
        for mark in self.marks:
            marked = text[mark.start : mark.end]
            if words := marked.strip():
                start = mark.start + marked.index(words)
                marks.append(Mark(mark.kind, start, start + len(words)))
        return Piece(kind, text, level, tuple(sorted(marks, key=lambda m: (m.start, -m.end))))


class _Place(NamedTuple):
    """What encloses the text being read."""

    lists: int = 0
    ordered: bool = False
    quoted: bool = False
    rank: int = 0
    marks: tuple[str, ...] = ()

    def enter(self, element: Element) -> _Place:
        tag = str(element.tag)
        if tag in _MARKS and (tag != "a" or element.get("href")):
            return self._replace(marks=(*self.marks, tag))
        if tag in ("ul", "ol", "menu"):
            return self._replace(lists=self.lists + 1, ordered=tag == "ol")
        if tag in _HEADINGS:
            return self._replace(rank=int(tag[1]))
        return self._replace(quoted=True) if tag == "blockquote" else self


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._line = _Line()
        self._item: Kind | None = None
        """The kind of a list item whose first text is still to come."""

    def read(self, element: Element, outer: _Place) -> None:
        tag = element.tag
        if not isinstance(tag, str) or _unsaid(element):
            return
        if tag in _BLOCKS or (tag == "br" and self._follows_break(element)):
            self.close(outer)
        if tag == "pre":
            self._code(element, outer)
        elif tag == "table" and self._holds_data(element):
            self._table(element, outer)
        elif tag == "br":
            self._line.add(" ")
        else:
            self._contents(element, outer.enter(element))

    def close(self, place: _Place) -> None:
        if not self._line.parts:
            return
        kind: Kind = "quote" if place.quoted else self._item or "paragraph"
        heading = place.rank and not place.quoted
        line, self._line, self._item = self._line, _Line(), None
        self.pieces.append(
            line.piece("heading", place.rank) if heading else line.piece(kind, place.lists)
        )

    def _contents(self, element: Element, place: _Place) -> None:
        if element.tag == "li":
            self._item = "step" if place.ordered else "bullet"
        if element.text:
            shift = _SHIFTED.get(str(element.tag), {})
            self._line.add(element.text.translate(shift), place.marks)
        for child in element:
            self.read(child, place)
            if child.tail:
                self._line.add(child.tail, place.marks)
        if element.tag in _BLOCKS:
            self.close(place)
        if element.tag == "li":
            self._item = None

    @staticmethod
    def _follows_break(element: Element) -> bool:
        before = element.getprevious()
        return before is not None and before.tag == "br" and not (before.tail or "").strip()

    def _code(self, element: Element, place: _Place) -> None:
        for line_break in element.iter("br"):
            line_break.text = "\n"
        if code := text_of(element).rstrip().lstrip("\n"):
            self.pieces.append(Piece("code", code, place.lists))

    @staticmethod
    def _holds_data(table: Element) -> bool:
        """Older pages, and many Word documents, use tables to lay out running text."""
        if table.get("role") == "presentation":
            return False
        if any(True for _ in table.iterdescendants("table", "pre", *_HEADINGS)):
            return False
        return any(len(row) > 1 for row in table.iter("tr"))

    def _table(self, table: Element, place: _Place) -> None:
        for caption in table.iter("caption"):
            self.read(caption, place)
        above: dict[int, list[Piece]] = {}
        for row in table.iter("tr"):
            cells = self._cells(row, above)
            if any(cell.text for cell in cells) and not _unsaid(row):
                heads = row.find("td") is None or any(True for _ in row.iterancestors("thead"))
                joined = join(cells, " | ")
                self.pieces.append(
                    joined._replace(kind="header" if heads else "row", level=place.lists)
                )

    @staticmethod
    def _cells(row: Element, above: dict[int, list[Piece]]) -> list[Piece]:
        """A row's cells, with those that reach down from `above`, so that columns line up."""
        cells: list[Piece] = []
        for cell in (*row.iterchildren("td", "th"), None):
            while above.get(len(cells)):
                cells.append(above[len(cells)].pop())
            if cell is not None:
                blanks = [Piece("row", "")] * (_span(cell, "colspan") - 1)
                for piece in (join(pieces_of(cell), " "), *blanks):
                    above[len(cells)] = [piece] * (_span(cell, "rowspan") - 1)
                    cells.append(piece)
        return cells
