"""All that the ledger holds for an editor who has one article to decide."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from msgspec.json import decode

from estate.domain.articles import Assessed, Drafted, Revision
from estate.domain.decisions import Decided
from estate.domain.errors import InputError
from estate.domain.releases import Addressed
from estate.domain.signatures import RevisionSigned
from estate.domain.sources import Fetched, Snapshot
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.domain.verdicts import Check, Verification
from estate.ledger import Entry, Transaction
from estate.pipeline.estate import Estate
from estate.pipeline.snapshots import Library
from estate.sources.names import is_url

Earlier = Literal["reviewed", "signed", "served", "edited"]
"""The texts to compare a revision with: last sent back or rejected, last signed, live, and as it
was before an editor's last change."""


class Dossier(NamedTuple):
    assessed: Assessed
    revision: Revision | None
    checks: tuple[Check, ...]
    snapshots: dict[Digest, Snapshot]
    saved_copies: set[Digest]
    """The snapshots that are of copies which an editor supplied."""
    images: dict[Digest, bytes]
    address: Address | None
    """The one recorded for the topic; None until it is first signed."""
    signed: bool
    live: bool
    earlier: dict[Earlier, Revision]
    """Only those that differ from the revision."""
    attempts: list[tuple[datetime, Drafted]]


def read_dossier(
    tx: Transaction, topic: str, signed: Digest | None, live: Digest | None
) -> Dossier | None:
    """None for a topic that no run has reached."""
    # One query where there could be four: every other process waits while this one reads.
    sql = "SELECT kind, body, recorded FROM entries WHERE subject = ? ORDER BY seq"
    rows = tx.query(sql, topic)
    latest = {kind: body for kind, body, _ in rows}
    if Assessed.__name__ not in latest:
        return None
    assessed = decode(latest[Assessed.__name__], type=Assessed)
    placed = latest.get(Addressed.__name__)
    names: dict[Earlier, Digest | None] = {
        "reviewed": None,
        "signed": signed if signed != live else None,
        "served": live,
    }
    names |= _decided_on(rows)
    earlier = {key: name for key, name in names.items() if name and name != assessed.revision}
    bodies = tx.read(filter(None, [assessed.revision, assessed.checks, *earlier.values()]))
    revision = decode(bodies[assessed.revision], type=Revision) if assessed.revision else None
    checks = decode(bodies[assessed.checks], type=Verification).checks if assessed.checks else ()
    cited = {passage.snapshot for passage in revision.citations.values()} if revision else set()
    shown = set(revision.images.values()) if revision else set()
    bodies |= tx.read(cited | shown)
    return Dossier(
        assessed,
        revision,
        checks,
        {name: decode(bodies[name], type=Snapshot) for name in cited},
        _saved_copies(tx, revision) if revision else set(),
        {name: bodies[name] for name in shown},
        decode(placed, type=Addressed).address if placed else None,
        signed is not None and signed == assessed.revision,
        live is not None and live == assessed.revision,
        {key: decode(bodies[name], type=Revision) for key, name in earlier.items()},
        [
            (at.replace(tzinfo=UTC), decode(body, type=Drafted))
            for kind, body, at in rows
            if kind == Drafted.__name__
        ],
    )


def _decided_on(rows: list[tuple[str, str, datetime]]) -> dict[Earlier, Digest | None]:
    found: dict[Earlier, Digest | None] = {}
    for kind, body, _ in rows:
        if kind == RevisionSigned.__name__:
            found = {}
        elif kind == Decided.__name__ and (decided := decode(body, type=Decided)).revision:
            read_whole = decided.action in ("sent back", "rejected")
            found["reviewed" if read_whole else "edited"] = decided.revision
    return found


def _saved_copies(tx: Transaction, revision: Revision) -> set[Digest]:
    sources = {passage.source.name for passage in revision.citations.values()}
    readings = (e.event for name in filter(is_url, sources) for e in tx.history(Fetched, name))
    return {each.snapshot for each in readings if each.snapshot and each.saved_copy}


def snapshot(estate: Estate, source: str, name: Digest) -> tuple[Snapshot, Entry[Fetched]]:
    """A snapshot of a source, and the reading that took it."""
    with estate.ledger.transaction() as tx:
        for entry in tx.history(Fetched, source):
            if entry.event.snapshot == name:
                return tx.get(Snapshot, name), entry
    raise InputError(f"the ledger has no such snapshot of {source}")


def unread_sources(estate: Estate, topic: str) -> list[Fetched]:
    """The sources of a topic's cluster that have given no text."""
    library, cluster = Library(estate), estate.map.topic(topic).cluster
    readings = (library.fetched.get(source.name) for source in library.sources([cluster])[cluster])
    return [fetched for fetched in readings if fetched and fetched.snapshot is None]
