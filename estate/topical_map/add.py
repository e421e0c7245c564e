"""Classifying one new topic, which is when its address is decided."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from estate.domain.addresses import slug
from estate.domain.errors import InputError, suggest
from estate.domain.topics import Cluster, Ring, Topic, TopicalMap
from estate.topical_map import cells
from estate.topical_map.edit import MapEdit, Proposal, editable_entries, name_cluster, plan_edit
from estate.topical_map.entries import Place
from estate.topical_map.schema import TopicSchema


def classify(
    topical_map: TopicalMap,
    title: str,
    *,
    id: str = "",
    cluster: str = "",
    new_cluster: str = "",
    parent: str = "",
    ring: Ring = "core",
    address: str = "",
    intent: str = "",
    queries: Sequence[str] = (),
    sections: Sequence[str] = (),
) -> tuple[Cluster, Topic]:
    """Pure. By default the cluster is the parent's, and the address is below the cluster's hub."""
    name = id.strip() or slug(title)
    if not name or not title.strip():
        raise InputError("a topic needs a title with a letter or digit in it")
    if name in topical_map.topics:
        raise InputError(f'topic "{name}" is already in the map; give this one another `--id`')
    home = _home(topical_map, cluster, cells.line(new_cluster), parent)
    hub = (home.address or f"/{home.id}").removesuffix("/index.html").removesuffix(".html")
    fields = cells.given(
        id=name,
        title=cells.line(title),
        address=cells.address(address) or f"{hub.rstrip('/')}/{name}/",
        ring=ring,
        parent=parent,
        intent=cells.line(intent),
        queries=[query for typed in queries for query in cells.items(typed)],
        sections=cells.sections(sections),
    )
    try:
        return home, TopicSchema.model_validate(fields).topic(home.id)
    except ValidationError as error:
        faults = [f"the new topic: {each['loc'][0]}: {each['msg']}" for each in error.errors()]
        raise InputError(*faults) from error


def plan_addition(folder: Path, cluster: Cluster, topic: Topic) -> MapEdit:
    """Plan to write what `classify` decided."""
    fields = cells.given(
        id=topic.id,
        title=topic.title,
        address=topic.address,
        ring=topic.ring,
        parent=topic.parent,
        intent=topic.intent,
        queries=list(topic.queries),
        sections=[
            {"anchor": each.anchor, "heading": each.heading, "intent": each.intent}
            for each in topic.sections
        ],
    )
    proposal = Proposal(Place("the new topic"), cluster, fields)
    return plan_edit(folder, editable_entries(folder), [proposal])


def _home(topical_map: TopicalMap, cluster: str, new_cluster: str, parent: str) -> Cluster:
    clusters = topical_map.clusters
    if new_cluster:
        new = name_cluster(new_cluster)
        if cluster or not new.id:
            raise InputError("give either `--cluster ID` or `--new-cluster NAME`, with a real name")
        return clusters.get(new.id, new)
    if cluster in clusters:
        return clusters[cluster]
    if cluster:
        raise InputError(
            f'cluster "{cluster}" is not in the map{suggest(cluster, clusters)}',
            "To start a cluster, use `--new-cluster NAME`.",
        )
    if parent:
        return clusters[topical_map.topic(parent).cluster]
    raise InputError("say where the topic belongs: `--parent`, `--cluster` or `--new-cluster`")
