"""The ledger: one DuckDB file, append-only and hash-chained, opened in short turns."""

from estate.ledger.file import FORMAT, Ledger
from estate.ledger.transaction import Entry, Transaction

__all__ = ["FORMAT", "Entry", "Ledger", "Transaction"]
