"""Reading the files that have changed."""

from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, Future
from pathlib import Path

from estate.domain.values import digest_bytes
from estate.sources.formats import format_of_name
from estate.sources.outcome import Outcome
from estate.sources.reading import file_bytes, read_bytes
from estate.sources.refusal import SourceError

_IN_FLIGHT = 8  # Enough to keep workers busy, without a whole library's bytes in memory.


def read_changed(
    folder: Path, versions: Mapping[str, str], executor: Executor
) -> Iterator[Outcome]:
    """An outcome for each named file whose bytes are not those of its known version."""
    pending: deque[Future[Outcome]] = deque()
    for name, known in versions.items():
        try:
            data = file_bytes(folder / name)
        except SourceError as error:
            yield Outcome(name, error)
            continue
        if (version := digest_bytes(data)) != known:
            pending.append(executor.submit(_extract, name, data, version))
        if len(pending) > _IN_FLIGHT:
            yield pending.popleft().result()
    yield from (future.result() for future in pending)


def _extract(name: str, data: bytes, version: str) -> Outcome:
    try:
        return Outcome(name, read_bytes(data, format_of_name(name), name), version)
    except SourceError as error:
        return Outcome(name, error, version)
