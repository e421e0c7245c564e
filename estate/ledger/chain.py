"""How each row of the ledger is bound to the ones before it."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256
from typing import Any

from duckdb import DuckDBPyConnection

from estate.domain.values import Digest, Event, digest, encode


class Batch(Event, frozen=True):
    """Rows inserted into another table, which this entry brings into the chain."""

    table: str
    columns: tuple[str, ...]
    rows: int
    digest: Digest


def link(previous: str, seq: int, recorded: datetime, kind: str, subject: str, body: str) -> Digest:
    """An entry's hash. The first entry's `previous` is the ledger's id."""
    return digest((previous, seq, recorded, kind, subject, body))


def stream(result: DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while rows := result.fetchmany(64):
        yield from rows


def seal(rows: Iterator[tuple[Any, ...]]) -> tuple[int, Digest]:
    """The count and digest of a batch's rows, in the order they were inserted."""
    hashed, count = sha256(), 0
    for row in rows:
        hashed.update(encode(row))
        count += 1
    return count, hashed.hexdigest()


def column_list(columns: tuple[str, ...]) -> str:
    return ", ".join(quoted(column) for column in columns)


def quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'
