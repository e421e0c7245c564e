"""The pages that are not articles: home, map, hubs, search and notices."""

from collections.abc import Iterator
from itertools import pairwise

from estate.domain.addresses import address_file, href
from estate.domain.releases import Frame
from estate.domain.topics import Address
from estate.site.navigation import MAP_ADDRESS, Group, Link, Navigation
from estate.site.picture import draw
from estate.site.sheets import Listing

_HUB_PAGE = 200
_HOME_CLUSTERS = 24
_FIRST_TOPICS = 6


def listings(navigation: Navigation, frame: Frame) -> Iterator[Listing]:
    site = navigation.site
    clusters = [
        (group.link, [navigation.links[topic] for topic, _ in group.topics])
        for group in navigation.groups.values()
        if group.topics
    ]
    overview: dict[str, object] = {
        "topics": sum(len(topics) for _, topics in clusters),
        "picture": draw(frame.entity, clusters),
    }
    cards = [(link, topics[:_FIRST_TOPICS], len(topics)) for link, topics in clusters]
    yield _page(MAP_ADDRESS, "map.html", {**overview, "clusters": cards})
    if not {"/", "/index.html"} & {*site.addresses.values(), *site.redirects}:
        home = {"clusters": cards[:_HOME_CLUSTERS], "more": len(cards[_HOME_CLUSTERS:])}
        yield _page("/", "home.html", overview | home, indexed=True)
    for hub, group in navigation.groups.items():
        yield from _hub(hub, group, navigation)
    for name, address in site.addresses.items():
        if name not in navigation.links and name not in navigation.groups:
            anchors = site.aliases.get(name, ())
            yield Listing(address, address_file(address), "withdrawn.html", {}, anchors=anchors)
    yield _page("/_estate/search/", "search.html", {})
    yield _page("/404.html", "404.html", {})


def _hub(hub: str, group: Group, navigation: Navigation) -> Iterator[Listing]:
    starts = range(0, len(group.topics) or 1, _HUB_PAGE)
    further = f"{MAP_ADDRESS}{hub.removeprefix('hub:')}/"
    addresses = [group.address, *(f"{further}{n}/" for n in range(2, len(starts) + 1))]
    pages = [Link(str(n), href(address)) for n, address in enumerate(addresses, 1)]
    bounds = pairwise([*starts, len(group.topics)])
    for number, (address, (start, end)) in enumerate(zip(addresses, bounds, strict=True), 1):
        context = {
            "cluster": group.link,
            "total": len(group.topics),
            "topics": [(navigation.links[name], depth) for name, depth in group.topics[start:end]],
            "pages": pages,
            "number": number,
        }
        own = bool(group.topics) and address == navigation.site.addresses.get(hub)
        yield _page(address, "hub.html", context, indexed=own)


def _page(
    address: Address, template: str, context: dict[str, object], *, indexed: bool = False
) -> Listing:
    return Listing(address, address_file(address), template, context, indexed)
