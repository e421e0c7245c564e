"""Where every topic stands, read from the ledger."""

from datetime import datetime
from typing import NamedTuple

from estate.domain.articles import Assessed
from estate.domain.releases import Observed
from estate.domain.signatures import Enrolled, FrameSigned, RevisionSigned, Withdrawn
from estate.domain.values import Digest
from estate.ledger import Entry, Transaction


class Queue(NamedTuple):
    """The topics that wait for a person, longest first."""

    queued: dict[str, Entry[Assessed]]
    held: dict[str, Entry[Assessed]]


def signed_revisions(tx: Transaction) -> dict[str, Entry[RevisionSigned]]:
    """For each topic, its last signed revision that no rollback has since withdrawn."""
    withdrawn = {entry.event.revision: entry.seq for entry in tx.history(Withdrawn)}
    return {
        entry.event.topic: entry
        for entry in tx.history(RevisionSigned)
        if withdrawn.get(entry.event.revision, 0) < entry.seq
    }


def signed_frame(tx: Transaction) -> Entry[FrameSigned] | None:
    return next(reversed(tx.history(FrameSigned)), None)


def editors(tx: Transaction) -> dict[Digest, str]:
    """The name behind each key that was ever enrolled."""
    return {entry.event.key.id: entry.event.editor for entry in tx.history(Enrolled)}


def queue(tx: Transaction) -> Queue:
    signed = {entry.event.revision for entry in signed_revisions(tx).values()}
    waiting = Queue({}, {})
    for topic, entry in tx.latest(Assessed).items():
        if entry.event.findings:
            waiting.held[topic] = entry
        elif entry.event.revision and entry.event.revision not in signed:
            waiting.queued[topic] = entry
    return waiting


def served(tx: Transaction, until: datetime | None = None) -> dict[str, Entry[Observed]]:
    """For each topic, the last sight of its article at its address, if that found no fault."""
    return {
        seen.topic: entry
        for entry in tx.latest(Observed, until=until).values()
        if (seen := entry.event).topic and seen.revision and not seen.fault
    }
