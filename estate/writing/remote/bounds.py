"""What a model's Markdown may hold: prose, lists, tables, listings, quotations and topic links."""

import re
from collections.abc import Collection, Iterator, Mapping

import pyromark

from estate.domain.articles import Revision
from estate.domain.sources import Passage
from estate.markup import OPTIONS
from estate.markup.claims import find_claims
from estate.markup.quotes import locate
from estate.markup.reading import read
from estate.writing.style import count_words

Breach = tuple[str, str]
"""What is wrong, and the text that it is wrong with."""

# A link's definition shows as nothing, so the parser reports none.
_DEFINITION = re.compile(r"(?:^|\r)[ \t>*+\d.)-]*(\[(?:[^\]\[\\]|\\.)+\]:.*)", re.MULTILINE)
_NEXT_SECTION = "\n\n## End {#end}"
_COPIED_WORDS = 8


def breaches(
    markdown: str, links: Collection[str], passages: Mapping[str, Passage]
) -> Iterator[Breach]:
    """`links` are the destinations on offer."""
    yield from _markup(markdown, links)
    for found in _DEFINITION.finditer(markdown):
        yield "a writer cannot define a citation or a link; cite a passage by its id", found[1]
    if read(markdown + _NEXT_SECTION).anchors[-1:] != ["end"]:
        yield "a listing or comment is left open, and would swallow the next section", ""
    for claim in find_claims(Revision("", "", "", markdown)):
        cited = (passages[label] for label in claim.markers if label in passages)
        bare = not claim.quotation and count_words(claim.text) >= _COPIED_WORDS
        if bare and any(not p.source.own and locate(claim.text, p.text) for p in cited):
            yield "these are someone else's words; put them in a block quote", claim.text


def _markup(markdown: str, links: Collection[str]) -> Iterator[Breach]:
    data = markdown.encode()  # The parser counts bytes.
    for event, span in pyromark.events_with_range(markdown, options=OPTIONS):
        text = data[span["start"] : span["end"]].decode().strip()
        match event:
            case {"Start": {"Heading": _}}:
                yield "headings come from the map; a writer cannot add one", text
            case {"Start": {"Image": _}}:
                yield "a writer cannot add an image", text
            case {"Start": "HtmlBlock"} | {"InlineHtml": _}:
                yield "a writer cannot add HTML", text
            case {"Start": {"Link": {"dest_url": to, "title": title}}} if title or to not in links:
                yield "a writer may link only to the topics on offer, as [text](topic:ID)", text
