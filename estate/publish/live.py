"""Comparing what a site answers over HTTP with what a release says it should."""

import html
import logging
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from urllib.parse import unquote
from uuid import uuid4

from msgspec.structs import replace

from estate.domain.addresses import href
from estate.domain.errors import EstateError
from estate.domain.releases import RELEASE_ADDRESS, Build, Marker, Observed, Page, Site
from estate.domain.topics import Address
from estate.domain.values import Digest, digest_bytes
from estate.publish.delivery import read_marker
from estate.redirects.connection import Answer
from estate.redirects.page_facts import PageFacts
from estate.redirects.probe import Pace, fetch, probe
from estate.redirects.rules import other_spelling, same_place

log = logging.getLogger(__name__)

NEVER_SERVED = ("/_redirects", "/_headers", "/.htaccess")
"""Files that a host reads and keeps to itself."""
_SITEMAP = re.compile(r"/sitemap[^/]*\.xml")


class Expected:
    """What each address of a release should be seen to answer."""

    def __init__(self, release: Digest, site: Site, build: Build, local: bool) -> None:
        self.release, self.local = release, local
        self.pages = {p.address: p for p in build.pages if p.address not in NEVER_SERVED}
        topics = {address: topic for topic, address in site.addresses.items()}
        self.answers = {
            r.source: Observed(r.source, release, r.status, local=local, location=r.location)
            for r in build.rules
        }
        for address, page in self.pages.items():
            topic = topics.get(address)
            edition = site.editions.get(topic or "")
            revision = edition.revision if edition else None
            self.answers[address] = Observed(
                address, release, 200, page.digest, "", topic, revision, local, page.forwards_to
            )

    def unseen(self, seen: Mapping[Address, Observed]) -> list[Address]:
        """The addresses whose last sighting this release would make untrue, or that have none."""
        differing = [a for a, wanted in self.answers.items() if is_news(wanted, seen)]
        return differing + [
            address
            for address, last in seen.items()
            if address not in self.answers and (last.status != 404 or last.fault)
        ]


def is_news(sighting: Observed, seen: Mapping[Address, Observed]) -> bool:
    last = seen.get(sighting.address)
    return last is None or replace(last, release=sighting.release) != sighting


