"""The ledger's objects that a build needs, kept on disk so that memory stays small."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import IO

from estate.domain.values import Digest

Fetch = Callable[[Collection[Digest]], Iterable[tuple[Digest, bytes]]]


class Shelf:
    """With these at hand the ledger can be closed, and any forked process can read them."""

    def __init__(self, fetch: Fetch, file: IO[bytes]) -> None:
        self._fetch, self._file = fetch, file
        self._places: dict[Digest, tuple[int, int]] = {}

    def arriving(self, names: Iterable[Digest]) -> Iterator[tuple[Digest, bytes]]:
        """Fetch those that are not here yet, and show each as it comes."""
        if missing := {name for name in names if name not in self._places}:
            for name, data in self._fetch(missing):
                self._places[name] = len(data), self._file.tell()
                self._file.write(data)
                yield name, data
            self._file.flush()

    def stock(self, names: Iterable[Digest]) -> None:
        for _ in self.arriving(names):
            pass

    def read(self, name: Digest) -> bytes:
        return os.pread(self._file.fileno(), *self._places[name])
