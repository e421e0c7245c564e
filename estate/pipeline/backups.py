"""Copies of the ledger, and the way back from one."""

import re
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from estate.domain.errors import EstateError, InputError
from estate.domain.plans import Grant
from estate.domain.signatures import PlanSigned, Signature
from estate.domain.values import Digest, Event, short
from estate.files.atomic import copy_durably
from estate.ledger import Ledger, Transaction
from estate.pipeline import grants, keys
from estate.pipeline.auditing import examine
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.plans import propose

_NAME = re.compile(r"ledger-\d{8}T\d{6}Z-(\d+)-([0-9a-f]{12})\.duckdb")
_SET_ASIDE = "set-aside"
_LONG_JOBS = ("run", "redirects", "publish", "backup")
"""Each would carry on into a restored ledger with what it had read from the old one."""


class Restored(Event, frozen=True):
    backup: str


class Backup(NamedTuple):
    entries: int
    head: str
    path: Path

    def is_part_of(self, tx: Transaction) -> bool:
        """Whether a ledger holds everything that this backup does."""
        found = tx.query("SELECT hash FROM entries WHERE seq = ?", self.entries)
        return short(found[0][0] if found else tx.ledger_id) == self.head


Consent = Callable[[Estate, Grant], Signature]
"""Has an editor sign a grant, with one of the keys of the estate that it is given."""


def backup_folder(estate: Estate) -> Path:
    return estate.root / Path(estate.settings.backups.folder).expanduser()


def backups(estate: Estate) -> list[Backup]:
    """Oldest first."""
    named = ((_NAME.fullmatch(p.name), p) for p in backup_folder(estate).glob("ledger-*.duckdb"))
    return sorted(Backup(int(name[1]), name[2], path) for name, path in named if name)


def lost_since_backup(estate: Estate, tx: Transaction) -> list[str]:
    """Why the ledger is not a continuation of its backups, if it is not."""
    strangers = [backup for backup in backups(estate) if not backup.is_part_of(tx)]
    return [
        f"{backup.path} holds entries that this ledger lacks, so the ledger was shortened or "
        "replaced. Run `estate ledger restore`, or to keep this ledger, move the backups away."
        for backup in strangers[-1:]
    ]


def back_up(estate: Estate, *, again: bool = False) -> Backup:
    """Add a generation, unless the latest is up to date. A copy counts once it has been checked.

    `again` replaces one that is up to date by its name, since it may have been damaged since.
    """
    with alone(estate, "backup", wait=True):
        earlier = backups(estate)
        with estate.ledger.transaction() as tx:
            if faults := lost_since_backup(estate, tx):
                raise EstateError(f"no backup was made: {faults[0]}")
            if earlier and earlier[-1].entries == tx.head()[0] and not again:
                return earlier[-1]
        folder = backup_folder(estate)
        aside = folder / ".unchecked.duckdb"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            head = estate.ledger.copy_to(aside)
            if _checked(aside, "no backup was made, since the ledger is damaged") != head:
                raise EstateError("no backup was made: the copy differs from the ledger")
            name = f"ledger-{_now()}-{head[0]}-{short(head[1])}.duckdb"
            if earlier and earlier[-1].entries == head[0]:
                name = earlier.pop().path.name
            backup = Backup(head[0], short(head[1]), aside.replace(folder / name))
        except OSError as error:
            raise EstateError(f"no backup was made in {folder}: {error.strerror}") from error
        finally:
            aside.unlink(missing_ok=True)
        # Each of these is wholly contained in the new one, so nothing is lost.
        for old in earlier[: 1 - estate.settings.backups.keep]:
            old.path.unlink()
        return backup


def restore(estate: Estate, backup: Path | None, consent: Consent | None) -> Path:
    """Make a backup the ledger. Whatever that displaces is set aside, not deleted."""
    if backup is None:
        if not (found := backups(estate)):
            raise InputError(
                f"there is no backup in {backup_folder(estate)}; name one with "
                "`estate ledger restore FILE`, or start afresh with `estate init .`"
            )
        backup = found[-1].path
    _checked(backup, f"{backup} is damaged; name an older one")
    # Everything is done to a copy, as an estate of its own, so only its keys are trusted.
    candidate = Estate(estate.root / "ledger.duckdb.restoring")
    with ExitStack() as stack:
        for job in _LONG_JOBS:
            stack.enter_context(alone(estate, job))
        stack.callback(shutil.rmtree, candidate.root, ignore_errors=True)
        _copy(Ledger(backup), Ledger(candidate.ledger_path))
        _replace(estate, candidate, backup, consent)
    return backup


def _copy(source: Ledger, target: Ledger) -> None:
    """With any log: a ledger that was set aside after a crash has its last commits there."""
    shutil.rmtree(target.path.parent, ignore_errors=True)  # What a killed restore left.
    target.path.parent.mkdir()
    copy_durably(source.path, target.path)
    if source.log.exists():
        copy_durably(source.log, target.log)


def _replace(estate: Estate, candidate: Estate, backup: Path, consent: Consent | None) -> None:
    ledger = Ledger(estate.ledger_path)
    if granted := ledger.path.exists():
        _grant(candidate, backup, consent)
    with candidate.ledger.transaction() as tx:
        later = [other.path for other in backups(estate) if not other.is_part_of(tx)]
        tx.append(Restored(backup.name))
    # Only the file is moved, so no commit may be left in its log.
    candidate.ledger.copy_to(whole := candidate.root / "whole")
    with ledger.locked():
        if ledger.path.exists() and not granted:
            raise EstateError(f"{ledger.path} has appeared meanwhile; nothing was changed")
        _set_aside(estate, [*later, ledger.path, ledger.log])
        whole.rename(ledger.path)


def _grant(candidate: Estate, backup: Path, consent: Consent | None) -> None:
    if consent is None:
        raise InputError(
            "this estate has a ledger, and restoring over it needs a signed grant; "
            "add `--key KEY`, with a key that the backup has enrolled"
        )
    grant = grants.draw_up("restore", backup.name)
    signature = consent(candidate, grant)
    with candidate.ledger.transaction() as tx:
        keys.record(tx, PlanSigned(propose(tx, grant), signature))
        if not grants.use_grant(tx, "restore", backup.name):
            raise EstateError("the grant has lapsed; nothing was changed")


def _checked(path: Path, refusal: str) -> tuple[int, Digest]:
    try:
        with Ledger(path).archived() as tx:
            entries, head, _, faults = examine(tx)
    except InputError:  # It is no ledger, or one of a later format.
        raise
    except EstateError as error:
        raise EstateError(f"{refusal}: {error.__cause__ or error}") from error
    if faults:
        raise EstateError("\n".join([f"{refusal}:", *faults]))
    return entries, head


def _set_aside(estate: Estate, paths: list[Path]) -> None:
    folder = backup_folder(estate) / _SET_ASIDE / f"{_now()}-{uuid4().hex[:6]}"
    for path in filter(Path.exists, paths):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, folder)


def _now() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
