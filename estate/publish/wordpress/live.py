"""Live checks of a WordPress site, whose theme decides the bytes of each page."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from estate.domain.releases import Marker, Observed, Page
from estate.domain.topics import Address
from estate.domain.values import Digest, short
from estate.publish.live import Expected, LiveSite, anchor_faults
from estate.publish.wordpress.content import STAMP
from estate.publish.wordpress.host import WordPress
from estate.redirects.page_facts import PageFacts


@dataclass(frozen=True)
class LiveWordPress(LiveSite):
    host: WordPress

    def marker(self) -> Marker | None:
        return self.host.marker()

    def listed(self) -> set[Address]:
        return set(self.host.posts.published())

    def check(
        self, marker: Marker, expected: Expected, addresses: Iterable[Address]
    ) -> list[Observed]:
        return self.settled(expected, addresses)

    def observe(self, expected: Expected, addresses: Iterable[Address]) -> list[Observed]:
        return list(map(self._against_stored, super().observe(expected, addresses)))

    def fails(self, seen: Observed) -> bool:
        """An edit that a release leaves alone is recorded as a fault, and holds nothing up."""
        edited = seen.status == 200 and self.host.holdings.is_edited(seen.topic or "")
        return bool(seen.fault) and not edited

    def _against_stored(self, seen: Observed) -> Observed:
        topic, holdings = seen.topic or "", self.host.holdings
        if seen.status != 200 or not holdings.post(topic) or holdings.is_as_written(topic):
            return seen
        fault = f"changed: edited in WordPress; see `estate wordpress pull {topic}`"
        return replace(seen, digest=None, revision=None, fault=fault)

    def _page_fault(self, page: Page, body: bytes, digest: Digest) -> str:
        faults = anchor_faults(page, PageFacts(body)) if page.anchors else []
        if page.digest and short(page.digest) not in STAMP.findall(body.decode(errors="replace")):
            faults.insert(0, "it shows another text, perhaps from a cache")
        return f"changed: {'; '.join(faults)}" if faults else ""
