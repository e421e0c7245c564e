"""What only the old site itself can say: the ids that it serves, its files, its other addresses."""

import logging
import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from html import unescape
from typing import NamedTuple
from urllib.parse import urljoin

from lxml.html import HtmlElement, tostring

from estate.adopt.old_site import OldPage, OldSite, address_of, parse
from estate.adopt.tidying import HEADINGS
from estate.domain.addresses import address_file, href
from estate.domain.adoption import Remark
from estate.domain.errors import EstateError
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.files.text import decode
from estate.redirects.connection import Answer
from estate.redirects.probe import fetch, probe
from estate.redirects.replies import REDIRECTS
from estate.redirects.table import split_url

log = logging.getLogger(__name__)

_MOST_SITEMAPS = 1000


class Heading(NamedTuple):
    words: str
    """Only its letters and digits, since themes add a ¶ and WordPress curls quotes."""
    ids: list[str]


def headings(root: HtmlElement) -> list[Heading]:
    return [
        Heading(_letters(each.text_content()), list(map(str, each.xpath(".//@id | .//a/@name"))))
        for each in root.iter(*HEADINGS)
    ]


def request_for(address: Address) -> str:
    path, mark, query = address.partition("?")
    return href(path) + mark + query


def harvest(site: OldSite, url: str) -> None:
    """Correct and complete a site by what `url` answers. No other host is asked."""
    log.info(f"reading {len(site.pages):,} pages at {url}")
    pages = {href(page.address): page for page in site.pages if "?" not in page.address}
    probe(
        url,
        pages,
        lambda request, answer: _read_page(site, pages[request], _sound(url, request, answer)),
    )
    sitemaps, listed = read_sitemaps(url, site.base)
    for address in sitemaps:
        site.add_sitemap(address)
    known = {address_file(page.address) for page in site.pages}
    stated = {row.rule.source for row in site.redirects}
    asked = {
        href(address): address
        for address in sorted({*site.others, *listed, *site.linked()} - stated - site.files.keys())
        if "?" not in address and address_file(address) not in known
    }
    log.info(f"asking for {len(asked):,} other addresses")
    answers = probe(url, asked, lambda request, answer: _sound(url, request, answer))
    for request, address in asked.items():
        _note(site, url, address, answers[request])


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
                listed.update(locations) if root[1] == "urlset" else todo.extend(locations)
    return found, listed


def _addresses(urls: Iterable[str]) -> list[Address]:
    paths = (split_url(unescape(url.strip()))[1] for url in urls)
    return [address_of(path) for path in paths if re.match("/(?!/)", path)]


def _sound(url: str, request: str, answer: Answer) -> Answer:
    """To go on without an answer would be to guess at what is served."""
    if not answer.status or answer.status in (429, 502, 503, 504):
        why = answer.error or f"it answers {answer.status}"
        host = split_url(url)[0]
        raise EstateError(f"{host}{request} could not be read: {why}. Nothing was imported.")
    return answer


def _read_page(site: OldSite, page: OldPage, answer: Answer) -> None:
    if answer.status != 200:
        detail = f"the old site answers {answer.status} {answer.location}".strip()
        site.remarks.append(Remark(page.address, "not served", detail))
        return
    text = decode(answer.body)
    if not site.language and (found := re.search(r'<html[^>]* lang="([\w-]+)"', text)):
        site.language = found[1]
    served = parse(text)
    _take_ids(page, headings(served), set(served.xpath("//@id | //a/@name")))


def _take_ids(page: OldPage, served: list[Heading], ids: Collection[str]) -> None:
    """Pair the page's headings with the served ones, among which are the theme's."""
    root = parse(page.html)
    elements, own = list(root.iter(*HEADINGS)), headings(root)
    wanted = [_letters(page.title), *(heading.words for heading in own)]
    matcher = SequenceMatcher(None, wanted, [each.words for each in served], autojunk=False)
    pairs = {
        a + n: served[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    if title := pairs.pop(0, None):
        page.opening_anchors = tuple(title.ids)
    for place, theirs in pairs.items():
        element, mine = elements[place - 1], own[place - 1].ids
        if element.get("id") not in theirs.ids and (theirs.ids or element.get("id") not in ids):
            element.attrib.pop("id", None)
        for name in (name for name in theirs.ids if name not in mine):
            if "id" in element.attrib:
                element.append(element.makeelement("span", {"id": name}))
            else:
                element.set("id", name)
    page.html = tostring(root, encoding="unicode")


def _note(site: OldSite, url: str, address: Address, answer: Answer) -> None:
    kind = site.others.get(address)
    if answer.status == 404:
        site.others.pop(address, None)
        site.stand_ins.pop(address, None)
    elif answer.status == 410:
        site.add_rule(url, 0, Rule(href(address), "", 410))
    elif answer.status in REDIRECTS and answer.headers.get(b"x-redirect-by") != b"WordPress":
        location = urljoin(href(address), answer.location)
        host, rest = split_url(location)
        there = rest if host == split_url(url)[0] else location
        site.add_rule(url, 0, Rule(href(address), there, answer.status))
    elif answer.status == 200 and kind in (None, "file") and _is_file(address, answer):
        site.files[address] = answer.body
    else:
        site.others.setdefault(address, "redirect" if answer.status in REDIRECTS else "other")


def _is_file(address: Address, answer: Answer) -> bool:
    return not address.endswith("/") and "html" not in answer.header(b"content-type")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
