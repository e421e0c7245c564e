"""Markdown as HTML that shows what claim finding reads, and can do nothing else."""

import re
from html import unescape
from typing import NamedTuple

import nh3
import pyromark

from estate.markup import OPTIONS

_PARSER = pyromark.Markdown(options=OPTIONS)

_MAY_HOLD_HTML = re.compile(r"<[A-Za-z/!?]")
_BREAK = re.compile(r"<br ?/?>")
_MARKER = re.compile(r'<sup class="footnote-reference"><a href="#([^"]*)">\d+</a></sup>')
_DEFINITION_LABEL = re.compile(r'<sup class="footnote-definition-label">\d+</sup>')
_TAG = re.compile(r"<[^>]*>")
# Keeps a marker's place through the sanitiser, which is slower for every element it meets.
_PLACE = "<wbr>"

_INLINE = {"a", "br", "code", "del", "em", "img", "strong", "wbr"}
_HEADINGS = {f"h{rank}" for rank in range(1, 7)}
_BLOCKS = _HEADINGS | set("blockquote hr li ol p pre table tbody td th thead tr ul".split())
_ALIGNED = {"style": {f"text-align: {side}" for side in ("left", "center", "right")}}


def _cleaner(tags: set[str]) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=tags,
        attributes={
            "*": set(),
            "a": {"href"},
            "img": {"src", "alt"},
            "ol": {"start"},
            **{heading: {"id"} for heading in _HEADINGS},
        },
        tag_attribute_values={"td": _ALIGNED, "th": _ALIGNED},
        url_schemes={"http", "https", "mailto", "tel", "topic"},
        link_rel=None,
    )


_BODY, _LINE = _cleaner(_INLINE | _BLOCKS), _cleaner(_INLINE)


class Marked(NamedTuple):
    """Safe HTML, cut at its markers: each label stands between two pieces."""

    pieces: list[str]
    labels: list[str]


def sanitise(markdown: str, *, inline: bool = False) -> Marked:
    parts = _MARKER.split(_html(markdown))
    safe = (_LINE if inline else _BODY).clean(_PLACE.join(parts[::2]))
    return Marked(safe.strip().split(_PLACE), [unescape(label) for label in parts[1::2]])


def plain(markdown: str) -> str:
    """A title or description as one line of text, without its markers."""
    return text_of(_MARKER.sub("", _html(markdown)))


def text_of(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", _BREAK.sub(" ", html))).split())


def _html(markdown: str) -> str:
    if _MAY_HOLD_HTML.search(markdown):
        markdown = _without_html(markdown)
    return _DEFINITION_LABEL.sub("", _PARSER.html(markdown))


def _without_html(markdown: str) -> str:
    """Raw HTML gives way to markup that parses alike and that the sanitiser removes."""
    source, kept, position = markdown.encode(), [], 0
    for event, span in _PARSER.events_with_range(markdown):
        match event:
            case {"Start": "HtmlBlock"}:
                filler = b"<!---->\n"
            case {"InlineHtml": str(html)} if not _BREAK.fullmatch(html):
                filler = b"<x></x>"
            case _:
                continue
        kept += [source[position : span["start"]], filler]
        position = span["end"]
    return b"".join([*kept, source[position:]]).decode()
