"""Working copies on disk, and the revisions that they stand for."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from estate.domain.articles import Revision
from estate.domain.errors import suggest
from estate.domain.sources import Document, Fetched, Listed, Passage, Snapshot
from estate.domain.values import Digest, digest, digest_bytes
from estate.files.atomic import write_atomically
from estate.files.text import utf8
from estate.ledger import Transaction
from estate.markup import working_copy
from estate.markup.quotes import locate
from estate.markup.reading import read
from estate.markup.working_copy import Reference
from estate.pipeline.estate import Estate

_IMAGES = {".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
_LARGEST_IMAGE = 100 * 2**20
_ENOUGH = 4 * working_copy.LIMIT + 16
"""Bytes that are too many for a working copy, whatever characters they spell."""


class Copy(NamedTuple):
    """The bytes of a topic's working copy, and of the images that it shows."""

    topic: str
    data: bytes
    images: dict[str, bytes]

    @property
    def digest(self) -> Digest:
        images = {name: digest_bytes(data) for name, data in self.images.items()}
        return digest((self.topic, digest_bytes(self.data), images))


class Resolved(NamedTuple):
    revision: Revision
    unresolved: dict[str, str]
    """For each label whose citation led nowhere, why."""


def copy_path(estate: Estate, topic: str) -> Path:
    return estate.articles_folder / f"{topic}.md"


def copy_name(estate: Estate, topic: str) -> str:
    return copy_path(estate, topic).relative_to(estate.root).as_posix()


def make_copy(estate: Estate, topic: str, data: bytes) -> Copy:
    images = {}
    for name in read(data.decode(errors="replace")).images if b"![" in data else ():
        path = (estate.articles_folder / unquote(name)).resolve()
        inside = path.is_relative_to(estate.site_folder.resolve())
        found = inside and path.suffix.lower() in _IMAGES and path.is_file()
        if found and path.stat().st_size <= _LARGEST_IMAGE:
            images[name] = path.read_bytes()
    return Copy(topic, data, images)


def copy_of(estate: Estate, revision: Revision) -> Copy:
    return make_copy(estate, revision.topic, working_copy.dump(working_copy.of(revision)).encode())


def read_copy(estate: Estate, topic: str) -> Copy | None:
    path = copy_path(estate, topic)
    if not path.is_file():
        return None
    with path.open("rb") as file:
        data = file.read(_ENOUGH)
    if len(data) == _ENOUGH:  # It holds its topic, and no other, when it is parsed.
        data = data.decode(errors="ignore").encode()
    return make_copy(estate, topic, data)


def swap_copy(estate: Estate, copy: Copy, seen: Digest | None) -> bool:
    """Write `copy` unless the file has changed since it was `seen`.

    Call it in a transaction, whose lock keeps the review queue and a run from interleaving.
    """
    current = read_copy(estate, copy.topic)
    if (current.digest if current else None) != seen:
        return False
    if copy != current:
        write_atomically(copy_path(estate, copy.topic), copy.data)
    return True


def resolve(estate: Estate, copy: Copy, listed: Iterable[Listed]) -> Resolved:
    """Read a working copy against the sources that its cluster lists."""
    name = copy_name(estate, copy.topic)
    title, description, body, references = working_copy.parse(utf8(copy.data, name), name)
    runs = [run for text in (title, description, body) for run in read(text).runs]
    used = {label for run in runs for _, label, _ in run.markers}
    references = {label: reference for label, reference in references.items() if label in used}
    sources = {item.source.name: item for item in listed}
    with estate.ledger.transaction() as tx:
        pinned = {label: _snapshot(tx, each, sources) for label, each in references.items()}
        snapshots = tx.load(Snapshot, filter(None, pinned.values()))
    cited: dict[str, Passage] = {}
    unresolved = {}
    for label, reference in references.items():
        if (snapshot := pinned[label]) is None:
            unresolved[label] = _no_snapshot(reference, sources)
            continue
        document = Document(sources[reference.source].source, snapshot, snapshots[snapshot])
        if span := locate(reference.quote, document.snapshot.text):
            cited[label] = document.passage(*span)
        else:
            unresolved[label] = f"quotes a passage that is not in {reference.source}"
    images = {name: digest_bytes(data) for name, data in copy.images.items()}
    return Resolved(Revision(copy.topic, title, description, body, cited, images), unresolved)


def _snapshot(
    tx: Transaction, reference: Reference, sources: Mapping[str, Listed]
) -> Digest | None:
    if reference.source not in sources:
        return None
    latest = sources[reference.source].fetched.snapshot
    if reference.pin is None or (latest and latest.startswith(reference.pin)):
        return latest
    earlier = (entry.event.snapshot for entry in tx.history(Fetched, reference.source))
    return next((name for name in earlier if name and name.startswith(reference.pin)), None)


def _no_snapshot(reference: Reference, sources: Mapping[str, Listed]) -> str:
    source = reference.source
    if source not in sources:
        return f"cites {source}, which this cluster does not list{suggest(source, sources)}"
    if (fetched := sources[source].fetched).snapshot is None:
        return f"cites {source}, which is {fetched.state}: {fetched.reason}"
    return f"cites a snapshot of {source} that the ledger lacks; remove @{reference.pin}"
