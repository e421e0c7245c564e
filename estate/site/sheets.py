"""What a build is to write. A sheet holds all that its file depends on, besides the theme."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from estate.domain.addresses import address_file
from estate.domain.releases import Edition
from estate.domain.topics import Address, Target
from estate.domain.values import Digest
from estate.site.navigation import Link, Navigation


class Article(Struct, frozen=True, gc=False, array_like=True):
    address: Address
    file: str
    topic: str
    link: Link
    edition: Edition
    modified: date
    modules: list[Edition]
    trail: list[Link]
    related: list[Link]
    former_anchors: dict[str, Target]

    @property
    def editions(self) -> list[Edition]:
        return [self.edition, *self.modules]


class Listing(Struct, frozen=True):
    """Any other file that a template makes."""

    address: Address
    file: str
    template: str
    context: dict[str, object]
    indexed: bool = False
    """Search engines are asked to list it, so it has a canonical link."""
    anchors: tuple[str, ...] = ()


class Stored(Struct, frozen=True):
    """A static file or an image, from the ledger."""

    address: Address
    file: str
    digest: Digest


class Generated(Struct, frozen=True):
    address: Address
    file: str
    data: bytes


Sheet = Article | Listing | Stored | Generated


def articles(navigation: Navigation) -> Iterator[Article]:
    site = navigation.site
    for topic in sorted(navigation.links):
        address, label = site.addresses[topic], navigation.labels.get(topic)
        aliases = dict.fromkeys(site.aliases.get(topic, ()), Target(topic))
        yield Article(
            address,
            address_file(address),
            topic,
            navigation.links[topic],
            site.editions[topic],
            navigation.modified(topic),
            [site.editions[name] for name in navigation.modules(topic)],
            navigation.trail(topic) if address != "/" else [],
            navigation.related(topic),
            aliases | label.former_anchors if label else aliases,
        )
