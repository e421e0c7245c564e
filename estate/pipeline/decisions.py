"""Every decision that a person made: who, when, and how long it took."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple, get_args

from estate.domain.decisions import Decided
from estate.domain.signatures import PlanSigned
from estate.domain.values import Digest
from estate.ledger import Entry, Transaction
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


def decisions(tx: Transaction) -> list[Decision]:
    """Signatures and all other decisions, oldest first."""
    entries = (entry for kind in (Decided, *get_args(keys.Signed)) for entry in tx.history(kind))
    return list(as_decisions(entries, state.editors(tx)))


def as_decisions(
    entries: Iterable[Entry[Decided | keys.Signed]], editors: Mapping[Digest, str]
) -> Iterator[Decision]:
    for _, at, it in sorted(entries, key=lambda entry: entry.seq):
        if isinstance(it, Decided):
            yield Decision(at, it.editor, it.action, it.seconds, it.topic, it.revision, it.note)
        elif signature := it.signature:
            kind, name = keys.signed_over(it)
            # The pages of an adoption bear their plan's signature, which was one decision.
            if kind != "plan" or isinstance(it, PlanSigned):
                editor, topic = editors[signature.key], it.subject if kind == "revision" else ""
                yield Decision(at, editor, f"signed the {kind}", signature.seconds, topic, name)


def all_decisions(estate: Estate) -> list[Decision]:
    with estate.ledger.transaction() as tx:
        return decisions(tx)


def record(estate: Estate, decided: Decided) -> None:
    with estate.ledger.transaction() as tx:
        tx.append(decided)
