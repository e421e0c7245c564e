"""`estate ledger verify` and `sql`: looking into the ledger without changing it."""

from typing import Any, NamedTuple

import duckdb

from estate.domain.errors import InputError
from estate.domain.signatures import FrameSigned, PlanSigned, RevisionSigned
from estate.domain.values import Digest
from estate.ledger import Entry, Transaction
from estate.ledger.audit import audit
from estate.pipeline.addressing import placement_faults
from estate.pipeline.estate import Estate
from estate.pipeline.keys import Signed, signature_faults


class Audit(NamedTuple):
    entries: int
    head: Digest
    signatures: int
    faults: list[str]


def examine(tx: Transaction) -> Audit:
    """The chain, every row and every signature."""
    if faults := audit(tx):
        return Audit(*tx.head(), 0, faults)
    signed: list[Entry[Signed]]
    signed = [*tx.history(RevisionSigned), *tx.history(FrameSigned), *tx.history(PlanSigned)]
    return Audit(*tx.head(), len(signed), [*signature_faults(tx, signed), *placement_faults(tx)])


def query(estate: Estate, sql: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows of a person's query."""
    with estate.ledger.read_only() as tx:
        tx.define_views()
        try:
            result = tx.connection.sql(sql)
            if result is None:
                raise InputError("that is not a query; the ledger can only be read")
            # Python would need a time-zone library for these, so they come as text.
            columns = [
                f"#{number}" + ("::VARCHAR" if "TIME ZONE" in str(kind) else "")
                for number, kind in enumerate(result.types, 1)
            ]
            return result.columns, result.project(", ".join(columns)).fetchall()
        except duckdb.Error as error:
            raise InputError(str(error)) from error
