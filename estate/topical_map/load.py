"""From the files of `topical_map/` to a valid map, or to everything that is wrong with them."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from estate.domain.errors import Fault, InputError
from estate.domain.topics import TopicalMap
from estate.files.text import LARGEST
from estate.files.yaml import YamlFile
from estate.topical_map.checks import check
from estate.topical_map.entries import Entries, Entry
from estate.topical_map.schema import ClusterSchema, MapSchema, TopicSchema

HEAD = "map.yaml"


@contextmanager
def uncollected() -> Iterator[None]:
    """A large map is a million objects with no cycles; looking for some takes most of a load."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@uncollected()
def load_map(folder: Path) -> TopicalMap:
    """Clusters come in the order of their files' names, and topics in the order typed."""
    entries = read_entries(folder, {})
    faults = [*entries.faults, *check(entries)]
    if faults or not entries.head:
        raise InputError(*faults)
    head, clusters = entries.head.value, [entry.value for entry in entries.clusters]
    return TopicalMap(
        entity=head.entity,
        language=head.language,
        clusters={cluster.id: cluster.cluster() for cluster in clusters},
        topics={each.id: each.topic(cluster.id) for cluster in clusters for each in cluster.topics},
        ignored_queries=head.ignored_queries,
    )


def read_entries(folder: Path, proposed: Mapping[Path, str]) -> Entries:
    """What the folder's files hold, with `proposed` texts in place of, or beside, those on disk."""
    entries, paths = Entries(), _cluster_files(folder)
    try:
        file = YamlFile.read(folder / HEAD, file_name(folder, folder / HEAD))
        entries.head = Entry(file.validate(MapSchema), file)
    except InputError as error:
        entries.faults += error.faults
    for path in sorted({*paths, *proposed}):
        name = file_name(folder, path)
        try:
            file = YamlFile(proposed[path], name) if path in proposed else YamlFile.read(path, name)
        except InputError as error:
            entries.faults += error.faults
            entries.complete = False
        else:
            _read_cluster(file, path, entries)
    return entries


def file_name(folder: Path, path: Path) -> str:
    """What messages call one of the map's files."""
    return path.relative_to(folder.parent).as_posix()


def _cluster_files(folder: Path) -> list[Path]:
    paths, size = [], 0
    for path in folder.rglob("*"):
        # Editors' lock files and a Mac's `._` copies are hidden.
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in (".yaml", ".yml") and not hidden:
            paths.append(path)
            size += path.stat().st_size if path.is_file() else 0
    if size > LARGEST:
        remedy = "move out any file that is no part of it, or split the site into several estates"
        raise InputError(Fault(folder.name, 0, f"the map is over {LARGEST:,} bytes; {remedy}"))
    return [path for path in paths if path != folder / HEAD]


def _read_cluster(file: YamlFile, path: Path, entries: Entries) -> None:
    try:
        cluster = file.validate(ClusterSchema)
    except InputError as error:
        entries.faults += error.faults
        _read_sound_parts(file, entries)
        return
    entries.paths[cluster.id] = path
    entries.clusters.append(Entry(cluster, file))
    entries.topics += [Entry(topic, file, ("topics", i)) for i, topic in enumerate(cluster.topics)]


def _read_sound_parts(file: YamlFile, entries: Entries) -> None:
    """One misspelt key must not hide the faults of the file's other topics until the next run."""
    topics = file.data.get("topics") if isinstance(file.data, dict) else None
    if not isinstance(topics, list):
        entries.complete = False
        return
    with suppress(ValidationError):
        cluster = ClusterSchema.model_validate(file.data | {"topics": ()})
        entries.clusters.append(Entry(cluster, file))
    for i, data in enumerate(topics):
        try:
            entries.topics.append(Entry(TopicSchema.model_validate(data), file, ("topics", i)))
        except ValidationError:
            if isinstance(data, dict):
                entries.unread.add(str(data.get("id")))
