"""The ledger's file: made once, then opened by one caller at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import duckdb
from filelock import FileLock, Timeout

from estate.domain.errors import EstateError, InputError
from estate.domain.values import Digest
from estate.files.atomic import copy_durably
from estate.ledger.chain import quoted
from estate.ledger.transaction import Transaction
from estate.ledger.turns import Turns

FORMAT = 1

_PATIENCE = 120  # seconds
_POLL = 0.003


def _connect(path: Path, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {"autoinstall_known_extensions": False}
    if read_only:  # A typed query cannot reach other files either.
        config["enable_external_access"] = False
    connection = duckdb.connect(path, read_only, config)
    connection.execute("SET enable_progress_bar = false")  # It would draw on standard output.
    return connection


class Ledger:
    def __init__(self, path: Path, cache: Path | None = None) -> None:
        self.path = path
        self._cache = cache
        self._id: str | None = None
        self._turns = Turns(self._opened)

    @property
    def log(self) -> Path:
        """DuckDB's write-ahead log, which after a crash holds the latest commits."""
        return self._beside("wal")

    @property
    def id(self) -> str:
        if self._id is None:
            with self.transaction() as tx:
                return tx.ledger_id
        return self._id

    def create(self) -> None:
        with self.locked():
            if self.path.exists():
                raise InputError(f"{self.path} already exists; nothing was changed")
            if self.log.exists():
                raise InputError(
                    f"{self.log} belongs to a ledger that is missing; put that ledger back, "
                    "run `estate ledger restore`, or move the file away"
                )
            aside = self._beside(uuid4().hex)
            with _connect(aside) as connection:
                _define(connection)
            aside.rename(self.path)

    def require(self) -> None:
        # DuckDB would make an empty one without a word.
        if not self.path.is_file():
            raise InputError(
                f"there is no ledger at {self.path}. If this estate had one, run "
                "`estate ledger restore`. To start a new one here, run `estate init .`"
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Exclude every other thread and process. Never nest this, or hold it over a network."""
        lock = FileLock(self._beside("lock"), thread_local=False)
        try:
            # Whoever waits holds the turnstile, so a busy writer cannot take the next turn too.
            with FileLock(self._beside("turnstile")).acquire(_PATIENCE, poll_interval=_POLL):
                lock.acquire(_PATIENCE, poll_interval=_POLL)
        except Timeout as error:
            raise EstateError(
                f"another command has held {self.path} for {_PATIENCE} seconds; "
                "let it finish or stop it, then try again"
            ) from error
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._explained(), self._turns.take() as tx:
            tx.connection.begin()
            try:
                yield tx
            except BaseException:
                with suppress(duckdb.Error):  # A failed database has nothing to roll back.
                    tx.connection.rollback()
                raise
            tx.connection.commit()
        self.require()  # Writes to a file that was deleted meanwhile succeed, and vanish.

    def kept_open(self) -> AbstractContextManager[None]:
        """For a job of many small transactions. Whoever else wants the ledger still gets it."""
        return self._turns.linger(self._is_wanted)

    def _is_wanted(self) -> bool:
        try:
            with FileLock(self._beside("turnstile")).acquire(blocking=False):
                return False
        except Timeout:
            return True

    @contextmanager
    def read_only(self) -> Iterator[Transaction]:
        """For a person's own queries."""
        with self._explained(), self._opened(read_only=True) as tx:
            yield tx

    @contextmanager
    def archived(self) -> Iterator[Transaction]:
        """For a copy that nothing writes to, which therefore needs no lock."""
        with self._explained(), _connect(self.path, read_only=True) as connection:
            yield Transaction(connection, self._identify(connection))

    def copy_to(self, path: Path) -> tuple[int, Digest]:
        """Copy the file with all its commits, and return the head of the chain in it."""
        with self._explained(), self.locked():
            with self._existing() as connection:
                head = Transaction(connection, self._identify(connection)).head()
                connection.execute("CHECKPOINT")
            copy_durably(self.path, path)
        return head

    @contextmanager
    def _opened(self, *, read_only: bool = False) -> Iterator[Transaction]:
        with self.locked(), self._existing(read_only=read_only) as connection:
            yield Transaction(connection, self._identify(connection), self._cache)

    def _existing(self, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
        """DuckDB cannot be told not to create a file, so one deleted while it starts is remade."""
        self.require()
        connection = _connect(self.path, read_only=read_only)
        try:
            connection.table("identity")
        except duckdb.CatalogException:
            if not read_only and not connection.execute("SHOW ALL TABLES").fetchall():
                connection.close()
                self.path.unlink(missing_ok=True)
                self.require()
        return connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.OperationalError, duckdb.FatalException, duckdb.InternalException) as error:
            raise EstateError(
                f"{self.path} cannot be used: {error}\nIf the disk is full, free some space "
                "and try again. If the file is damaged, run `estate ledger restore`."
            ) from error

    def _identify(self, connection: duckdb.DuckDBPyConnection) -> str:
        try:
            [(found, version)] = connection.execute("SELECT id, format FROM identity").fetchall()
        except duckdb.CatalogException as error:
            raise InputError(
                f"{self.path} is not a ledger; move it away and run `estate ledger restore`"
            ) from error
        if version > FORMAT:
            raise InputError(
                f"{self.path} has format {version}, and this version of estate reads up to "
                f"format {FORMAT}; upgrade content-estate"
            )
        if self._id not in (None, found):
            raise EstateError(f"{self.path} was replaced by another ledger; run the command again")
        self._id = found
        return str(found)

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{suffix}")


def _define(connection: duckdb.DuckDBPyConnection) -> None:
    connection.begin()
    for definition in sorted(Path(__file__).parent.glob("*.sql")):
        connection.execute(definition.read_text(encoding="utf-8"))
    connection.execute("INSERT INTO identity VALUES (?, ?)", [uuid4().hex, FORMAT])
    tables = connection.execute("SHOW TABLES").fetchall()
    # A trigger cannot raise, but it can insert into a table that refuses every row.
    connection.execute("CREATE TABLE append_only (refused BOOLEAN CHECK (false))")
    for (table,) in tables:
        for action in ("UPDATE", "DELETE"):
            connection.execute(
                f"CREATE TRIGGER {table}_no_{action} BEFORE {action} ON {quoted(table)} "
                "FOR EACH STATEMENT INSERT INTO append_only VALUES (true)"
            )
    connection.commit()
