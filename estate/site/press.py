"""A sheet as the bytes of its file."""

import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.errors import EstateError
from estate.domain.topics import Address
from estate.domain.values import Digest, encode
from estate.site.article import Heading, Rendered, Renderer, resolve
from estate.site.citations import Note
from estate.site.navigation import Link
from estate.site.sanitising import text_of
from estate.site.sheets import Article, Generated, Listing, Sheet, Stored
from estate.site.templates import Templates

_REVISION = msgspec.json.Decoder(Revision)
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~]+")


class Proof(NamedTuple):
    """A file's bytes, and what the rest of the build must know of them."""

    data: bytes
    canonical: str = ""
    anchors: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    headings: tuple[tuple[str, str], ...] = ()
    words: str = ""


class Press(NamedTuple):
    templates: Templates
    addresses: Mapping[str, Address]
    """Of the topics and hubs that can be linked to."""
    read: Callable[[Digest], bytes]
    full_text: bool
    """Whether search is to know every word of an article."""

    def print(self, sheet: Sheet) -> Proof:
        match sheet:
            case Article():
                return self._article(sheet)
            case Listing():
                canonical = self._canonical(href(sheet.address)) if sheet.indexed else ""
                context = {**sheet.context, "canonical": canonical, "anchors": sheet.anchors}
                return Proof(
                    self.templates.render(sheet.template, context), canonical, sheet.anchors
                )
            case Stored():
                return Proof(self.read(sheet.digest))
            case Generated():
                return Proof(sheet.data)

    def _canonical(self, path: str) -> str:
        return "" if self.templates.preview else self.templates.frame.url + path

    def _article(self, sheet: Article) -> Proof:
        renderer = Renderer(self.addresses, self.read)
        editions = [sheet.edition, *sheet.modules]
        parts = [
            renderer.render(_REVISION.decode(self.read(e.revision)), e.signer, module=place > 0)
            for place, e in enumerate(editions)
        ]
        if renderer.unknown_markers:
            raise EstateError(
                f"{sheet.topic}: [^{renderer.unknown_markers[0]}] cites nothing; "
                "correct the article and run `estate run`"
            )
        headings = [heading for part in parts for heading in part.headings]
        anchors = dict.fromkeys(heading.anchor for heading in headings)
        moved = list(self._place_former_anchors(sheet, parts, renderer))
        canonical = self._canonical(sheet.link.href)
        context = {
            "page": sheet,
            "article": parts[0],
            "modules": list(zip(parts[1:], sheet.modules, strict=True)),
            "contents": _contents(headings),
            "moved": moved,
            "sources": renderer.notes.sources,
            "signers": renderer.notes.signers,
            "canonical": canonical,
            "structured_data": self._structured_data(sheet, renderer.notes.sources),
        }
        return Proof(
            self.templates.render("article.html", context),
            canonical,
            tuple(anchors | dict.fromkeys(sorted(sheet.former_anchors))),
            tuple(renderer.links.items()),
            tuple((heading.anchor, heading.text) for heading in headings),
            _words(parts) if self.full_text else "",
        )

    def _place_former_anchors(
        self, sheet: Article, parts: list[Rendered], renderer: Renderer
    ) -> Iterator[tuple[str, str]]:
        """Put each alias in its heading, and yield those whose material is on another page."""
        for former, target in sorted(sheet.former_anchors.items()):
            holders = {h.anchor: i for i, part in enumerate(parts) for h in part.headings}
            if former in holders:  # The revision that retires it is not in this release yet.
                continue
            if target.topic != sheet.topic:
                destination = f"topic:{href(target.topic, target.anchor)}"
                renderer.links[destination] = resolve(destination, self.addresses)
                if renderer.links[destination]:
                    yield former, renderer.links[destination]
                    continue
            alias = f'<span id="{escape(former)}"></span>'
            place, position = 0, 0
            if target.topic == sheet.topic and target.anchor in holders:
                place = holders[target.anchor]
                opening = f' id="{target.anchor.replace("&", "&amp;").replace(chr(34), "&quot;")}">'
                position = parts[place].body.index(opening) + len(opening)
            body = str(parts[place].body)
            parts[place] = parts[place]._replace(
                body=Markup(body[:position] + alias + body[position:])
            )

    def _structured_data(self, sheet: Article, sources: list[Note]) -> Markup:
        frame = self.templates.frame
        works = dict.fromkeys((note.title, note.publisher, note.url) for note in sources)
        article = {
            "@type": "Article",
            "headline": sheet.link.title,
            "description": sheet.link.description,
            "url": frame.url + sheet.link.href,
            "inLanguage": frame.language,
            "datePublished": sheet.edition.published,
            "dateModified": sheet.modified,
            "author": {"@type": "Organization", "name": frame.name},
            "editor": {"@type": "Person", "name": sheet.edition.signer},
            "citation": [_work(*work) for work in works],
        }
        trail = [Link(frame.name, "/"), *sheet.trail, sheet.link]
        breadcrumbs = {
            "@type": "BreadcrumbList",
            "itemListElement": [
                {"@type": "ListItem", "position": n, "name": to.title, "item": frame.url + to.href}
                for n, to in enumerate(trail, 1)
            ],
        }
        graph = encode({"@context": "https://schema.org", "@graph": [article, breadcrumbs]})
        return Markup(graph.replace(b"<", rb"\u003c").decode())


def _work(title: str, publisher: str, url: str) -> dict[str, object]:
    work: dict[str, object] = {"@type": "CreativeWork", "name": title}
    if publisher:
        work["publisher"] = {"@type": "Organization", "name": publisher}
    if url:
        work["url"] = url
    return work


def _contents(headings: list[Heading]) -> list[tuple[str, Heading]]:
    return [(href("", heading.anchor), heading) for heading in headings if heading.rank <= 3]


def _words(parts: list[Rendered]) -> str:
    text = text_of(
        " ".join(part.body for part in parts).replace("><", "> <").replace("<sup", " <s")
    )
    return " ".join(dict.fromkeys(_WORD.findall(text.lower())))
