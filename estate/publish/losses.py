"""What readers can reach now, and a new release would take from them."""

from collections.abc import Iterable

from estate.domain.addresses import address_file
from estate.domain.releases import Build, Site
from estate.domain.topics import Address


def lost_addresses(live: Site, served: Build, build: Build) -> list[Address]:
    promised = {*live.addresses.values(), *live.redirects}
    return unanswered(_answered(served) & promised, build)


def unanswered(addresses: Iterable[Address], build: Build) -> list[Address]:
    """Those for which a build has neither a file nor a rule, in any spelling."""
    kept = set(map(address_file, _answered(build)))
    return sorted(address for address in addresses if address_file(address) not in kept)


def lost_anchors(live: Site, served: Build, site: Site, build: Build) -> dict[str, list[str]]:
    """By topic, since its page may be moving."""
    before = {page.address: page.anchors for page in served.pages}
    after = {page.address: page.anchors for page in build.pages}
    lost = {
        topic: sorted({*before.get(live.addresses[topic], ())} - {*after.get(address, ())})
        for topic, address in site.addresses.items()
        if topic in live.addresses
    }
    return {topic: anchors for topic, anchors in lost.items() if anchors}


def _answered(build: Build) -> set[Address]:
    return {page.address for page in build.pages} | {rule.source for rule in build.rules}
