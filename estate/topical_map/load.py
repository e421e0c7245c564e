"""From the files of `topical_map/` to a valid map, or to everything that is wrong with them."""

from pathlib import Path

import yaml
from pydantic import ValidationError

from estate.domain.errors import Fault, InputError
from estate.domain.topics import TopicalMap
from estate.files.atomic import write_atomically
from estate.files.yaml import YamlFile
from estate.topical_map.checks import check
from estate.topical_map.entries import Entries, Entry
from estate.topical_map.schema import ClusterSchema, MapSchema, TopicSchema

HEAD = "map.yaml"


def create_map(folder: Path, entity: str) -> None:
    """Write a map with no topics."""
    head = yaml.safe_dump({"entity": entity, "language": "en"}, allow_unicode=True)
    guide = "# Every other YAML file here is one cluster. Start one with `estate map add`.\n"
    write_atomically(folder / HEAD, (guide + head).encode())


def load_map(folder: Path) -> TopicalMap:
    """Clusters come in the order of their files' names, and topics in the order typed."""
    head, entries = read_entries(folder)
    clusters = [entry.value for entry in entries.clusters]
    return TopicalMap(
        entity=head.entity,
        language=head.language,
        clusters={cluster.id: cluster.cluster() for cluster in clusters},
        topics={each.id: each.topic(cluster.id) for cluster in clusters for each in cluster.topics},
        ignored_queries=head.ignored_queries,
    )


def read_entries(folder: Path) -> tuple[MapSchema, Entries]:
    entries = Entries()
    faults: list[Fault | str] = []
    try:
        file = YamlFile.read(folder / HEAD, f"{folder.name}/{HEAD}")
        entries.head = Entry(file.validate(MapSchema), file)
    except InputError as error:
        faults += error.faults
    for path in _cluster_files(folder):
        try:
            _read_cluster(path, path.relative_to(folder.parent).as_posix(), entries)
        except InputError as error:
            faults += error.faults
    faults += check(entries)
    if faults or not entries.head:
        raise InputError(*faults)
    return entries.head.value, entries


def _cluster_files(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".yaml", ".yml")
        and path != folder / HEAD
        and not path.name.startswith(".")  # Editors' lock files, and a Mac's `._` copies.
    ]


def _read_cluster(path: Path, name: str, entries: Entries) -> None:
    try:
        file = YamlFile.read(path, name)
    except InputError:
        entries.complete = False
        raise
    try:
        cluster = file.validate(ClusterSchema)
    except InputError:
        _read_sound_topics(file, entries)
        raise
    entries.clusters.append(Entry(cluster, file))
    entries.topics += [Entry(topic, file, ("topics", i)) for i, topic in enumerate(cluster.topics)]


def _read_sound_topics(file: YamlFile, entries: Entries) -> None:
    """One misspelt key must not hide the faults of the file's other topics until the next run."""
    topics = file.data.get("topics") if isinstance(file.data, dict) else None
    if not isinstance(topics, list):
        entries.complete = False
        return
    for i, data in enumerate(topics):
        try:
            entries.topics.append(Entry(TopicSchema.model_validate(data), file, ("topics", i)))
        except ValidationError:
            if isinstance(data, dict):
                entries.unread.add(str(data.get("id")))
