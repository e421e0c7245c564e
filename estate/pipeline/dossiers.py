"""All that the ledger holds for an editor who has one article to decide."""

from collections.abc import Mapping
from datetime import UTC
from typing import Any, Literal, NamedTuple

from msgspec.json import decode

from estate.domain.articles import Assessed, Drafted, Revision
from estate.domain.decisions import Decided
from estate.domain.errors import InputError
from estate.domain.releases import Addressed
from estate.domain.signatures import RevisionSigned
from estate.domain.sources import Fetched, Snapshot
from estate.domain.topics import Address
from estate.domain.values import Digest, Event
from estate.domain.verdicts import Check, Verification
from estate.ledger import Entry, Transaction
from estate.pipeline.decisions import Decision, as_decisions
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
    attempts: list[Entry[Drafted]]
    decisions: list[Decision]


def read_dossier(
    tx: Transaction,
    topic: str,
    signed: Digest | None,
    live: Digest | None,
    editors: Mapping[Digest, str],
) -> Dossier | None:
    """None for a topic that no run has reached."""
    about = _entries_about(tx, topic)
    if not about[Assessed]:
        return None
    assessed: Assessed = about[Assessed][-1].event
    decided = list(as_decisions([*about[Decided], *about[RevisionSigned]], editors))
    names: dict[Earlier, Digest | None] = {
        "reviewed": None,
        "signed": signed if signed != live else None,
        "served": live,
    }
    names |= _since_signing(decided)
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
        snapshots={name: decode(bodies[name], type=Snapshot) for name in cited},
        saved_copies=_saved_copies(tx, revision) if revision else set(),
        images={name: bodies[name] for name in shown},
        address=about[Addressed][-1].event.address if about[Addressed] else None,
        signed=signed is not None and signed == assessed.revision,
        live=live is not None and live == assessed.revision,
        earlier={key: decode(bodies[name], type=Revision) for key, name in earlier.items()},
        attempts=about[Drafted],
        decisions=decided,
    )


def _entries_about(tx: Transaction, topic: str) -> dict[type[Event], list[Entry[Any]]]:
    """One query where there could be five, since every other process waits meanwhile."""
    kinds = Addressed, Assessed, Decided, Drafted, RevisionSigned
    sql = "SELECT kind, seq, recorded, body FROM entries WHERE subject = ? ORDER BY seq"
    rows = tx.query(sql, topic)
    return {
        kind: [
            Entry(seq, at.replace(tzinfo=UTC), decode(body, type=kind))
            for name, seq, at, body in rows
            if name == kind.__name__
        ]
        for kind in kinds
    }


def _since_signing(decided: list[Decision]) -> dict[Earlier, Digest | None]:
    found: dict[Earlier, Digest | None] = {}
    for decision in decided:
        if decision.action == "signed the revision":
            found = {}
        elif decision.about:
            read_whole = decision.action in ("sent back", "rejected")
            found["reviewed" if read_whole else "edited"] = decision.about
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
