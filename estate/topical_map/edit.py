"""Changes to the map's files: planned without writing, and written only if the map stays valid."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from estate.domain.addresses import case_blind, id_problem, slug
from estate.domain.errors import EstateError, Fault, InputError
from estate.domain.topics import Address, Cluster
from estate.files.atomic import write_atomically
from estate.files.text import read_utf8
from estate.topical_map.amend import Patch, amend, has_aliases, render
from estate.topical_map.checks import check
from estate.topical_map.entries import Entries, Place
from estate.topical_map.load import HEAD, file_name, read_entries


@dataclass(frozen=True)
class Proposal:
    """A new topic, or values for one that the map has."""

    place: Place
    cluster: Cluster
    fields: Patch
    """As in a cluster's file, with `id` first and nothing empty."""


@dataclass(frozen=True)
class MapEdit:
    before: dict[Path, bytes | None]
    after: dict[Path, bytes]
    added: list[str]
    updated: list[str]
    unchanged: list[str]
    new_clusters: list[str]

    def apply(self) -> None:
        if stale := [path for path, data in self.before.items() if _bytes(path) != data]:
            raise EstateError(f"{stale[0]} has just changed, so nothing was written; try again")
        for path, data in self.after.items():
            write_atomically(path, data)


def create_map(folder: Path, entity: str) -> None:
    """Write a map with no topics."""
    write_atomically(folder / HEAD, _blank(entity).encode())


def _blank(entity: str) -> str:
    guide = "# Every other YAML file here is one cluster. Start one with `estate map add`.\n"
    return guide + render({"entity": entity, "language": "en"})


def name_site(folder: Path, entity: str, language: str) -> None:
    """Say what a map that has no topics is about, unless its owner has. Either may be empty."""
    text = read_utf8(folder / HEAD, file_name(folder, folder / HEAD))
    if text == _blank(folder.parent.name):
        known = {"entity": entity.strip(), "language": language.replace("_", "-")}
        write_atomically(folder / HEAD, amend(text, {k: v for k, v in known.items() if v}).encode())


def editable_entries(folder: Path) -> Entries:
    """Only the files' shape must be sound: an edit may be what mends a map, or finishes one."""
    entries = read_entries(folder, {})
    if entries.faults:
        raise InputError(*entries.faults)
    return entries


def name_cluster(name: str) -> Cluster:
    """A new cluster, from the id or the title that a person gave it."""
    if id_problem(name):
        return Cluster(slug(name), name)
    return Cluster(name, name.replace("-", " ").capitalize() if name.islower() else name)


def plan_edit(
    folder: Path,
    current: Entries,
    proposals: Sequence[Proposal],
    faults: Iterable[Fault] = (),
    hubs: Mapping[str, Address] | None = None,
) -> MapEdit:
    """`faults` are those already found in the proposals' source, to be reported with the rest.

    `hubs` are new addresses for clusters that the map has.
    """
    patches = dict(_patches(folder, current, proposals))
    for cluster, address in (hubs or {}).items():
        patches.setdefault(current.paths[cluster], {})["address"] = address
    before = {path: _bytes(path) for path in patches}
    texts = {path: _text(folder, path, patch) for path, patch in patches.items()}
    result = read_entries(folder, texts)
    places = {proposal.fields["id"]: proposal.place for proposal in proposals}
    result.topics = [replace(e, origin=places.get(e.value.id, e.origin)) for e in result.topics]
    if found := [*result.faults, *sorted([*faults, *check(result)])]:
        raise InputError(*found, "The map was not changed.")
    old, new = ({e.value.id: e.value for e in each.topics} for each in (current, result))
    after = {path: _encode(text, before[path] or b"") for path, text in texts.items()}
    return MapEdit(
        before,
        {path: data for path, data in after.items() if data != before[path]},
        added=[name for name in places if name not in old],
        updated=[name for name in places if name in old and old[name] != new[name]],
        unchanged=[name for name in places if old.get(name) == new[name]],
        new_clusters=[name for name in result.paths if name not in current.paths],
    )


def _patches(
    folder: Path, current: Entries, proposals: Sequence[Proposal]
) -> Iterator[tuple[Path, Patch]]:
    topics = defaultdict(list)
    for proposal in proposals:
        topics[proposal.cluster].append(proposal.fields)
    taken = {case_blind(path.name) for path in folder.iterdir()}
    for cluster, fields in topics.items():
        if cluster.id in current.paths:
            yield current.paths[cluster.id], {"topics": fields}
            continue
        stem = cluster.id
        while case_blind(f"{stem}.yaml") in taken:
            stem += "-cluster"
        taken.add(case_blind(f"{stem}.yaml"))
        yield folder / f"{stem}.yaml", {"id": cluster.id, "title": cluster.title, "topics": fields}


def _text(folder: Path, path: Path, patch: Patch) -> str:
    if not path.exists():
        return render(patch)
    text = read_utf8(path, name := file_name(folder, path))
    if has_aliases(text):
        raise InputError(Fault(name, 0, "reuses text by `*`, so it cannot be edited; write it out"))
    return amend(text, patch)


def _encode(text: str, like: bytes) -> bytes:
    """As the file was saved before, so that a diff shows only what changed."""
    if b"\r\n" in like:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if like.startswith(BOM_UTF8) else "utf-8")


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
