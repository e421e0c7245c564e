"""What can be read and added while the ledger is open."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from duckdb import DuckDBPyConnection

from estate.domain.errors import EstateError
from estate.domain.values import Digest, Event, Value, digest_bytes, encode, short
from estate.ledger import chain, shelf
from estate.ledger.reference import VIEWS

E_co = TypeVar("E_co", bound=Event, covariant=True)


class Entry(NamedTuple, Generic[E_co]):  # noqa: UP046 (mypy would infer it to be invariant)
    seq: int
    at: datetime
    event: E_co


class Transaction:
    """All of it is committed, or none. Get one from `Ledger.transaction`."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        ledger_id: str,
        cache: Path | None = None,
        until: datetime | None = None,
    ) -> None:
        self.connection = connection
        self.ledger_id = ledger_id
        self._cache = cache
        self._until = until

    def query(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def define_views(self, only: str = "*") -> None:
        """Let queries use `views/`. They are not stored, so they can change with the code.

        Files are read in the order of their names. One that needs no other can be read `only`.
        """
        for definition in sorted(VIEWS.glob(f"{only}.sql")):
            self.connection.execute(definition.read_text(encoding="utf-8"))

    # Events

    def head(self) -> tuple[int, Digest]:
        """The last entry's number and hash."""
        # Two plain queries take a fraction of the time of one that sorts.
        [(seq,)] = self.query("SELECT max(seq) FROM entries")
        last = self.query("SELECT hash FROM entries WHERE seq = ?", seq)
        return (seq, last[0][0]) if last else (0, self.ledger_id)

    def append(self, *events: Event) -> None:
        if not events:
            return
        seq, previous = self.head()
        now = datetime.now(UTC).replace(tzinfo=None)
        rows = []
        for event in events:
            seq += 1
            row = (seq, now, type(event).__name__, event.subject, encode(event).decode())
            previous = chain.link(previous, *row)
            rows.append((*row, previous))
        self._insert("entries", rows)

    def history[E: Event](self, kind: type[E], subject: str | None = None) -> list[Entry[E]]:
        """Every event of a kind, oldest first."""
        return self._entries(kind, None if subject is None else [subject], "")

    def latest[E: Event](
        self, kind: type[E], subjects: Collection[str] | None = None
    ) -> dict[str, Entry[E]]:
        """The last event of a kind for each subject, oldest first."""
        last = "AND seq IN (SELECT max(seq) FROM entries WHERE {matching} GROUP BY subject)"
        return {entry.event.subject: entry for entry in self._entries(kind, subjects, last)}

    def as_of(self, moment: datetime) -> Transaction:
        """A view whose `history` and `latest` know nothing that was recorded later."""
        return Transaction(self.connection, self.ledger_id, self._cache, moment)

    def _entries[E: Event](
        self, kind: type[E], subjects: Collection[str] | None, narrower: str
    ) -> list[Entry[E]]:
        matching, parameters = "kind = $kind", dict[str, object](kind=kind.__name__)
        if subjects is not None:
            matching += " AND subject IN (SELECT unnest($subjects::VARCHAR[]))"
            parameters["subjects"] = list(subjects)
        if self._until is not None:
            matching += " AND recorded <= $until"
            parameters["until"] = self._until.astimezone(UTC).replace(tzinfo=None)
        rows = self.connection.execute(
            f"SELECT seq, recorded, body FROM entries WHERE {matching} "
            f"{narrower.format(matching=matching)} ORDER BY seq",
            parameters,
        ).fetchall()
        decode = msgspec.json.Decoder(kind).decode
        return [Entry(seq, at.replace(tzinfo=UTC), decode(body)) for seq, at, body in rows]

    # Batch tables

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Add rows, without their `batch` column, and one entry that chains them."""
        if not rows:
            return
        batch = self.head()[0] + 1
        self._insert(table, rows, batch)
        name = chain.quoted(table)
        described = self.connection.execute(f"SELECT * FROM {name} LIMIT 0").description
        # An object's body is covered by its digest, which is in the same row.
        covered = (column[0] for column in described[1:])
        columns = tuple(column for column in covered if (table, column) != ("objects", "body"))
        # Sealed as they read back, so that the seal does not depend on how a value was passed.
        stored = self.connection.execute(
            f"SELECT {chain.column_list(columns)} FROM {name} WHERE batch = ? ORDER BY rowid",
            [batch],
        )
        self.append(chain.Batch(table, columns, *chain.seal(chain.stream(stored))))

    def _insert(self, table: str, rows: Sequence[Sequence[object]], *constants: int) -> None:
        columns = [list(column) for column in zip(*rows, strict=True)]
        values = ["?"] * len(constants) + ["unnest(?)"] * len(columns)
        self.connection.execute(
            f"INSERT INTO {chain.quoted(table)} SELECT {', '.join(values)}", [*constants, *columns]
        )

    # Objects

    def store(self, *objects: Value | bytes) -> list[Digest]:
        """Keep values, or the bytes of files, and return their digests. Each is kept once."""
        digests, rows = [], {}
        for item in objects:
            kind, body = (
                ("File", item) if isinstance(item, bytes) else (type(item).__name__, encode(item))
            )
            digests.append(name := digest_bytes(body))
            rows[name] = (name, kind, body)
        for name in self.holds(rows):
            del rows[name]
        self.insert("objects", list(rows.values()))
        return digests

    def holds(self, digests: Iterable[Digest]) -> set[Digest]:
        return {row[0] for row in self._lookup("digest FROM objects WHERE digest", digests)}

    def stream(self, digests: Iterable[Digest]) -> Iterator[tuple[Digest, bytes]]:
        """The stored bytes of objects in one pass, each checked against the digest that names it.

        Make no other query until the stream ends.
        """
        unseen = set(digests)
        for name, body in self._lookup("digest, body FROM objects WHERE digest", unseen):
            if digest_bytes(body) == name:
                unseen.remove(name)
                yield name, body
        if unseen:
            raise EstateError(
                f"the ledger's object {short(min(unseen))} is missing or altered; "
                "run `estate ledger verify`, then `estate ledger restore`"
            )

    def read(self, digests: Iterable[Digest]) -> dict[Digest, bytes]:
        return dict(self.stream(digests))

    def load[V: Value](self, kind: type[V], digests: Iterable[Digest]) -> dict[Digest, V]:
        decode = msgspec.json.Decoder(kind).decode
        return {name: decode(body) for name, body in self.read(digests).items()}

    def load_scattered[V: Value](
        self, kind: type[V], digests: Collection[Digest]
    ) -> dict[Digest, V]:
        """As `load`, for objects that are added one at a time and always wanted all together."""
        if not (self._cache and digests):
            return self.load(kind, digests)
        bodies = shelf.take(self._cache / kind.__name__, digests, self.read)
        return {name: msgspec.json.decode(body, type=kind) for name, body in bodies.items()}

    def get[V: Value](self, kind: type[V], digest: Digest) -> V:
        return self.load(kind, [digest])[digest]

    # Stage outputs

    def recall[V: Value](self, kind: type[V], inputs: Iterable[Digest]) -> dict[Digest, V]:
        """The recorded output for each digest of inputs that has one."""
        outputs = dict(self._lookup("inputs, digest FROM outputs WHERE inputs", inputs))
        values = self.load(kind, outputs.values())
        return {key: values[name] for key, name in outputs.items()}

    def remember(self, outputs: Mapping[Digest, tuple[str, Value]]) -> None:
        """Record each stage's name and output under the digest of its inputs. The first stands."""
        known = {row[0] for row in self._lookup("inputs FROM outputs WHERE inputs", outputs)}
        new = [(key, *outputs[key]) for key in outputs if key not in known]
        digests = self.store(*(value for _, _, value in new))
        self.insert("outputs", [(*row[:2], d) for row, d in zip(new, digests, strict=True)])

    def _lookup(self, selection: str, digests: Iterable[Digest]) -> Iterator[Any]:
        # One string crosses into DuckDB in a fraction of the time and memory that a list takes.
        if wanted := " ".join(digests):
            sql = f"SELECT {selection} IN (SELECT unnest(string_split(?, ' ')))"
            yield from chain.stream(self.connection.execute(sql, [wanted]))
