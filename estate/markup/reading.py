"""Markdown as its reader meets it: runs of text, each tied to where it was written."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

import pyromark

from estate.markup import MARK, OPTIONS

Kind = Literal["prose", "heading", "header", "row", "code", "quotation"]

_OPENS: dict[str, Kind] = {
    "Paragraph": "prose",
    "Item": "prose",
    "Heading": "heading",
    "TableHead": "header",
    "TableRow": "row",
    "CodeBlock": "code",
    "BlockQuote": "quotation",
}
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_HARMLESS_HTML = re.compile(r"(?:<!--(?!-?>)(?:(?!--).)*-->|<br ?/?>|\s)*", re.DOTALL)


@dataclass
class Run:
    """The text of one block. A block quote is one run, whatever it holds."""

    kind: Kind
    start: int
    end: int
    anchor: str = ""
    """A heading's own anchor."""
    text: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """For each character of `text`, its span in the Markdown, with any markup that hugs it."""
    markers: list[tuple[int, str, int]] = field(default_factory=list)
    """For each marker: its place in `text`, its label, and where it ends in the Markdown."""
    cells: list[int] = field(default_factory=list)
    """Where each cell of a row begins in `text`."""


@dataclass
class Reading:
    runs: list[Run] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    html: list[str] = field(default_factory=list)
    """Raw HTML, other than comments, line breaks and marks."""

    @property
    def anchors(self) -> list[str]:
        return [run.anchor for run in self.runs if run.anchor]

    @property
    def text(self) -> str:
        return "\n\n".join(run.text for run in self.runs if run.text)


def read(markdown: str) -> Reading:
    reader = _Reader(markdown)
    # The parser counts bytes.
    offsets = [i for i, character in enumerate(f"{markdown} ") for _ in character.encode()]
    for event, span in pyromark.events_with_range(markdown, options=OPTIONS):
        reader.take(*_named(event), offsets[span["start"]], offsets[span["end"]])
    return reader.reading


def _named(event: Any) -> tuple[str, Any]:
    """The parser spells a name with no payload as a bare string."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Reader:
    def __init__(self, markdown: str) -> None:
        self.markdown = markdown
        self.reading = Reading()
        self.run: Run | None = None
        self.quotes = self.mark_end = 0
        self.opened: int | None = None

    def take(self, name: str, payload: Any, start: int, end: int) -> None:
        match name:
            case "Start":
                self._start(*_named(payload), start, end)
            case "End":
                self._end(_named(payload)[0], end)
            case "Text" | "Code":
                self._add(payload, start, end)
            case "SoftBreak" | "HardBreak":
                self._add(" ", start, end)
            case "FootnoteReference":
                run = self._current(start, end)
                run.markers.append((len(run.text), payload, end))
            case "InlineHtml" if mark := MARK.match(self.markdown, start):
                self.mark_end = mark.end()
            case "InlineHtml" if end > self.mark_end:
                self._html(payload)
                self._add(" " if payload.startswith("<br") else "", start, end)

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _INLINE:
            self._inline(tag, details, start)
        elif tag == "HtmlBlock":
            self._html(self.markdown[start:end])
        elif tag == "TableCell":
            run = self._current(start, end)
            self._add(" | " if run.cells else "", start, start)
            run.cells.append(len(run.text))
        elif self.quotes:
            self._add("\n\n" if self.run and self.run.text[-1:].strip() else "", start, start)
            self._current(start, end).cells.clear()
        elif tag in _OPENS:
            anchor = (details["id"] or "") if tag == "Heading" else ""
            self._open(Run(_OPENS[tag], start, end, anchor))
        self.quotes += tag == "BlockQuote"

    def _inline(self, tag: str, details: Any, start: int) -> None:
        if self.opened is None:
            self.opened = start
        if tag == "Strikethrough":  # Struck words are still read, and must not pass as plain ones.
            self._add("~~", start, start)
        elif tag in ("Link", "Image"):
            (self.reading.links if tag == "Link" else self.reading.images).append(
                details["dest_url"]
            )

    def _end(self, tag: str, end: int) -> None:
        self.quotes -= tag == "BlockQuote"
        if tag == "Strikethrough":
            self._add("~~", end, end)
        if tag in _INLINE:
            self.opened = None
            if self.run and self.run.spans:
                self.run.spans[-1] = (self.run.spans[-1][0], end)
        elif tag != "TableCell" and not self.quotes:
            self.run = None

    def _add(self, text: str, start: int, end: int) -> None:
        if not text:
            return
        run = self._current(start, end)
        if self.markdown[start:end] == text:
            spans = [(i, i + 1) for i in range(start, end)]
        else:
            spans = [(start, end)] * len(text)
        escaped = start > 0 and self.markdown[start - 1] == "\\" and not text[0].isalnum()
        spans[0] = (start - escaped if self.opened is None else self.opened, spans[0][1])
        self.opened = None
        run.text += text
        run.spans += spans

    def _current(self, start: int, end: int) -> Run:
        # Text in a tight list can follow a nested block with no paragraph around it.
        return self.run or self._open(Run("prose", start, end))

    def _open(self, run: Run) -> Run:
        self.run = run
        self.reading.runs.append(run)
        return run

    def _html(self, html: str) -> None:
        if not _HARMLESS_HTML.fullmatch(html):
            self.reading.html.append(html.strip())
