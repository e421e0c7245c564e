"""Finding any row that was edited, dropped, added or reordered."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from estate.domain.values import short
from estate.ledger import chain
from estate.ledger.transaction import Transaction

_UNBATCHED = {"identity", "entries", "append_only"}


def audit(tx: Transaction) -> list[str]:
    """What is wrong with the ledger's rows. Signatures are for its caller to check."""
    return list(_entries(tx)) or [*_batches(tx), *_objects(tx)]


def _entries(tx: Transaction) -> Iterator[str]:
    expected, previous = 1, tx.ledger_id
    rows = tx.connection.execute("SELECT * FROM entries ORDER BY rowid")
    for seq, recorded, kind, subject, body, stored in chain.stream(rows):
        if seq != expected:
            yield f"entry {expected} is missing or out of order: entry {seq} stands in its place"
        elif stored != chain.link(previous, seq, recorded, kind, subject, body):
            yield f"entry {seq} ({kind}) does not match its hash"
        expected, previous = seq + 1, stored


def _batches(tx: Transaction) -> Iterator[str]:
    sealed: dict[str, dict[int, chain.Batch]] = defaultdict(dict)
    for entry in tx.history(chain.Batch):
        sealed[entry.event.table][entry.seq] = entry.event
    tables = {row[0] for row in tx.query("SHOW TABLES")} - _UNBATCHED
    for table in sorted(sealed.keys() - tables):
        yield f"the table {table} is missing"
    for table in sorted(tables):
        yield from _table(tx, table, sealed[table])


def _table(tx: Transaction, table: str, batches: dict[int, chain.Batch]) -> Iterator[str]:
    columns = next((batch.columns for batch in batches.values()), ())
    rows = tx.connection.execute(
        f"SELECT {chain.column_list(('batch', *columns))} FROM {chain.quoted(table)} "
        "ORDER BY batch, rowid"
    )
    found = {
        seq: chain.seal(row[1:] for row in group)
        for seq, group in groupby(chain.stream(rows), itemgetter(0))
    }
    for seq in sorted(found.keys() | batches.keys()):
        if seq not in batches:
            yield f"{table} has rows that no entry accounts for (batch {seq})"
        elif found.get(seq) != (batches[seq].rows, batches[seq].digest):
            yield f"the rows of {table} recorded by entry {seq} were changed or dropped"


def _objects(tx: Transaction) -> Iterator[str]:
    for digest, kind in tx.query("SELECT digest, kind FROM objects WHERE sha256(body) != digest"):
        yield f"object {short(digest)} ({kind}) does not match its digest"
