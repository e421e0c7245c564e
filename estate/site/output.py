"""The files of a build on disk, and what is remembered so that the next build can keep them."""

# ruff: noqa: PTH102, PTH103, PTH104, PTH108, PTH116, PTH123

import os
from contextlib import suppress
from pathlib import Path

import msgspec
lazy import nh3
lazy import pyromark

from estate.domain.topics import Address
from estate.domain.values import Digest, digest_bytes
from estate.site.navigation import Head

_BUFFER = 4096  # Left to itself, `open` asks the system about each file in turn.

Stamp = tuple[int, int, int]
"""A file's inode, size and time of change, which a rename or a hard link leaves as they are."""


class Written(msgspec.Struct, frozen=True, array_like=True, gc=False):
    address: Address
    key: Digest
    """Of everything the file was made from, but for where its links lead."""
    digest: Digest
    stamp: Stamp
    canonical: str
    anchors: tuple[str, ...]
    links: tuple[tuple[str, str], ...]
    """Each link within the site as it was written, and as it was resolved."""
    search_entry: bytes


class Memo(msgspec.Struct, frozen=True):
    heads: dict[Digest, Head] = {}
    files: dict[str, Written] = {}


def recall(path: Path) -> Memo:
    """What the last build remembered, if this same code made it."""
    try:
        version, memo = msgspec.msgpack.decode(path.read_bytes(), type=tuple[str, Memo])
    except FileNotFoundError, msgspec.DecodeError:
        return Memo()
    return memo if version == _version() else Memo()


def remember(path: Path, memo: Memo) -> None:
    # Half a memo does not decode, so this needs none of the care that a record does.
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.msgpack.encode((_version(), memo)))


def _version() -> Digest:
    package = Path(__file__).parent
    code = sorted([*package.glob("*.py"), *package.with_name("markup").glob("*.py")])
    libraries = f"{nh3.__version__} {pyromark.__version__}".encode()  # type: ignore[attr-defined]
    return digest_bytes(b"".join([libraries, *(path.read_bytes() for path in code)]))


class Folder:
    """Paths are plain strings here: `pathlib` costs more than the system calls it would wrap."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._prefix = f"{path}/"

    def stamp(self, file: str) -> Stamp | None:
        try:
            return _stamp(os.stat(self._prefix + file))
        except FileNotFoundError, NotADirectoryError:
            return None

    def write(self, file: str, data: bytes) -> Stamp:
        with open(self._make_way(file), "xb", buffering=_BUFFER) as stream:
            stream.write(data)
            stream.flush()
            return _stamp(os.fstat(stream.fileno()))

    def link(self, file: str, source: Folder) -> None:
        os.link(source._prefix + file, self._make_way(file))

    def take(self, file: str, source: Folder) -> None:
        path = self._make_way(file)
        # Renaming over a file makes ext4 write the new one to disk at once, which is far slower.
        with suppress(FileNotFoundError):
            os.unlink(path)
        os.rename(source._prefix + file, path)

    def _make_way(self, file: str) -> str:
        path = self._prefix + file
        try:
            os.mkdir(path.rpartition("/")[0])
        except FileExistsError:
            pass
        except FileNotFoundError:
            os.makedirs(path.rpartition("/")[0], exist_ok=True)
        return path


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_ino, status.st_size, status.st_mtime_ns
