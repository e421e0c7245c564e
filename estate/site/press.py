"""A sheet as the bytes of its file."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from html import unescape
from typing import NamedTuple

import msgspec

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.errors import EstateError
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.site import search
from estate.site.anchors import keep_former_anchors
from estate.site.article import (
    Heading,
    Rendered,
    Renderer,
    without_markup,
)
from estate.site.sheets import Article, Generated, Listing, Sheet, Stored
from estate.site.structured_data import structured_data
from estate.site.templates import Templates

_MARK = re.compile(r'<span id="([^"]*)"></span>')
_REVISION = msgspec.json.Decoder(Revision)


class Proof(NamedTuple):
    """A file's bytes, and what the rest of the build must know of them."""

    data: bytes
    canonical: str = ""
    anchors: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    search_entry: bytes = b""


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
        parts = [
            renderer.render(_REVISION.decode(self.read(e.revision)), e.signer, module=place > 0)
            for place, e in enumerate(sheet.editions)
        ]
        if renderer.unknown_markers:
            raise EstateError(
                f"{sheet.topic}: [^{renderer.unknown_markers[0]}] cites nothing; "
                "correct the article and run `estate run`"
            )
        headings = [heading for part in parts for heading in part.headings]
        anchors = dict.fromkeys(heading.anchor for heading in headings)
        anchors |= dict.fromkeys(unescape(name) for p in parts for name in _MARK.findall(p.body))
        moved = keep_former_anchors(sheet, parts, renderer)
        canonical = self._canonical(sheet.link.href)
        context = {
            "page": sheet,
            "article": parts[0],
            "modules": list(zip(parts[1:], sheet.modules, strict=True)),
            "contents": _contents(parts),
            "moved": moved,
            "sources": renderer.notes.sources,
            "signers": renderer.notes.signers,
            "canonical": canonical,
            "structured_data": structured_data(sheet, renderer.notes.sources, self.templates.frame),
        }
        return Proof(
            self.templates.render("article.html", context),
            canonical,
            tuple(anchors | dict.fromkeys(sorted(sheet.former_anchors))),
            tuple(renderer.links.items()),
            search.entry(sheet, parts, full_text=self.full_text),
        )


def _contents(parts: list[Rendered]) -> list[tuple[int, str, str]]:
    """The rank, link and words of each entry."""
    headings = list(parts[0].headings)
    for number, module in enumerate(parts[1:], 1):
        headings += [Heading(2, f"estate-module-{number}", without_markup(module.title))]
        headings += module.headings
    return [(h.rank, _fragment(h.anchor), h.text) for h in headings if h.rank <= 3]


@lru_cache(maxsize=1024)
def _fragment(anchor: str) -> str:
    return href("", anchor)
