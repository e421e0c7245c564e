"""A topic's assignment: its entry in the map, and its place among the others."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from estate.domain.briefs import LEAD, Assignment
from estate.domain.topics import Topic, TopicalMap

_CHILDREN = 6
_SIBLINGS_EACH_WAY = 3


def assign(
    topical_map: TopicalMap,
    topic: Topic,
    queries: Iterable[tuple[str, str]] = (),
    notes: Iterable[str] = (),
) -> Assignment:
    return Assignment(
        topic,
        topical_map.entity,
        topical_map.language,
        tuple(queries),
        _remembered(_Tree(topical_map)).neighbours(topic),
        tuple(notes),
    )


def intents(topic: Topic) -> dict[str, str]:
    """The question that the lead answers, and then each section's, by anchor."""
    sections = {s.anchor: s.intent or f"{topic.title}: {s.heading}" for s in topic.sections}
    return {LEAD: topic.intent or topic.title, **sections}


def subject(topic: Topic) -> str:
    """All that the map says a topic is about, as one text. Demand has no part in it."""
    asked = (section.intent or section.heading for section in topic.sections)
    return " ".join((f"{topic.title}.", topic.intent, *asked, *topic.entities, *topic.queries))


class _Tree:
    """A map's topics by family. Two are equal when they are of the very same map object."""

    def __init__(self, topical_map: TopicalMap) -> None:
        self._topics = topical_map.topics

    def __hash__(self) -> int:
        return id(self._topics)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Tree) and other._topics is self._topics

    def neighbours(self, topic: Topic) -> tuple[Topic, ...]:
        parent = [self._topics[topic.parent]] if topic.parent else []
        children = self._families.get(topic.id, [])[:_CHILDREN]
        siblings, place = self._families[_family(topic)], self._places[topic.id]
        near = siblings[max(0, place - _SIBLINGS_EACH_WAY) : place + _SIBLINGS_EACH_WAY + 1]
        return tuple(other for other in (*parent, *children, *near) if other.id != topic.id)

    @cached_property
    def _families(self) -> dict[str, list[Topic]]:
        families = defaultdict(list)
        for topic in self._topics.values():
            families[_family(topic)].append(topic)
        return families

    @cached_property
    def _places(self) -> dict[str, int]:
        return {t.id: place for family in self._families.values() for place, t in enumerate(family)}


def _family(topic: Topic) -> str:
    return topic.parent or f"cluster:{topic.cluster}"


@lru_cache(maxsize=1)
def _remembered(tree: _Tree) -> _Tree:
    """The tree that this map already has, so that assigning every topic walks the map once."""
    return tree
