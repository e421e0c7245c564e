"""Recording exports, so that the same figures are kept, and counted, once."""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from estate.domain.demand import Export
from estate.domain.errors import Fault, InputError
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline.estate import Estate
lazy from estate.demand.exports import read_export

BATCH = 20_000
"""The most rows inserted, or queries routed, in one step."""

_FOLDER = "demand"

log = logging.getLogger(__name__)


def import_exports(estate: Estate) -> None:
    """Bring the ledger up to date with `sources/demand/`. Sound files are kept if others fail."""
    with estate.ledger.transaction() as tx:
        recorded = in_force(tx, f"{_FOLDER}/")
    faults: list[Fault | str] = []
    for source, path in _files(estate):
        try:
            content = _digest(path, f"sources/{source}")
            if recorded.pop(source, None) != content:
                _import(estate, source, path, content)
        except InputError as error:
            faults += error.faults
    if recorded:
        with estate.ledger.transaction() as tx:
            retire(tx, recorded)
    if faults:
        raise InputError(*faults)


def today() -> date:
    return datetime.now(UTC).date()


def in_force(tx: Transaction, prefix: str) -> dict[str, Digest]:
    """The sources that count, among those whose names begin so, and what each holds."""
    tx.define_views("demand")
    matching = "SELECT source, export FROM demand_sources WHERE starts_with(source, ?)"
    return dict(tx.query(matching, prefix))


def retire(tx: Transaction, sources: Iterable[str]) -> None:
    """Stop counting these sources. Their figures stay in the history."""
    tx.insert("demand_imports", [(source, *[None] * 6, today()) for source in sources])


def record(
    tx: Transaction, source: str, content: Digest, export: Export, *, daily: bool = False
) -> None:
    """Record what a source now holds. `content` is the digest that names it."""
    if not tx.query("SELECT 1 FROM demand_imports WHERE export = ?", content):
        _record_rows(tx, content, export)
    first, last = export.period or (None, None)
    row = (source, content, export.provider, daily, first, last, export.anonymised, today())
    tx.insert("demand_imports", [row])


def _record_rows(tx: Transaction, content: Digest, export: Export) -> None:
    for part in batches(export.figures):
        rows = [
            (
                content,
                f.query.lower(),
                f.impressions,
                f.clicks,
                f.volume,
                f.volume_high,
                f.position,
                f.intent,
            )
            for f in part
        ]
        tx.insert("demand_figures", rows)
    for part in batches(export.pages):
        pages = [
            (content, f.query.lower(), f.url, f.impressions, f.clicks, f.position) for f in part
        ]
        tx.insert("demand_pages", pages)
    new = tx.query(
        "SELECT query FROM demand_figures ANTI JOIN demand_queries USING (query) "
        "WHERE export = ? ORDER BY query",
        content,
    )
    for queries in batches(new):
        tx.insert("demand_queries", queries)


def _import(estate: Estate, source: str, path: Path, content: Digest) -> None:
    export = read_export(path, f"sources/{source}")
    with estate.ledger.transaction() as tx:
        record(tx, source, content, export)
    log.info("Read sources/%s: %s queries.", source, f"{len(export.figures):,}")


def _files(estate: Estate) -> Iterator[tuple[str, Path]]:
    for path in sorted((estate.sources_folder / _FOLDER).rglob("*")):
        source = path.relative_to(estate.sources_folder)
        # Spreadsheets leave lock files beside a file that is open, and Markdown is for notes.
        hidden = any(part.startswith((".", "~$")) for part in source.parts)
        if not (hidden or path.is_dir() or path.suffix.lower() == ".md"):
            yield source.as_posix(), path


def _digest(path: Path, name: str) -> Digest:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(Fault(name, 0, f"cannot be read: {error.strerror}")) from error


def batches[T](rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))
