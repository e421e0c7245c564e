"""Reading the files that have changed."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future
from pathlib import Path

from estate.domain.values import digest_bytes
from estate.sources.formats import format_of_name
from estate.sources.outcome import Outcome
from estate.sources.reading import file_bytes, read_bytes
from estate.sources.refusal import SourceError

_PARCEL = 100_000  # bytes; sending one short note to a worker takes longer than reading it

_File = tuple[str, bytes, str]
"""A name, its bytes and their version."""


def read_changed(
    folder: Path, versions: Mapping[str, str], executor: Executor, in_flight: Callable[[], int]
) -> Iterator[Outcome]:
    """An outcome for each named file whose bytes are not those of its known version.

    `in_flight` says how many tasks keep the workers busy, so that no more bytes are in memory.
    """
    pending: deque[Future[list[Outcome]]] = deque()
    parcel: list[_File] = []
    for name, known in versions.items():
        try:
            data = file_bytes(folder / name)
        except SourceError as error:
            yield Outcome(name, error)
            continue
        if (version := digest_bytes(data)) != known:
            parcel.append((name, data, version))
            if sum(len(data) for _, data, _ in parcel) >= _PARCEL:
                pending.append(executor.submit(_extract_all, parcel))
                parcel = []
                if len(pending) > in_flight():
                    yield from pending.popleft().result()
    if parcel:
        pending.append(executor.submit(_extract_all, parcel))
    yield from (outcome for future in pending for outcome in future.result())


def _extract_all(files: list[_File]) -> list[Outcome]:
    return [_extract(*file) for file in files]


def _extract(name: str, data: bytes, version: str) -> Outcome:
    try:
        return Outcome(name, read_bytes(data, format_of_name(name), name), version)
    except SourceError as error:
        return Outcome(name, error, version)
