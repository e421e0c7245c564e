"""Where each link and image of an old page leads, and what its revision says instead."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from estate.adopt.old_site import OldPage, OldSite, address_of
from estate.domain.addresses import address_file, href
from estate.domain.adoption import Remark, RemarkKind
from estate.domain.errors import suggest
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.rules import other_spelling

_SCHEMES = ("", "http", "https", "mailto", "tel")
_INDEXES = ("index.md", "README.md", "_index.md")


class Place(NamedTuple):
    """A page of the new site."""

    topic: str
    anchors: Collection[str]


class Places(NamedTuple):
    pages: Mapping[str, Place]
    """By `address_file`."""
    files: Collection[Address]
    rules: Mapping[Address, Rule]


class Destinations:
    """For one page. A link that led nowhere keeps its words, and is remarked on."""

    def __init__(self, site: OldSite, places: Places, page: OldPage) -> None:
        self.site, self.places, self.page = site, places, page
        self.remarks: list[Remark] = []

    def link(self, written: str) -> str:
        try:
            scheme, inner = urlsplit(written).scheme, self.site.own(written)
        except ValueError:
            return self._remark("broken link", f"{written} is not a web address")
        if scheme not in _SCHEMES:
            return self._remark("not carried over", f"the link to {written} became text")
        if inner is None:
            return written if scheme else f"https:{written}"
        path, _, anchor = inner.partition("#")
        for address in self._meanings(path):
            if destination := self._reach(address, unquote(anchor), written):
                return destination
        for address in self._meanings(path):
            if self.site.others.get(address) == "file":
                self._remark("missing file", f"{written} belongs at site/static{address}")
                return href(address, unquote(anchor))
            if address in self.site.others:
                return self._remark("not carried over", f"the link to {written} became text")
        return self._remark("broken link", f"{written} leads to no page")

    def image(self, written: str) -> str:
        """A missing image keeps its place, for when the file is put there."""
        try:
            inner = self.site.own(written)
        except ValueError:
            inner = None
        if inner is None:
            self._remark("not carried over", f"the image {written[:200]} is not the site's own")
            return written if written.startswith("http") else ""
        meanings = list(self._meanings(inner.partition("#")[0].partition("?")[0]))
        address = next((each for each in meanings if each in self.places.files), None)
        if address is None:
            address = meanings[-1]
            self._remark("missing file", f"{written} belongs at site/static{address}")
        return f"../static{quote(address)}"

    def _meanings(self, path: str) -> Iterator[Address]:
        """As the name of a source file, which Markdown allows, and as a browser would take it."""
        site, name = self.site, unquote(path.partition("?")[0])
        file = posixpath.join(posixpath.dirname(f"/{self.page.origin}"), name)
        file = posixpath.normpath(file).lstrip("/")
        if name:
            names = (file, *(posixpath.join(file, index) for index in _INDEXES), f"{file}.md")
            yield from (site.origins[each] for each in names if each in site.origins)
        served = address_of(urljoin(href(self.page.address), path))
        yield site.stand_ins.get(served, served).partition("?")[0]
        if name and site.origins and not name.startswith("/"):
            yield f"{site.base}/{file}"

    def _reach(self, address: Address, anchor: str, written: str) -> str:
        pages, files, rules = self.places
        if address_file(address) not in pages and (
            rule := rules.get(address) or rules.get(other_spelling(address))
        ):
            if not rule.location.startswith("/"):
                return rule.location
            path, _, fixed = rule.location.partition("#")
            address, anchor = unquote(path.partition("?")[0]), unquote(fixed) or anchor
        if (place := pages.get(address_file(address))) is None:
            spellings = (address, f"/{address_file(address)}")
            return href(address, anchor) if any(each in files for each in spellings) else ""
        if anchor and anchor not in place.anchors:
            if anchor.lower() != "top":
                hint = suggest(anchor, place.anchors)
                self._remark("broken anchor", f"{written} names no anchor of its page{hint}")
            anchor = ""
        own = anchor and address == self.page.address
        return href("", anchor) if own else f"topic:{place.topic}{href('', anchor)}"

    def _remark(self, kind: RemarkKind, detail: str) -> str:
        self.remarks.append(Remark(self.page.address, kind, detail))
        return ""
