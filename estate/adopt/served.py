"""What a site answers, cut down to what adopting and comparing need."""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from lxml.html import HtmlElement

from estate.adopt.old_site import address_of, parse
from estate.adopt.tidying import HEADINGS, ids_in
from estate.domain.addresses import href
from estate.domain.topics import Address
from estate.domain.values import Digest, digest_bytes
from estate.files.text import decode
from estate.redirects.connection import Answer
from estate.redirects.probe import fetch, probe
from estate.redirects.replies import forwards_to
from estate.redirects.table import split_url

_MOST_SITEMAPS = 1000


class Heading(NamedTuple):
    words: str
    """Only its `letters`."""
    ids: list[str]


class Served(NamedTuple):
    status: int
    location: str = ""
    """With status 200, that of a forwarding page."""
    error: str = ""
    headings: tuple[Heading, ...] = ()
    ids: frozenset[str] = frozenset()
    language: str = ""
    file: Digest = ""
    """Of its bytes, unless it is HTML."""

    def __str__(self) -> str:
        return self.error or f"{self.status} {self.location}".strip()


def read_served(answer: Answer) -> Served:
    if answer.status != 200:
        return Served(answer.status, answer.location, answer.error)
    if "html" not in answer.header(b"content-type"):
        return Served(200, file=digest_bytes(answer.body))
    root = parse(text := decode(answer.body))
    language = re.search(r'<html[^>]* lang="([\w-]+)"', text)
    ids = frozenset(ids_in(root))
    return Served(
        200,
        forwards_to(answer.body),
        "",
        tuple(headings(root)),
        ids,
        language[1] if language else "",
    )


def headings(root: HtmlElement) -> list[Heading]:
    return [Heading(letters(each.text_content()), ids_in(each)) for each in root.iter(*HEADINGS)]


def letters(text: str) -> str:
    """Equal for a heading as written and as served: themes add a ¶, and WordPress curls quotes."""
    return "".join(filter(str.isalnum, text.casefold()))


def request_for(address: Address) -> str:
    path, mark, query = address.partition("?")
    return href(path) + mark + query


def read_sitemaps(url: str, base: str) -> tuple[list[Address], set[Address]]:
    """A site's sitemaps, and the addresses that they list."""
    robots = fetch(url, "/robots.txt")
    named = re.findall(r"(?im)^sitemap:\s*(\S+)", decode(robots.body) * (robots.status == 200))
    todo = [*_addresses(named), f"{base}/sitemap.xml", f"{base}/wp-sitemap.xml"]
    asked, found, listed = set[Address](), [], set[Address]()
    while (todo := sorted(set(todo) - asked)) and len(asked) < _MOST_SITEMAPS:
        asked.update(todo)
        answers = probe(url, map(request_for, todo), lambda _, answer: answer)
        texts = {
            a: decode(got.body) for a in todo if (got := answers[request_for(a)]).status == 200
        }
        todo = []
        for address, text in texts.items():
            if root := re.search(r"<(urlset|sitemapindex)\b", text):
                found.append(address)
                locations = _addresses(re.findall(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]]*)", text))
                (listed.update if root[1] == "urlset" else todo.extend)(locations)
    return found, listed


def _addresses(urls: Iterable[str]) -> list[Address]:
    paths = (split_url(unescape(url.strip()))[1] for url in urls)
    return [address_of(path) for path in paths if re.match("/(?!/)", path)]
