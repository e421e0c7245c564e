"""What only the old site itself can say: the ids that it serves, its files, its other addresses."""

import logging
from difflib import SequenceMatcher
from urllib.parse import urljoin

from lxml.html import tostring

from estate.adopt.old_site import OldPage, OldSite, address_of, parse
from estate.adopt.served import Heading, headings, letters, read_served, read_sitemaps
from estate.adopt.tidying import HEADINGS
from estate.domain.addresses import address_file, href
from estate.domain.adoption import Remark
from estate.domain.errors import EstateError
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.connection import Answer
from estate.redirects.probe import probe
from estate.redirects.replies import REDIRECTS, forwards_to
from estate.redirects.table import split_url

log = logging.getLogger(__name__)


def harvest(site: OldSite, url: str) -> None:
    """Correct and complete a site by what `url` answers. No other host is asked."""
    log.info(f"reading {len(site.pages):,} pages at {url}")
    pages = [page for page in site.pages if "?" not in page.address]
    requests = (href(address) for page in pages for address in (page.address, *page.parts))
    served = probe(url, requests, lambda request, answer: read_served(_sound(url, request, answer)))
    for page in pages:
        first, *rest = (served[href(address)] for address in (page.address, *page.parts))
        if first.status == 200:
            site.language = site.language or first.language
            _take_ids(page, [heading for part in (first, *rest) for heading in part.headings])
        else:
            detail = f"the old site answers {first}"
            site.remarks.append(Remark(page.address, "not served", detail))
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


def _sound(url: str, request: str, answer: Answer) -> Answer:
    """To go on without an answer would be to guess at what is served."""
    if not answer.status or answer.status in (429, 502, 503, 504):
        why = answer.error or f"it answers {answer.status}"
        host = split_url(url)[0]
        raise EstateError(f"{host}{request} could not be read: {why}. Nothing was imported.")
    return answer


def _take_ids(page: OldPage, served: list[Heading]) -> None:
    """Pair the page's headings with the served ones, among which are the theme's."""
    root = parse(page.html)
    elements, own = list(root.iter(*HEADINGS)), headings(root)
    wanted = [letters(page.title), *(heading.words for heading in own)]
    matcher = SequenceMatcher(None, wanted, [each.words for each in served], autojunk=False)
    pairs = {
        a + n: served[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    if title := pairs.pop(0, None):
        page.opening_anchors = tuple(title.ids)
    for place, theirs in pairs.items():
        element, mine = elements[place - 1], own[place - 1].ids
        if theirs.ids and element.get("id") not in theirs.ids:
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
    elif sent := _sends_to(answer):
        location = urljoin(href(address), sent)
        host, rest = split_url(location)
        there = rest if host == split_url(url)[0] else location
        if answer.headers.get(b"x-redirect-by") != b"WordPress":
            site.add_rule(
                url, 0, Rule(href(address), there, 301 if answer.status == 200 else answer.status)
            )
        elif address not in site.stand_ins:
            # It may be a former slug, or a guess that leads to the wrong page.
            site.others[address], site.stand_ins[address] = "redirect", address_of(there)
            detail = f"WordPress itself sends it to {there}; if that is right, give it a rule"
            site.remarks.append(Remark(address, "redirect", detail))
    elif answer.status == 200 and kind in (None, "file") and _is_file(address, answer):
        site.files[address] = answer.body
    else:
        site.others.setdefault(address, "other")


def _sends_to(answer: Answer) -> str:
    if answer.status == 200:
        return forwards_to(answer.body)
    return answer.location if answer.status in REDIRECTS else ""


def _is_file(address: Address, answer: Answer) -> bool:
    return not address.endswith("/") and "html" not in answer.header(b"content-type")
