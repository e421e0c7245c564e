"""The topical map: what the site covers, and the address each part has."""

from typing import Literal

from estate.domain.errors import InputError, suggest
from estate.domain.values import Value, intern

Address = str
"""A path from the site's root, as the map spells it: not percent-encoded, never normalised."""

Ring = Literal["core", "outer"]


class Target(Value, frozen=True):
    """What a link or redirect points at: a topic, or one of its sections."""

    topic: str
    anchor: str = ""


class Section(Value, frozen=True):
    anchor: str
    heading: str
    intent: str
    """The question that the section answers."""


class Topic(Value, frozen=True):
    id: str
    cluster: str
    title: str
    address: Address | None
    """None for a module, which has no page of its own and is shown on others."""
    intent: str = ""
    ring: Ring = "core"
    parent: str | None = None
    queries: tuple[str, ...] = ()
    """Seeds for routing. A query that equals one always goes to this topic."""
    entities: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    modules: tuple[str, ...] = ()
    former_addresses: tuple[Address, ...] = ()
    former_anchors: dict[str, Target] = {}
    """Each retired anchor, and where its material is now."""

    def __post_init__(self) -> None:
        intern(self, "ring")


class Cluster(Value, frozen=True):
    id: str
    title: str
    address: Address | None = None
    """Where its hub page is served, if it has one."""

    @property
    def hub(self) -> str:
        """The hub's name wherever a topic's id may stand. No id contains a colon."""
        return f"hub:{self.id}"


class TopicalMap(Value, frozen=True):
    entity: str
    """The central entity: what the whole site is about."""
    language: str
    clusters: dict[str, Cluster]
    topics: dict[str, Topic]
    ignored_queries: tuple[str, ...] = ()
    """Queries that the owner has ruled out."""

    def topic(self, name: str) -> Topic:
        """The topic that a person named."""
        if name not in self.topics:
            raise InputError(f'topic "{name}" is not in the map{suggest(name, self.topics)}')
        return self.topics[name]
