"""Copies of objects that are wanted often and lie far apart in the ledger.

DuckDB compresses objects some thousands at a time. To read one from each night of a year, it
unpacks every snapshot, brief and revision of that year.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from estate.domain.values import Digest, digest_bytes
from estate.files.atomic import write_atomically

Bodies = dict[Digest, bytes]


def take(shelf: Path, names: Collection[Digest], read: Callable[[set[Digest]], Bodies]) -> Bodies:
    """A copy is named by the digest of its bytes, so a damaged one is simply not found."""
    kept: Bodies = {}
    with suppress(OSError, msgspec.DecodeError):
        bodies = msgspec.msgpack.decode(shelf.read_bytes(), type=list[bytes])
        kept = {digest_bytes(body): body for body in bodies}
    if missing := set(names) - kept.keys():
        kept |= read(missing)
        with suppress(OSError):  # A full or read-only disk costs only time.
            write_atomically(shelf, msgspec.msgpack.encode(list(kept.values())))
    return {name: kept[name] for name in names}
