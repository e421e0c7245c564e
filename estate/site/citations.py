"""Markers as the numbers a reader sees, and the notes that those numbers open."""

import re
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from estate.domain.articles import OWN
from estate.domain.sources import Passage
from estate.site.sanitising import Marked

_BLOCK_EDGE = re.compile(r"</?(?:p|li|ul|ol|td|th|h\d|blockquote|pre)\b")
_ALONE = re.compile(r'<p>(<sup class="cite">(?:(?!</sup>).)*</sup>)\s*</p>')
_QUOTE_EDGE = re.compile(r'<blockquote>|</blockquote>(?:\n<p class="cited">(.*?)</p>)?')
_NUMBER = re.compile(r'<a href="#estate-source-(\d+)">')


class Note(NamedTuple):
    """What a reader is told of a passage. It holds no local path."""

    number: int
    text: str
    title: str
    publisher: str
    page: int | None
    url: str
    attribution: Markup
    """Title, publisher and page, as a link if readers can open the source."""


@lru_cache(maxsize=1024)
def _attribution(title: str, publisher: str, page: int | None, url: str) -> Markup:
    work = f"<cite>{escape(title or 'Untitled')}</cite>"
    if url:
        work = f'<a href="{escape(url)}">{work}</a>'
    place = f"p.&nbsp;{page}" if page else ""
    return Markup(", ".join(filter(None, [work, escape(publisher), place])))


class Notes:
    """The notes of one page, which its article and its modules number together."""

    def __init__(self) -> None:
        self.sources: list[Note] = []
        self.signers: list[str] = []
        """Those who made statements of their own."""

    def cite(self, passage: Passage) -> str:
        source, number = passage.source, len(self.sources) + 1
        url = source.url or source.name
        if not url.lower().startswith(("https://", "http://")):
            url = ""
        elif passage.page and "#" not in url:
            url = f"{url}#page={passage.page}"
        work = passage.title, source.publisher, passage.page, url
        self.sources.append(Note(number, passage.text, *work, _attribution(*work)))
        return f'<a href="#estate-source-{number}">{number}</a>'

    def own(self, signer: str) -> str:
        if signer not in self.signers:
            self.signers.append(signer)
        return f'<a class="own" href="#estate-own-{self.signers.index(signer) + 1}">own</a>'


class Markers:
    """The markers of one revision."""

    def __init__(self, citations: dict[str, Passage], signer: str, notes: Notes) -> None:
        self.citations, self.signer, self.notes = citations, signer, notes
        self.unknown: list[str] = []
        self._links: dict[str, str] = {}

    def place(self, marked: Marked) -> str:
        """The pieces joined by numbers, one for each run of sentences that cite alike."""
        first, *pieces = marked.pieces
        parts, group, before = [first], "", ""
        for label, after in zip(marked.labels, pieces, strict=True):
            link = self._links.get(label) or self._link(label)
            if link not in group:
                group += link
            if not after or after == " ":
                continue
            if group == before and not _BLOCK_EDGE.search(parts[-1]):
                parts[-2] = ""
            parts += (f'<sup class="cite">{group}</sup>', after)
            group, before = "", group
        if group:
            if group == before:
                parts[-2] = ""
            parts.append(f'<sup class="cite">{group}</sup>')
        return self._attribute(_ALONE.sub(r'<p class="cited">\1</p>', "".join(parts)))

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
        if "<blockquote>" not in html:
            return html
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
