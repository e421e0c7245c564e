"""Who may sign, and whether they did."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from estate.domain.errors import EstateError, InputError
from estate.domain.signatures import (
    Enrolled,
    FrameSigned,
    Key,
    KeyRequested,
    PlanSigned,
    Retired,
    RevisionSigned,
    Signable,
    Signature,
    statement,
)
from estate.domain.values import Digest, Event, short
from estate.ledger import Entry, Transaction
from estate.pipeline.adoptions import coverage_faults
from estate.pipeline.estate import Estate
from estate.signatures import is_valid
lazy from estate.signatures import ssh

_LONGEST_NAME = 100

Signed = RevisionSigned | FrameSigned | PlanSigned | Enrolled | Retired

Signer = Callable[[bytes], Signature]
"""Has a person sign a statement. It may wait for them, so it never runs in a transaction."""


class Keyring:
    """The editors' keys, trusted only as far as each was signed in by an earlier one."""

    def __init__(self, tx: Transaction) -> None:
        self.ledger_id = tx.ledger_id
        self.faults: list[str] = []
        self._enrolled: dict[Digest, tuple[int, Key]] = {}
        self._retired: dict[Digest, int] = {}
        self._is_valid = cache(is_valid)  # Every page of an adoption bears the same signature.
        changes: list[Entry[Enrolled] | Entry[Retired]]
        changes = [*tx.history(Enrolled), *tx.history(Retired)]
        for seq, _, event in sorted(changes, key=lambda entry: entry.seq):
            first = isinstance(event, Enrolled) and not self._enrolled
            if not first and (fault := self.fault(event, seq)):
                self.faults.append(f"entry {seq}: {fault}")
            elif isinstance(event, Enrolled):
                self._enrolled.setdefault(event.key.id, (seq, event.key))
            else:
                self._retired.setdefault(event.key, seq)

    @property
    def active(self) -> list[Key]:
        return [key for name, (_, key) in self._enrolled.items() if name not in self._retired]

    def has_held(self, public: str) -> bool:
        return any(key.public == public for _, key in self._enrolled.values())

    def fault(self, event: Signed, seq: int) -> str:
        """Why this does not count as signed at that place in the chain; empty if it does."""
        kind, name = signed_over(event)
        what = f"the {kind} {short(name)}"
        if event.signature is None or event.signature.key not in self._enrolled:
            return f"{what} is not signed by an enrolled key"
        since, key = self._enrolled[event.signature.key]
        if not since < seq <= self._retired.get(event.signature.key, seq):
            return f"{what} is signed by a key of {key.editor} that was not in use at the time"
        if not self._is_valid(key, statement(self.ledger_id, kind, name), event.signature.proof):
            return f"{what} does not match the signature of {key.editor}"
        return ""


def signed_over(event: Signed) -> tuple[Signable, Digest]:
    match event:
        case RevisionSigned() | FrameSigned() if event.plan:
            return "plan", event.plan
        case RevisionSigned():
            return "revision", event.revision
        case FrameSigned():
            return "frame", event.frame
        case PlanSigned():
            return "plan", event.plan
        case Enrolled():
            return "enrolment", event.key.id
        case Retired():
            return "retirement", event.key


def signature_faults(tx: Transaction, entries: Iterable[Entry[Signed]]) -> Iterator[str]:
    keyring, entries = Keyring(tx), list(entries)
    yield from keyring.faults
    yield from coverage_faults(tx, entries)
    for seq, _, event in entries:
        if fault := keyring.fault(event, seq):
            yield f"entry {seq}: {fault}"


def check_signatures(tx: Transaction, entries: Iterable[Entry[Signed]]) -> None:
    if faults := list(signature_faults(tx, entries)):
        raise EstateError(
            "\n".join([*faults, "The ledger was altered; run `estate ledger verify`."])
        )


def ask(estate: Estate, signer: Signer, kind: Signable, name: Digest) -> Signature:
    return signer(statement(estate.ledger.id, kind, name))


def record(tx: Transaction, signed: Signed, *consequences: Event) -> None:
    """The one way that a signature enters the ledger."""
    if fault := Keyring(tx).fault(signed, tx.head()[0] + 1):
        raise EstateError(f"{fault}; nothing was signed")
    tx.append(signed, *consequences)


def active_keys(estate: Estate) -> list[Key]:
    with estate.ledger.transaction() as tx:
        return Keyring(tx).active


def requested_keys(estate: Estate) -> list[Key]:
    """The keys that wait for an enrolled editor to sign for them."""
    with estate.ledger.transaction() as tx:
        keyring = Keyring(tx)
        latest = {entry.event.key: entry.event for entry in tx.history(KeyRequested)}
    return [key for key, it in latest.items() if not (it.declined or keyring.has_held(key.public))]


def ssh_signer(estate: Estate, key_file: Path) -> Signer:
    """Make it before showing what is to be signed: the time until it signs is recorded."""
    began = time.monotonic()
    keys = {key.public: key for key in active_keys(estate)}
    if not keys:
        raise InputError("no editor is enrolled; run `estate editor add NAME --key PUBLIC_KEY`")

    def sign(message: bytes) -> Signature:
        public, proof = ssh.sign(key_file, message)
        if public not in keys:
            raise InputError(f"{key_file} is not an enrolled key; see `estate editor list`")
        return Signature(keys[public].id, proof, round(time.monotonic() - began, 3))

    return sign


def check_name(editor: str) -> None:
    if not editor.strip() or not editor.isprintable() or len(editor) > _LONGEST_NAME:
        raise InputError("an editor needs a name, on one short line; readers will see it")


def _check_unused(keyring: Keyring, key: Key) -> None:
    if keyring.has_held(key.public):
        raise InputError("that key is an editor's already, or was retired; make a new one")


def request(estate: Estate, key: Key, *, declined: bool = False) -> None:
    """Put a key before the enrolled editors, or take it away again."""
    check_name(key.editor)
    with estate.ledger.transaction() as tx:
        _check_unused(Keyring(tx), key)
        tx.append(KeyRequested(key.editor, key, declined))


def enrol(estate: Estate, key: Key, signer: Signer | None) -> None:
    """Enrol the first key on a person's word, and any other on an enrolled key's signature."""
    check_name(key.editor)
    event = Enrolled(key.editor, key, ask(estate, signer, "enrolment", key.id) if signer else None)
    with estate.ledger.transaction() as tx:
        keyring = Keyring(tx)
        if key in keyring.active:
            return
        _check_unused(keyring, key)
        if signer:
            record(tx, event)
        elif keyring.active:
            raise InputError(
                "an enrolled editor must sign for each key after the first; "
                "add `--signed-by KEY` with their private key, or use Editors in `estate review`"
            )
        else:
            tx.append(event)


def retire(estate: Estate, key: Key, signer: Signer) -> None:
    event = Retired(key.id, ask(estate, signer, "retirement", key.id))
    with estate.ledger.transaction() as tx:
        if Keyring(tx).active == [key]:
            raise InputError("that is the last key, and nothing could be signed again; add another")
        record(tx, event)
