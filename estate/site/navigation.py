"""How the pages of a site stand to each other."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date

from msgspec import Struct

from estate.domain.addresses import href
from estate.domain.releases import Frame, Label, Site
from estate.domain.topics import Address
from estate.domain.values import Digest

MAP_ADDRESS = "/_estate/map/"

# A page names only its neighbours, so that a change to one page reaches few others.
_CHILDREN = 12
_SIBLINGS_EACH_SIDE = 2


class Head(Struct, frozen=True, array_like=True, gc=False):
    """What other pages need of a revision. Its texts are plain."""

    title: str
    description: str
    images: dict[str, Digest]


class Link(Struct, frozen=True, gc=False):
    title: str
    href: str
    description: str = ""
    outer: bool = False


class Group(Struct, frozen=True):
    """A cluster, and its pages in reading order, each with its depth."""

    link: Link
    address: Address
    topics: list[tuple[str, int]]


class Navigation:
    def __init__(self, site: Site, frame: Frame, heads: Mapping[Digest, Head]) -> None:
        self.site = site
        self.labels = dict(frame.labels)
        self.links: dict[str, Link] = {}
        """Every topic that has a page, in no order that a build may depend on."""
        for topic, address in site.addresses.items():
            if edition := site.editions.get(topic):
                head, label = heads[edition.revision], self.labels.get(topic)
                outer = label is not None and label.ring == "outer"
                self.links[topic] = Link(head.title, href(address), head.description, outer)

        self._parents: dict[str, str] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        self._places: dict[str, int] = {}
        for topic, label in frame.labels:
            if topic in self.links:
                parent = self._parents[topic] = self._parent(label)
                self._places[topic] = len(self._children[parent])
                self._children[parent].append(topic)

        self.groups: dict[str, Group] = {}
        """By `Cluster.hub`. A cluster with no hub of its own is listed under the map."""
        for cluster in frame.clusters:
            if cluster.hub in site.addresses or cluster.hub in self._children:
                address = site.addresses.get(cluster.hub) or f"{MAP_ADDRESS}{cluster.id}/"
                link = Link(cluster.title, href(address))
                self.groups[cluster.hub] = Group(link, address, list(self._below(cluster.hub)))

    def linkable(self) -> dict[str, Address]:
        """Where a link to each topic or hub leads. One to a merged topic follows its readers."""
        pages = {name: self.site.addresses[name] for name in self.links}
        merged = {
            each.merged: pages[each.target.topic]
            for each in self.site.redirects.values()
            if each.merged and each.target and each.target.topic in pages
        }
        return merged | pages | {hub: group.address for hub, group in self.groups.items()}

    def trail(self, topic: str) -> list[Link]:
        """From the hub down to the topic's parent. Empty for one that has left the map."""
        trail: list[Link] = []
        while topic in self._parents:
            topic = self._parents[topic]
            link = self.links.get(topic) or self.groups[topic].link
            if not trail or trail[-1].title != link.title:  # A hub may be named after its page.
                trail.append(link)
        return trail[::-1]

    def related(self, topic: str) -> list[Link]:
        if topic not in self._parents:
            return []
        parent, place = self._parents[topic], self._places[topic]
        start = max(0, place - _SIBLINGS_EACH_SIDE)
        siblings = self._children[parent][start : place + _SIBLINGS_EACH_SIDE + 1]
        near = [*self._children.get(topic, [])[:_CHILDREN], *siblings, parent]
        return [self.links[name] for name in near if name != topic and name in self.links]

    def modules(self, topic: str) -> list[str]:
        label = self.labels.get(topic)
        return [name for name in label.modules if name in self.site.editions] if label else []

    def modified(self, topic: str) -> date:
        """When the words on a topic's page last changed."""
        editions = self.site.editions
        return max([editions[name].modified for name in (topic, *self.modules(topic))])

    def _parent(self, label: Label) -> str:
        """The nearest ancestor that has a page, or else the hub."""
        parent = label.parent
        while parent and parent not in self.links:
            parent = self.labels[parent].parent
        return parent or f"hub:{label.cluster}"

    def _below(self, hub: str) -> Iterator[tuple[str, int]]:
        waiting = [(topic, 0) for topic in reversed(self._children.get(hub, []))]
        while waiting:
            topic, depth = waiting.pop()
            yield topic, depth
            waiting += [(child, depth + 1) for child in reversed(self._children.get(topic, []))]