@dataclass(frozen=True)
class LiveSite:
    origin: str
    local: bool
    pace: Pace
    patience: float
    """How many seconds caches are allowed."""

    def marker(self) -> Marker | None:
        """Which release is live, if any is. The query gets past caches."""
        answer = fetch(self.origin, f"{RELEASE_ADDRESS}?{uuid4().hex}")
        elsewhere = RELEASE_ADDRESS in answer.location
        if answer.status in (0, 401, 429) or answer.status >= 500 or elsewhere:
            raise EstateError(
                f"cannot tell which release is live: {self.shown}{RELEASE_ADDRESS} gives "
                f"{_describe(answer)}. Check the server, and `url` in the settings."
            )
        return _marker_in(answer)

    def listed(self) -> set[Address]:
        """The pages in the site's sitemap, or in the sitemaps that it lists."""

        def paths(_: str, answer: Answer) -> list[str]:
            found = re.findall(
                r"<loc>(?:\w+://[^/<]*)?(/[^<]*)", answer.body.decode(errors="replace")
            )
            return [html.unescape(path) for path in found]

        listed = probe(self.origin, ["/sitemap.xml"], paths, self.pace)["/sitemap.xml"]
        parts = probe(self.origin, filter(_SITEMAP.fullmatch, listed), paths, self.pace)
        return {unquote(path) for path in chain(listed, *parts.values()) if path not in parts}

    @property
    def shown(self) -> str:
        """The origin without any password."""
        scheme, _, rest = self.origin.partition("://")
        return f"{scheme}://{rest.rpartition('@')[2]}"

    def check(
        self, marker: Marker, expected: Expected, addresses: Iterable[Address]
    ) -> list[Observed]:
        """The addresses' answers once caches have had their time, or else the marker's fault."""

        def ask() -> Answer:
            return fetch(self.origin, RELEASE_ADDRESS)

        answer = self._patiently(ask, lambda answer: _marker_in(answer) == marker)
        if (found := _marker_in(answer)) != marker:
            fault = "names another release" if found else f"missing: {_describe(answer)}"
            return [Observed(RELEASE_ADDRESS, marker.release, answer.status, fault=fault)]
        return self.settled(expected, addresses)

    def fails(self, seen: Observed) -> bool:
        """Whether a release cannot stand with this answer."""
        return bool(seen.fault)

    def settled(self, expected: Expected, addresses: Iterable[Address]) -> list[Observed]:
        """Like `observe`, but an address with a fault is asked again while caches have time."""
        seen: dict[Address, Observed] = {}
        wanted = list(addresses)

        def look_again() -> list[Address]:
            seen.update((each.address, each) for each in self.observe(expected, wanted))
            wanted[:] = [address for address in wanted if self.fails(seen[address])]
            return wanted

        self._patiently(look_again, lambda faulty: not faulty)
        return list(seen.values())

    def observe(self, expected: Expected, addresses: Iterable[Address]) -> list[Observed]:
        """What each address answers now. One outside the release can have no fault."""
        asked = {href(address): address for address in addresses}
        seen = self._ask(expected, asked)
        # Some hosts send a page's address on to the spelling that they prefer.
        respelled = {
            href(spelling): address
            for address, first in seen.items()
            if first.status in (301, 308) and address in expected.pages
            for spelling in _spellings(address)
            if same_place(self.origin, first.location, href(spelling))
        }
        return list((seen | self._ask(expected, respelled)).values())

    def _ask(self, expected: Expected, asked: Mapping[str, Address]) -> dict[Address, Observed]:
        def compare(target: str, answer: Answer) -> Observed:
            return self._compare(expected, asked[target], answer)

        return {s.address: s for s in probe(self.origin, asked, compare, self.pace).values()}

    def _compare(self, expected: Expected, address: Address, answer: Answer) -> Observed:
        digest = digest_bytes(answer.body) if answer.status == 200 else None
        wanted = expected.answers.get(address)
        seen = Observed(
            address,
            expected.release,
            answer.status,
            digest,
            local=self.local,
            location=answer.location,
        )
        if wanted is None:
            return seen
        if page := expected.pages.get(address):
            fault = (
                self._page_fault(page, answer.body, digest)
                if digest
                else f"missing: {_describe(answer)}"
            )
        elif answer.headers.get(b"x-redirect-by") == b"WordPress":
            fault = f"wrong redirect: WordPress guesses {answer.location}, and no rule answers"
        elif answer.status == wanted.status and same_place(
            self.origin, answer.location, wanted.location
        ):
            fault = ""
        else:
            rule = f"{wanted.status} {wanted.location}".strip()
            fault = f"wrong redirect: {_describe(answer)} instead of {rule}"
        if answer.status == 0:
            fault = f"unreachable: {answer.error}"
        return replace(seen, fault=fault, topic=wanted.topic) if fault else wanted

    def _page_fault(self, page: Page, body: bytes, digest: Digest) -> str:
        if digest == page.digest:
            return ""
        faults = ["changed: the content differs from the release"]
        if page.canonical or page.anchors:
            facts = PageFacts(body)
            if facts.canonical != page.canonical:
                faults.append(f"the canonical link is {facts.canonical or 'gone'}")
            faults += anchor_faults(page, facts)
        return "; ".join(faults)

    def _patiently[T](self, attempt: Callable[[], T], good: Callable[[T], bool]) -> T:
        deadline, pause = time.monotonic() + self.patience, 0.05
        while not good(result := attempt()) and (left := deadline - time.monotonic()) > 0:
            if pause > 1:
                log.info(f"allowing caches another {left:.0f} s")
            time.sleep(min(pause, left))
            pause = min(pause * 2, 10)
        return result


def _marker_in(answer: Answer) -> Marker | None:
    return read_marker(answer.body) if answer.status == 200 else None


def _spellings(address: Address) -> set[Address]:
    bare = address.removesuffix("index.html").removesuffix(".html")
    return {other_spelling(address), bare} - {address, ""}


def anchor_faults(page: Page, facts: PageFacts) -> list[str]:
    lost = [f"#{anchor}" for anchor in page.anchors if anchor not in facts.anchors]
    return [f"it lacks {', '.join(lost)}"] if lost else []


def _describe(answer: Answer) -> str:
    return answer.error or f"{answer.status} {answer.location}".strip()
