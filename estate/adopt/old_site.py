"""An existing site, whatever made it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote, urljoin, urlsplit

from lxml.etree import ElementDefaultClassLookup
from lxml.html import HtmlComment, HtmlElement, HTMLParser, document_fromstring

from estate.domain.addresses import href
from estate.domain.adoption import Kind, Remark
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.redirects.layouts import Written
from estate.redirects.table import Row, split_url, understand

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FRAME = re.compile(r"</?(?:html|body)\b[^>]*>", re.IGNORECASE)
_PARSER = HTMLParser(huge_tree=True)
# The usual lookup calls into Python for every element.
_PARSER.set_element_class_lookup(ElementDefaultClassLookup(HtmlElement, HtmlComment))


@dataclass
class OldPage:
    address: Address
    origin: str
    """Its source file, or whatever else messages can call it by."""
    title: str
    description: str
    html: str
    """Its content without the title, with the ids that it is served with."""
    opening_anchors: tuple[str, ...] = ()
    """The ids of its title."""
    group: str = "Pages"
    """Its cluster, unless its address puts it in a folder."""
    parts: tuple[Address, ...] = ()
    """Where it goes on, if it is served in several parts."""
    fingerprint: Digest = ""
    """Of the text that WordPress stores for it, if that was seen."""


@dataclass
class OldSite:
    source: str
    """What the plan calls it."""
    url: str = ""
    name: str = ""
    language: str = ""
    is_wordpress: bool = False
    pages: list[OldPage] = field(default_factory=list)
    files: dict[Address, bytes] = field(default_factory=dict)
    redirects: list[Row] = field(default_factory=list)
    """Where two are for one address, the later one holds."""
    others: dict[Address, Kind] = field(default_factory=dict)
    """Every other address that it serves."""
    stand_ins: dict[Address, Address] = field(default_factory=dict)
    """For a short link or an attachment's page, the page or file that it stands for."""
    origins: dict[str, Address] = field(default_factory=dict)
    """Where each source file is served, since links in Markdown may name the file."""
    remarks: list[Remark] = field(default_factory=list)

    @property
    def base(self) -> str:
        """The path that it is served below, without a final slash."""
        return address_of(self.url).rstrip("/")

    def add_feed(self, address: Address) -> None:
        """The feed of the whole site, whose subscribers can be sent to the new one."""
        self.others[address], self.stand_ins[address] = "feed", "/feed.xml"

    def add_sitemap(self, address: Address) -> None:
        self.others[address], self.stand_ins[address] = "sitemap", "/sitemap.xml"

    def lose(self, address: Address, *details: str) -> None:
        self.remarks += [Remark(address, "not carried over", each) for each in details]

    def redirect(self, source: Address, target: Address, origin: str) -> None:
        """`target` is an address with any anchor, or a URL."""
        path, _, anchor = target.partition("#")
        own = self.own(target)
        location = href(path, anchor) if target.startswith("/") else own or target
        self.redirects.append(Row(origin, 1, source, target, Rule(source, location)))

    def add_rule(self, origin: str, line: int, rule: Rule, unfit: str = "") -> None:
        """One that is spelled as a table would spell it."""
        written = Written(line, rule.source, rule.location, rule.status, unfit=unfit)
        try:
            read, unfit = understand(written, [split_url(self.url)[0]], slashless=False)
        except ValueError as error:
            read, unfit = rule, str(error)
        self.redirects.append(Row(origin, line, rule.source, rule.location, read, unfit=unfit))

    def linked(self) -> set[Address]:
        """The addresses within the site that its pages link to or show."""
        found = set()
        for page in self.pages:
            for link in parse(page.html).xpath("//a/@href | //@src | //img/@data-src"):
                with suppress(ValueError):
                    if inner := self.own(link.strip()):
                        found.add(address_of(urljoin(href(page.address), inner)).partition("?")[0])
        return found

    def own(self, link: str) -> str | None:
        """A link within the site, without any host. None for one that leaves it."""
        parts = urlsplit(link)
        if parts.scheme not in ("", "http", "https"):
            return None
        if not parts.netloc:
            return link
        (host, rest), (home, base) = split_url(link), split_url(self.url)
        return rest if host == home and f"{rest}/".startswith(f"{base.rstrip('/')}/") else None


def parse(html: str) -> HtmlElement:
    """Any piece of a page, within one element."""
    inner = _FRAME.sub("", NOT_XML.sub("", html))
    root = document_fromstring(f"<body>{inner}", _PARSER).body
    assert root is not None
    root.tag = "div"
    return root


def text_of(html: str) -> str:
    return " ".join(parse(html).text_content().split())


def address_of(url: str) -> Address:
    """With its query, which only a short link has."""
    parts = urlsplit(url)
    return (unquote(parts.path) or "/") + (f"?{parts.query}" if parts.query else "")
