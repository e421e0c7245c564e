"""Giving each old page a topic, a cluster and a parent. Its address is already decided."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from estate.adopt.old_site import OldPage
from estate.domain.addresses import address_file, case_blind, slug
from estate.domain.topics import Address, Cluster, TopicalMap
from estate.topical_map.edit import name_cluster

_ID_CHARACTERS = 48


class Classified(NamedTuple):
    topic: str
    cluster: Cluster
    parent: str


def classify(
    pages: Sequence[OldPage], base: str, existing: TopicalMap, adopted: Mapping[Address, str]
) -> dict[Address, Classified]:
    """A page that was `adopted` before, or whose address the map has, keeps that topic."""
    topics = existing.topics.values()
    known = {address_file(a): topic.id for topic in topics for a in topic.former_addresses}
    known |= {address_file(topic.address): topic.id for topic in topics if topic.address}
    paths = {page.address: _path(page.address, base) for page in pages}
    ids = {a: name for a in paths if (name := adopted.get(a) or known.get(address_file(a)))}
    taken = {*existing.topics, *adopted.values()}
    ids |= _new_ids({a: path for a, path in paths.items() if a not in ids}, taken)
    at = {paths[page.address]: page for page in pages}
    folders = {path[0] for path in paths.values() if len(path) > 1 and not path[0].isdecimal()}
    clusters = {case_blind(name): cluster for name, cluster in existing.clusters.items()}
    classified = {}
    for page in pages:
        path = paths[page.address]
        wanted = Cluster(slug(page.group), page.group)
        if path and path[0] in folders and slug(path[0]):
            title = at[path[:1]].title if path[:1] in at else name_cluster(path[0]).title
            wanted = Cluster(slug(path[0]), title)
        if topic := existing.topics.get(ids[page.address]):
            wanted = existing.clusters[topic.cluster]
        above = (path[:depth] for depth in range(len(path) - 1, 0, -1))
        parent = next((ids[at[each].address] for each in above if each in at), "")
        cluster = clusters.setdefault(case_blind(wanted.id), wanted)
        classified[page.address] = Classified(ids[page.address], cluster, parent)
    return classified


def _path(address: Address, base: str) -> tuple[str, ...]:
    bare = address.removeprefix(base).removesuffix("/index.html").removesuffix(".html")
    return tuple(filter(None, bare.split("/")))


def _new_ids(paths: Mapping[Address, tuple[str, ...]], taken: set[str]) -> dict[Address, str]:
    """The shortest ending of each address that no other has."""
    claims = Counter(name for path in paths.values() for name in set(_endings(path)))
    used, ids = set(map(case_blind, taken)), {}
    for address, path in paths.items():
        endings = list(_endings(path)) or ["page" if path else "home"]
        unshared = (name for name in endings if claims[name] <= 1)
        numbered = (f"{endings[-1]}-{number}" for number in count(2))
        names = chain(unshared, endings[-1:], numbered)
        ids[address] = next(name for name in names if case_blind(name) not in used)
        used.add(case_blind(ids[address]))
    return ids


def _endings(path: tuple[str, ...]) -> Iterator[str]:
    for start in reversed(range(len(path))):
        if name := slug(" ".join(path[start:]))[:_ID_CHARACTERS].rstrip("-"):
            yield name
