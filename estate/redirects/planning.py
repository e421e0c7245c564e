"""The difference between the map and the site, as moves, and those in batches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from estate.domain.addresses import address_file
from estate.domain.errors import InputError
from estate.domain.moves import Move
from estate.domain.releases import Redirect, Site
from estate.domain.topics import Address, Target, TopicalMap


class Traffic(NamedTuple):
    """A month's, from search. Compares by clicks first."""

    clicks: int = 0
    searches: int = 0


class Difference(NamedTuple):
    moves: list[Move]
    waiting: list[str]
    """What the map asks for that no batch can do yet, each with what it waits for."""
    staying: list[Address]
    """Pages below a moving one that the map leaves where they are."""


def compare(
    wanted: TopicalMap,
    site: Site,
    *,
    served: Mapping[str, tuple[str, ...]],
    gone: Mapping[str, Sequence[Address]],
) -> Difference:
    """`served` has each live page's anchors, and `gone` each former page's addresses in turn."""
    comparison = _Comparison(wanted, site, served, gone)
    moves = [*comparison.moved(), *comparison.left(), *comparison.reclaimed()]
    if comparison.faults:
        raise InputError(*comparison.faults)
    return Difference(moves, comparison.waiting, _staying(moves, site))


def in_batches(
    moves: Iterable[Move], traffic: Mapping[str, Traffic], size: int
) -> Iterator[tuple[Move, ...]]:
    """Least traffic first, so that a fault is found where it costs least. Removals go singly."""
    ordered = sorted(moves, key=lambda move: (traffic.get(move.topic, Traffic()), move.old))
    others = (move for move in ordered if move.kind != "remove")
    while batch := tuple(islice(others, size)):
        yield batch
    yield from ((move,) for move in ordered if move.kind == "remove")


class _Comparison:
    def __init__(
        self,
        wanted: TopicalMap,
        site: Site,
        served: Mapping[str, tuple[str, ...]],
        gone: Mapping[str, Sequence[Address]],
    ) -> None:
        self.site, self.served, self.gone = site, served, gone
        self.addresses = {c.hub: c.address for c in wanted.clusters.values() if c.address}
        self.addresses |= {t.id: t.address for t in wanted.topics.values() if t.address}
        self.formers = {topic.id: topic.former_addresses for topic in wanted.topics.values()}
        self.heirs = {address_file(a): t for t, formers in self.formers.items() for a in formers}
        self.faults: list[str] = []
        self.waiting: list[str] = []

    def moved(self) -> Iterator[Move]:
        for topic, new in self.addresses.items():
            old = self.site.addresses.get(topic)
            if old and old != new:
                # An undone batch leaves its reservation behind, and must still be the same batch.
                was = self.site.redirects.get(new)
                reserved = was == Redirect(Target(topic), 302)
                yield Move("move", topic, old, new, replaced={} if reserved else self._at([new]))
            elif past := self.gone.get(topic):
                own = [a for a in past if self.heirs.get(address_file(a), topic) == topic]
                replaced = self._at([*own, past[-1], new, *self.formers.get(topic, ())])
                yield Move("reinstate", topic, past[-1], new, replaced=replaced)

    def left(self) -> Iterator[Move]:
        """The pages that the map no longer has: merged if a topic lists the address, or removed."""
        leading = defaultdict(list)
        for address, redirect in self.site.redirects.items():
            if redirect.target:
                leading[redirect.target.topic].append(address)
        claimants = {address_file(address): topic for topic, address in self.addresses.items()}
        for topic, old in self.site.addresses.items():
            if topic in self.addresses:
                continue
            heir, formers = self.heirs.get(address_file(old), ""), self._at(leading[topic])
            diverted = [a for a in formers if self.heirs.get(address_file(a), heir) != heir]
            if claimant := claimants.get(address_file(old)):
                self.faults.append(
                    f'{old} belongs to "{topic}" for good, and the map gives it to "{claimant}". '
                    "An id never changes: put it back, or choose another address."
                )
            elif diverted:
                self.waiting.append(f"{old} can go once {diverted[0]} leads elsewhere; plan again")
            elif heir and not {topic, heir} <= self.served.keys():
                self.waiting.append(f'{old} can merge into "{heir}" once both are published')
            elif heir:
                anchors = self.served[topic]
                yield Move("merge", topic, old, into=heir, replaced=formers, anchors=anchors)
            else:
                yield Move("remove", topic, old, replaced=formers)

    def reclaimed(self) -> Iterator[Move]:
        """Former addresses that lead to something other than the topic that now lists them."""
        for address, redirect in self.site.redirects.items():
            heir = self.heirs.get(address_file(address))
            present = redirect.target.topic if redirect.target else ""
            if not heir or heir == present or heir not in self.served:
                continue
            page = self.site.addresses.get(present, "")
            merging = present not in self.addresses and self.heirs.get(address_file(page)) == heir
            if not (page and merging):
                yield Move("redirect", heir, address, replaced={address: redirect})

    def _at(self, addresses: Iterable[Address]) -> dict[Address, Redirect]:
        return {a: self.site.redirects[a] for a in addresses if a in self.site.redirects}


def _staying(moves: Sequence[Move], site: Site) -> list[Address]:
    leaving = {move.old.rstrip("/") for move in moves if move.old != "/"}

    def is_below(address: Address) -> bool:
        parts = address.rstrip("/").split("/")
        return any("/".join(parts[:depth]) in leaving for depth in range(2, len(parts)))

    rest = (address for address in site.addresses.values() if address.rstrip("/") not in leaving)
    return sorted(filter(is_below, rest))
