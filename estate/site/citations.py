"""Markers as the numbers a reader sees, and the notes that those numbers open."""

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup
from msgspec import Struct

from estate.domain.articles import OWN, Revision
from estate.domain.sources import Passage, Source
from estate.site.sanitising import PLACE

_BLOCK_EDGE = re.compile(r"</?(?:p|li|ul|ol|td|th|h\d|blockquote|pre)\b")
_ALONE = re.compile(r'<p>(<sup class="cite">(?:(?!</sup>).)*</sup>)\s*</p>')
_QUOTE_EDGE = re.compile(r'<blockquote>|</blockquote>(?:\n<p class="cited">(.*?)</p>)?')
_NUMBER = re.compile(r'<a href="#estate-source-(\d+)">')


class Note(Struct, frozen=True, gc=False):
    """What a reader is told of a passage. It holds no local path."""

    number: int
    text: str
    title: str
    publisher: str
    page: int | None
    url: str
    attribution: Markup
    """Title, publisher and page, as a link if readers can open the source."""


@lru_cache(maxsize=64)
def _work(source: Source, title: str, page: int | None) -> tuple[str, str, int | None, str, Markup]:
    url, name = source.url or source.name, f"<cite>{escape(title or 'Untitled')}</cite>"
    if url.lower().startswith(("https://", "http://")):
        url += f"#page={page}" if page and "#" not in url else ""
        name = f'<a href="{escape(url)}">{name}</a>'
    else:
        url = ""
    details = [name, escape(source.publisher), f"p.&nbsp;{page}" if page else ""]
    return title, source.publisher, page, url, Markup(", ".join(filter(None, details)))


class Notes:
    """The notes of one page, which its article and its modules number together."""

    def __init__(self) -> None:
        self.sources: list[Note] = []
        self.signers: list[str] = []
        """Those who made statements of their own."""
        self._numbers: dict[Passage, int] = {}

    def cite(self, passage: Passage) -> str:
        number = self._numbers.setdefault(passage, len(self.sources) + 1)
        if number > len(self.sources):
            work = _work(passage.source, passage.title, passage.page)
            self.sources.append(Note(number, passage.text, *work))
        return f'<a href="#estate-source-{number}">{number}</a>'

    def own(self, signer: str) -> str:
        if signer not in self.signers:
            self.signers.append(signer)
        return f'<a class="own" href="#estate-own-{self.signers.index(signer) + 1}">own</a>'


class Markers:
    """The markers of one revision."""

    def __init__(self, revision: Revision, signer: str, notes: Notes) -> None:
        self.citations, self.signer, self.notes = revision.citations, signer, notes
        # Among adopted sentences, one without a number must be one that cites nothing.
        self.runs = not revision.adopted
        self.unknown: list[str] = []
        self._links: dict[str, str] = {}

    def place(self, html: str, labels: list[str]) -> str:
        """Numbers in the places of markers: once for each run of sentences that cite alike."""
        first, *pieces = html.split(PLACE)
        parts, group, before, last = [first], "", "", len(pieces) - 1
        for index, (label, after) in enumerate(zip(labels, pieces, strict=True)):
            link = self._links.get(label) or self._link(label)
            if link not in group:
                group += link
            if after in ("", " ") and index < last:
                continue
            between = parts[-1]
            if group == before and not ("<" in between and _BLOCK_EDGE.search(between)):
                parts[-2] = ""
            parts += (f'<sup class="cite">{group}</sup>', after)
            group, before = "", group if self.runs else ""
        numbered = "".join(parts)
        if f"<p>{PLACE}" in html:
            numbered = _ALONE.sub(r'<p class="cited">\1</p>', numbered)
        return self._attribute(numbered) if "<blockquote>" in html else numbered

    def _link(self, label: str) -> str:
        if label == OWN:
            link = self.notes.own(self.signer)
        elif label in self.citations:
            link = self.notes.cite(self.citations[label])
        else:
            self.unknown.append(label)
            link = f"<mark>[^{escape(label)}]</mark>"
        self._links[label] = link
        return link

    def _attribute(self, html: str) -> str:
        """Name the source under each outermost block quote."""
        parts, depth, position = [], 0, 0
        for edge in _QUOTE_EDGE.finditer(html):
            opens = edge[0] == "<blockquote>"
            depth += 1 if opens else -1
            if opens and depth == 1:
                parts.append(html[position : edge.start()])
                position = edge.start()
            elif depth == 0:
                parts.append(self._figure(html[position : edge.start()], edge[1] or ""))
                position = edge.end()
        return "".join([*parts, html[position:]])

    def _figure(self, quote: str, markers: str) -> str:
        cited = (self.notes.sources[int(n) - 1] for n in _NUMBER.findall(quote + markers))
        caption = "; ".join(dict.fromkeys(note.attribution for note in cited)) + markers
        caption = caption and f"<figcaption>{caption}</figcaption>"
        return f'<figure class="quotation">{quote}</blockquote>{caption}</figure>'
