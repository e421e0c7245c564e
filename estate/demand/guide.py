"""All that routing reads in the map. While it is unchanged, so is every query's route."""

from typing import Self

from estate.domain.demand import query_key
from estate.domain.topics import Topic, TopicalMap
from estate.domain.values import Digest, Value, digest
from estate.models.embedding import MODEL

_METHOD = 1
"""Raised whenever the same map and model would route a query differently."""


class Destination(Value, frozen=True):
    topic: str
    title: str
    seeds: tuple[str, ...]
    notes: tuple[str, ...]
    """The topic's intent and its entities."""
    sections: tuple[tuple[str, str], ...]
    """Each section's anchor and what it is about."""

    @classmethod
    def of(cls, topic: Topic) -> Self:
        return cls(
            topic.id,
            topic.title,
            tuple(sorted(map(query_key, topic.queries))),
            tuple(filter(None, (topic.intent, ", ".join(topic.entities)))),
            tuple(
                (section.anchor, ". ".join(dict.fromkeys((section.heading, section.intent))))
                for section in topic.sections
            ),
        )

    @property
    def texts(self) -> list[str]:
        return [self.title, *self.seeds, *self.notes, *(about for _, about in self.sections)]


class Area(Value, frozen=True):
    cluster: str
    title: str
    destinations: tuple[Destination, ...]


class Guide(Value, frozen=True):
    """Sorted throughout, so that reordering the map changes nothing."""

    language: str
    areas: tuple[Area, ...]
    ignored: tuple[str, ...]

    @classmethod
    def of(cls, topical_map: TopicalMap) -> Self:
        members: dict[str, list[Destination]] = {name: [] for name in sorted(topical_map.clusters)}
        for _, topic in sorted(topical_map.topics.items()):
            members[topic.cluster].append(Destination.of(topic))
        areas = (
            Area(name, f"{topical_map.entity}: {topical_map.clusters[name].title}", tuple(topics))
            for name, topics in members.items()
        )
        ignored = sorted(map(query_key, topical_map.ignored_queries))
        return cls(topical_map.language, tuple(areas), tuple(ignored))

    @property
    def basis(self) -> Digest:
        return digest((_METHOD, MODEL, self))
