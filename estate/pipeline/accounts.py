"""Reservations and settlements in the ledger."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple, cast

import msgspec

from estate.domain.signatures import RevisionSigned
from estate.domain.spending import BudgetSpentError, Caps, Reserved, Settled, Tally
from estate.domain.values import Digest, Value
from estate.ledger import Ledger, Transaction
from estate.pipeline.shared_commits import SharedCommits

_DECODE = {kind.__name__: msgspec.json.Decoder(kind).decode for kind in (Reserved, Settled)}


def spent(tx: Transaction) -> Tally:
    """All that was ever spent, by topic, night and month."""
    tally = Tally()
    _catch_up(tx, tally, 0)
    return tally


def _catch_up(tx: Transaction, tally: Tally, seen: int) -> None:
    for kind, subject, body in tx.query(
        "SELECT kind, subject, body FROM entries WHERE seq > ? AND kind IN (?, ?, ?) ORDER BY seq",
        seen,
        *_DECODE,
        RevisionSigned.__name__,
    ):
        if kind in _DECODE:
            tally.add(cast(Reserved | Settled, _DECODE[kind](body)))
        else:
            tally.sign(subject)


class _Reservation(NamedTuple):
    wanted: Reserved
    key: Digest
    kind: type[Value]
    ended: Event


class _Settlement(NamedTuple):
    settled: Settled
    answers: Mapping[Digest, Value]


_Outcome = Value | BudgetSpentError | Event | None
"""The recorded answer, a refusal, the end of a call to wait for, or nothing: it is committed."""


class Accounts:
    """Caps are checked inside the transaction that reserves, so they hold across processes."""

    def __init__(self, ledger: Ledger, caps: Caps) -> None:
        self._ledger = ledger
        self._caps = caps
        self._commits = SharedCommits(self._commit)
        # Only the committing thread touches these.
        self._tally, self._seen = Tally(), 0
        self._under_way: list[_Reservation] = []

    @contextmanager
    def reserve[V: Value](self, wanted: Reserved, key: Digest, kind: type[V]) -> Iterator[V | None]:
        """Gives the answer recorded under `key`, or None once `wanted` is safely on disk."""
        reservation = _Reservation(wanted, key, kind, Event())
        try:
            while isinstance(outcome := self._commits.submit(reservation), Event):
                outcome.wait()
            if isinstance(outcome, BudgetSpentError):
                raise outcome
            yield cast(V | None, outcome)
        finally:
            reservation.ended.set()

    def settle(self, settled: Settled, answers: Mapping[Digest, Value]) -> None:
        self._commits.submit(_Settlement(settled, answers))

    def _commit(self, items: list[_Reservation | _Settlement]) -> list[_Outcome]:
        try:
            with self._ledger.transaction() as tx:
                _catch_up(tx, self._tally, self._seen)
                outcomes = self._record(tx, items)
                self._seen = tx.head()[0]
        except Exception:
            self._tally, self._seen = Tally(), 0  # It counts what was never committed.
            raise
        return outcomes

    def _record(self, tx: Transaction, items: list[_Reservation | _Settlement]) -> list[_Outcome]:
        events: list[Reserved | Settled] = []
        answers: dict[Digest, Value] = {}
        asked: dict[type[Value], list[Digest]] = defaultdict(list)
        for item in items:
            if isinstance(item, _Settlement):
                self._tally.add(item.settled)
                events.append(item.settled)
                answers |= item.answers
            else:
                asked[item.kind].append(item.key)
        recorded = {k: v for kind, keys in asked.items() for k, v in tx.recall(kind, keys).items()}
        self._under_way = [
            other
            for other in self._under_way
            if other.wanted.attempt in self._tally.unsettled and not other.ended.is_set()
        ]
        outcomes: list[_Outcome] = []
        for item in items:
            outcome: _Outcome
            if isinstance(item, _Settlement):
                outcome = None
            elif item.key in recorded:
                outcome = recorded[item.key]
            elif (outcome := self._obstacle(item.wanted)) is None:
                self._tally.add(item.wanted)
                events.append(item.wanted)
                self._under_way.append(item)
            outcomes.append(outcome)
        tx.append(*events)
        tx.remember({key: ("paid", answer) for key, answer in answers.items()})
        return outcomes

    def _obstacle(self, wanted: Reserved) -> BudgetSpentError | Event | None:
        try:
            self._tally.admit(wanted, self._caps, (other.wanted for other in self._under_way))
        except BudgetSpentError as error:
            return error
        try:
            self._tally.admit(wanted, self._caps)
        except BudgetSpentError:
            # Calls under way mostly cost far less than they reserved, which will make room.
            return self._under_way[0].ended
        return None
