"""The map's files, as people type them."""

from typing import Annotated

from pydantic import Field, StringConstraints

from estate.domain.topics import Cluster, Ring, Section, Target, Topic
from estate.files.yaml import Schema

Text = Annotated[str, StringConstraints(min_length=1)]
Verbatim = Annotated[str, StringConstraints(strip_whitespace=False)]


class MapSchema(Schema):
    entity: Text
    """The central entity: what the whole site is about."""
    language: Text = "en"
    """The language of the pages, as a tag such as `en` or `pt-BR`."""
    ignored_queries: tuple[Text, ...] = ()
    """Queries that are never routed to a topic or proposed as one."""


class SectionSchema(Schema):
    anchor: Text
    """The part of a link after `#`. It stays when the heading is reworded."""
    heading: Text
    """The section's heading, as readers see it."""
    intent: str = ""
    """The question that the section answers. By default, its heading."""


class TopicSchema(Schema):
    id: Text
    """The topic's name in commands, links and the ledger. It never changes."""
    title: Text
    """The page's title, as readers see it."""
    address: Verbatim | None = None
    """The page's path from the site's root, kept exactly as written."""
    module: bool = False
    """True for a topic that has no address and is shown on other pages."""
    ring: Ring = "core"
    """Whether the topic is central to the site, or leads readers towards those that are."""
    parent: Text | None = None
    """The id of the topic above it in breadcrumbs."""
    intent: str = ""
    """What a reader comes to the page to learn."""
    queries: tuple[Text, ...] = ()
    """Searches that belong to this topic."""
    entities: tuple[Text, ...] = ()
    """The things that the page is about, the main one first."""
    sections: tuple[SectionSchema, ...] = ()
    modules: tuple[Text, ...] = ()
    """The ids of the modules that the page shows."""
    former_addresses: tuple[Verbatim, ...] = ()
    """Addresses that redirect here."""
    former_anchors: dict[str, Text] = Field(default_factory=dict)
    """Each retired anchor, and where its material is now: `topic` or `topic#anchor`."""

    def topic(self, cluster: str) -> Topic:
        return Topic(
            id=self.id,
            cluster=cluster,
            title=self.title,
            address=self.address,
            intent=self.intent,
            ring=self.ring,
            parent=self.parent,
            queries=self.queries,
            entities=self.entities,
            sections=tuple(
                Section(each.anchor, each.heading, each.intent or each.heading)
                for each in self.sections
            ),
            modules=self.modules,
            former_addresses=self.former_addresses,
            former_anchors={old: self.target(old) for old in self.former_anchors},
        )

    def target(self, former_anchor: str) -> Target:
        topic, _, anchor = self.former_anchors[former_anchor].partition("#")
        return Target(topic or self.id, anchor)


class ClusterSchema(Schema):
    id: Text
    """The cluster's name in `sources/sources.yaml` and in commands."""
    title: Text
    """The cluster's name, as readers see it."""
    address: Verbatim | None = None
    """Where the hub page that lists the cluster's topics is served, if it has one."""
    topics: tuple[TopicSchema, ...] = ()

    def cluster(self) -> Cluster:
        return Cluster(self.id, self.title, self.address)
