"""Markdown as HTML that shows what claim finding reads, and can do nothing else."""

import re
from html import unescape
from typing import NamedTuple

import nh3
import pyromark

from estate.markup import MARK, OPTIONS

_PARSER = pyromark.Markdown(options=OPTIONS)

_MAY_HOLD_HTML = re.compile(r"<[A-Za-z/!?]")
_HTML_BLOCK = {"Start": "HtmlBlock"}
_MARK = re.compile(MARK.pattern.encode())
_BREAK = re.compile(r"<br ?/?>")
_MARKER = re.compile(r'<sup class="footnote-reference"><a href="#([^"]*)">\d+</a></sup>')
_DEFINITION_LABEL = re.compile(r'<sup class="footnote-definition-label">\d+</sup>')
_ONLY_TEXT = re.compile(r"<p>([^<]*)</p>\n")
_TAG = re.compile(r"<[^>]*>")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML forbids these.

PLACE = "\x01"
"""Keeps a marker's place through the sanitiser, which is slower for every element that it meets."""

NO_TAG = "<x></x>"
"""Stands in for a raw tag. The sanitiser removes it, except from an image's description."""

_INLINE = {"a", "br", "code", "del", "em", "img", "strong"}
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
            "span": {"id"},
            **{heading: {"id"} for heading in _HEADINGS},
        },
        tag_attribute_values={"td": _ALIGNED, "th": _ALIGNED},
        url_schemes={"http", "https", "mailto", "tel", "topic"},
        link_rel=None,
    )


_BODY, _LINE = _cleaner({*_INLINE, *_BLOCKS, "span"}), _cleaner(_INLINE)


class Marked(NamedTuple):
    """Safe HTML with a `PLACE` for each marker, and the labels of those markers."""

    html: str
    labels: list[str]


def sanitise(markdown: str, *, inline: bool = False) -> Marked:
    parts = _MARKER.split(_html(markdown))
    html, labels = PLACE.join(parts[::2]), parts[1::2]
    if "&" in "".join(labels):
        labels = [unescape(label) for label in labels]
    if inline and (text := _ONLY_TEXT.fullmatch(html)):
        return Marked(text[1], labels)
    return Marked((_LINE if inline else _BODY).clean(html).strip(), labels)


def plain(markdown: str) -> str:
    """A title or description as one line of text, without its markers."""
    return _CONTROL.sub("", text_of(_MARKER.sub("", _html(markdown))))


def text_of(html: str) -> str:
    if "<" in html:
        html = _TAG.sub("", _BREAK.sub(" ", html))
    return " ".join(unescape(html).split())


def _html(markdown: str) -> str:
    if _MAY_HOLD_HTML.search(markdown):
        markdown = _without_html(markdown)
    html = _PARSER.html(markdown).replace(PLACE, "")
    return _DEFINITION_LABEL.sub("", html) if "]:" in markdown else html


def _without_html(markdown: str) -> str:
    """Raw HTML gives way to markup that parses alike and that the sanitiser removes."""
    source, kept, position = markdown.encode(), [], 0
    for event, span in _PARSER.events_with_range(markdown):
        if event == _HTML_BLOCK:
            filler = b"<!---->\n"
        elif "InlineHtml" in event and (mark := _MARK.match(source, span["start"])):
            filler = b'<span id="%b"></span>' % mark[1]
        elif "InlineHtml" in event and not _BREAK.fullmatch(
            source[span["start"] : span["end"]].decode()
        ):
            filler = NO_TAG.encode()
        else:
            continue
        kept += [source[position : span["start"]], filler]
        position = span["end"]
    return b"".join([*kept, source[position:]]).decode()
