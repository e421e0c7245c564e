"""Keeping a second copy of a long job from starting."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from estate.domain.errors import EstateError
from estate.pipeline.estate import Estate


@contextmanager
def alone(estate: Estate, job: str, *, wait: bool = False) -> Iterator[None]:
    """The system drops the lock when its process ends, so a crash leaves nothing to clear."""
    lock = FileLock(estate.ledger_path.with_name(f"{estate.ledger_path.name}.{job}.lock"))
    try:
        lock.acquire(blocking=wait)
    except Timeout as error:
        raise EstateError(f"another `estate {job}` is at work here; let it finish") from error
    try:
        yield
    finally:
        lock.release()
