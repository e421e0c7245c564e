"""Every decision that a person made: who, when, and how long it took."""

from datetime import datetime
from typing import NamedTuple, get_args

from estate.domain.decisions import Decided
from estate.domain.signatures import RevisionSigned
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline import keys, state
from estate.pipeline.estate import Estate


class Decision(NamedTuple):
    at: datetime
    editor: str
    action: str
    seconds: float
    topic: str
    about: Digest | None
    note: str = ""


def decisions(tx: Transaction, topic: str | None = None) -> list[Decision]:
    """Signatures and all other decisions, about one topic or about anything, oldest first."""
    found = {
        seq: Decision(at, it.editor, it.action, it.seconds, it.topic, it.revision, it.note)
        for seq, at, it in tx.history(Decided, topic)
    }
    kinds = [RevisionSigned] if topic else get_args(keys.Signed)
    signed = [entry for kind in kinds for entry in tx.history(kind, topic) if entry.event.signature]
    editors = state.editors(tx) if signed else {}
    for seq, at, event in signed:
        (kind, name), signature = keys.signed_over(event), event.signature
        subject = event.topic if kind == "revision" else ""
        editor = editors[signature.key]
        found[seq] = Decision(at, editor, f"signed the {kind}", signature.seconds, subject, name)
    return [found[seq] for seq in sorted(found)]


def all_decisions(estate: Estate, topic: str | None = None) -> list[Decision]:
    with estate.ledger.transaction() as tx:
        return decisions(tx, topic)


def record(estate: Estate, decided: Decided) -> None:
    with estate.ledger.transaction() as tx:
        tx.append(decided)
