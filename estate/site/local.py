"""The folder that `estate build` keeps up to date, in which it touches only its own files."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from estate.domain.errors import EstateError, InputError
from estate.domain.values import encode
from estate.files.atomic import write_atomically
from estate.site.output import Folder

_INVENTORY = ".estate-build"


class LocalFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._owned: set[str] = set()

    @contextmanager
    def aside(self) -> Iterator[Path]:
        """An empty folder on the same disk, for one build at a time."""
        self._take_stock()
        aside = self.path.with_name(f".{self.path.name}.building")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock")):
                self._take_stock()
                shutil.rmtree(aside, ignore_errors=True)  # What a killed build left.
                aside.mkdir()
                try:
                    yield aside
                finally:
                    shutil.rmtree(aside, ignore_errors=True)
        except OSError as error:
            raise EstateError(
                f"{error.filename or self.path} cannot be written: {error.strerror}. "
                "Put that right, or name another folder with `--out DIR`."
            ) from error

    def update(self, aside: Path, files: Collection[str], kept: Collection[str]) -> None:
        """Come to hold `files`: those that are `kept` here, and the rest from `aside`."""
        if not self.path.exists():
            (aside / _INVENTORY).write_bytes(encode(sorted(files)))
            aside.rename(self.path)
            return
        # Listed first, so that whatever an interruption leaves is known to the next build.
        if not self._owned.issuperset(files):
            self._list(self._owned.union(files))
        retired = self._owned.difference(files)
        for file in retired:
            self._remove(self.path / file)
        target, source = Folder(self.path), Folder(aside)
        for file in set(files).difference(kept):
            target.take(file, source)
        if retired:
            self._list(files)

    def _take_stock(self) -> None:
        try:
            self._owned = msgspec.json.decode((self.path / _INVENTORY).read_bytes(), type=set[str])
        except (OSError, msgspec.DecodeError) as error:
            if self.path.exists() and (not self.path.is_dir() or any(self.path.iterdir())):
                raise InputError(
                    f"{self.path} was not made by `estate build`, so it was left as it is. "
                    "Name a new or empty folder with `--out DIR`."
                ) from error

    def _remove(self, path: Path) -> None:
        if path.resolve().is_relative_to(self.path):
            path.unlink(missing_ok=True)
            with suppress(OSError):  # Ends at the first folder that still holds something.
                for parent in path.parents:
                    parent.rmdir()

    def _list(self, files: Iterable[str]) -> None:
        write_atomically(self.path / _INVENTORY, encode(sorted(files)))
