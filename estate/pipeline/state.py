"""Where every topic stands, read from the ledger."""

from typing import NamedTuple

from estate.domain.articles import Assessed, Drafted, Redrafted, SentBack
from estate.domain.releases import Observed
from estate.domain.signatures import Enrolled, FrameSigned, RevisionSigned, Withdrawn
from estate.domain.values import Digest
from estate.ledger import Entry, Transaction


class Queue(NamedTuple):
    """The topics that wait for a person, longest first."""

    queued: dict[str, Entry[Assessed]]
    held: dict[str, Entry[Assessed]]


def signed_revisions(tx: Transaction, topic: str | None = None) -> dict[str, Entry[RevisionSigned]]:
    """For each topic, its last signed revision that no rollback has since withdrawn."""
    withdrawn = _withdrawals(tx, topic)
    return {
        entry.event.topic: entry
        for entry in tx.history(RevisionSigned, topic)
        if withdrawn.get(entry.event.revision, 0) < entry.seq
    }


def signed_frame(tx: Transaction) -> Entry[FrameSigned] | None:
    """The last signed frame that no rollback has since withdrawn."""
    withdrawn = _withdrawals(tx, None)
    standing = (e for e in tx.history(FrameSigned) if withdrawn.get(e.event.frame, 0) < e.seq)
    return max(standing, key=lambda entry: entry.seq, default=None)


def _withdrawals(tx: Transaction, topic: str | None) -> dict[Digest, int]:
    return {entry.event.revision: entry.seq for entry in tx.history(Withdrawn, topic)}


def editors(tx: Transaction) -> dict[Digest, str]:
    """The name behind each key that was ever enrolled."""
    return {entry.event.key.id: entry.event.editor for entry in tx.history(Enrolled)}


def standing(tx: Transaction, topic: str) -> Assessed | None:
    entry = tx.latest(Assessed, [topic]).get(topic)
    return entry.event if entry else None


def requests(tx: Transaction) -> dict[str, SentBack]:
    """Each topic's request for a fresh draft, until the writer answers it or an editor signs."""
    asked = tx.latest(SentBack)
    ends = [*tx.latest(Redrafted, asked).items(), *tx.latest(RevisionSigned, asked).items()]
    ended = {topic for topic, entry in ends if entry.seq > asked[topic].seq}
    return {topic: entry.event for topic, entry in asked.items() if topic not in ended}


def plain_drafts(tx: Transaction) -> set[Digest]:
    """The working copies that are wholly a writer's. One that was revised at a person's request
    holds their wishes, and perhaps their words."""
    revised = tx.latest(Redrafted)
    return {entry.event.copy for entry in tx.history(Drafted) if entry.event.topic not in revised}


def queue(tx: Transaction) -> Queue:
    signed = {entry.event.revision for entry in signed_revisions(tx).values()}
    waiting = Queue({}, {})
    for topic, entry in tx.latest(Assessed).items():
        if entry.event.findings:
            waiting.held[topic] = entry
        elif entry.event.revision and entry.event.revision not in signed:
            waiting.queued[topic] = entry
    return waiting


def served(tx: Transaction) -> dict[str, Entry[Observed]]:
    """For each topic, the last sight of its article at its address, if that found no fault."""
    return {
        seen.topic: entry
        for entry in tx.latest(Observed).values()
        if (seen := entry.event).topic and seen.revision and not seen.fault
    }
