"""Immutable values, their canonical bytes, and the digests that name them."""

from hashlib import sha256

import msgspec

Digest = str
"""A SHA-256 in lower-case hexadecimal."""

_encoder = msgspec.json.Encoder(order="sorted")


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """Defaults are not encoded, so a new optional field changes no stored value's digest."""


class Event(Value, frozen=True):
    """A fact in the ledger, filed under its class name and its first field."""

    @property
    def subject(self) -> str:
        return str(getattr(self, self.__struct_fields__[0]))


def intern(value: Value, field: str) -> None:
    """For a field whose default is a word or a number above 256. msgspec omits only that very
    object, so an equal one from elsewhere would be encoded, and would change the digest."""
    fields = value.__struct_fields__
    default = value.__struct_defaults__[fields.index(field) - len(fields)]
    if getattr(value, field) == default:
        msgspec.structs.force_setattr(value, field, default)


def encode(value: object) -> bytes:
    return _encoder.encode(value)


def digest_bytes(data: bytes) -> Digest:
    return sha256(data).hexdigest()


def digest(value: object) -> Digest:
    return digest_bytes(encode(value))


def short(name: Digest) -> str:
    """As much of a digest as people are shown."""
    return name[:12]
