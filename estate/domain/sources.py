"""Sources, the snapshots taken of them, and the passages that articles cite."""

from bisect import bisect_right
from datetime import datetime
from typing import Literal

from estate.domain.values import Digest, Event, Value

SourceState = Literal[
    "ok",
    "missing",
    "blocked",
    "empty",
    "unreachable",
    "scanned",
    "too large",
    "corrupt",
    "encrypted",
    "unsupported",
]


class Source(Value, frozen=True):
    """One document that a cluster may cite."""

    name: str
    """A URL, or a path below `sources/` with forward slashes. Readers never see a path."""
    own: bool = False
    """The owner's notes, which may be used as prose. Anyone else's words are quoted."""
    publisher: str = ""
    url: str = ""
    """Where readers can open it."""


class Block(Value, frozen=True, array_like=True):
    """A span of a snapshot's text with a role."""

    kind: Literal["heading", "paragraph", "bullet", "step", "quote", "code", "header", "row"]
    start: int
    end: int
    level: int = 0
    """A heading's rank, or how many lists enclose the block."""


class Mark(Value, frozen=True, array_like=True):
    """A span inside a block that the source set apart."""

    kind: Literal["code", "strong", "emphasis", "link"]
    start: int
    end: int


class Snapshot(Value, frozen=True):
    """A source as its reader saw it at one moment.

    `text` holds no markup. A blank line parts blocks, and " | " parts a row's cells.
    """

    title: str
    text: str
    blocks: tuple[Block, ...] = ()
    marks: tuple[Mark, ...] = ()
    pages: tuple[int, ...] = ()
    """Where each page begins in `text`, for a source that has pages."""

    def page(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None


class Passage(Value, frozen=True):
    """A span of a snapshot, with what a reader is told about it."""

    source: Source
    snapshot: Digest
    start: int
    end: int
    text: str
    title: str
    page: int | None = None


class Document(Value, frozen=True):
    """A source with the snapshot in use for it."""

    source: Source
    digest: Digest
    snapshot: Snapshot

    def passage(self, start: int, end: int) -> Passage:
        snapshot = self.snapshot
        text = snapshot.text[start:end]
        return Passage(
            self.source, self.digest, start, end, text, snapshot.title, snapshot.page(start)
        )


class Fetched(Event, frozen=True):
    """The outcome of reading a source. A failure is neither support nor refutation."""

    source: str
    state: SourceState
    snapshot: Digest | None = None
    """The snapshot in use. A URL keeps its last good one through a failure; a file does not."""
    reason: str = ""
    version: str = ""
    """What tells whether it has changed: a file's digest, or a server's validators."""
    saved_copy: bool = False
    """The snapshot is of a copy that an editor supplied."""
    retry_at: datetime | None = None
    """The server asked not to be tried again before this."""


class Listed(Value, frozen=True):
    """A source that a cluster lists, and how its latest reading went."""

    source: Source
    fetched: Fetched
