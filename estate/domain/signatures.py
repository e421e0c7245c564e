"""Editors' keys, and what they have signed."""

from typing import Literal

from estate.domain.values import Digest, Event, Value, digest

Signable = Literal["revision", "frame", "plan", "enrolment", "retirement", "sign-in"]


def statement(ledger_id: str, kind: Signable, name: Digest) -> bytes:
    """The bytes that an editor signs. They mean nothing for another ledger or purpose."""
    return f"estate {ledger_id} {kind} {name}\n".encode()


class Key(Value, frozen=True):
    editor: str
    scheme: Literal["ssh", "passkey"]
    public: str
    """The public key, as its scheme spells it."""

    @property
    def id(self) -> Digest:
        return digest(self)


class Signature(Value, frozen=True):
    key: Digest
    proof: str
    seconds: float = 0
    """How long the editor had it before them."""


class KeyRequested(Event, frozen=True):
    """A key that can do nothing until an enrolled one signs for it."""

    editor: str
    key: Key
    declined: bool = False


class Enrolled(Event, frozen=True):
    editor: str
    key: Key
    signature: Signature | None = None
    """None for the first key alone."""


class Retired(Event, frozen=True):
    """The key signs nothing more. What it signed before stands."""

    key: Digest
    signature: Signature


class RevisionSigned(Event, frozen=True):
    topic: str
    revision: Digest
    signature: Signature
    plan: Digest = ""
    """For an adopted revision, the plan that lists it. The signature is then over that plan."""


class FrameSigned(Event, frozen=True):
    frame: Digest
    signature: Signature
    plan: Digest = ""


class PlanSigned(Event, frozen=True):
    plan: Digest
    signature: Signature


class Withdrawn(Event, frozen=True):
    """A rollback took this revision or frame out of use, until it is signed again."""

    topic: str
    """Empty for a frame."""
    revision: Digest
