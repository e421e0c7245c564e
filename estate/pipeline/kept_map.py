"""The valid map, kept for as long as its files stay as they are.

Parsing and checking takes a tenth of a second for each thousand topics, and heavy imports.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

import estate
from estate.domain.topics import TopicalMap
from estate.domain.values import Digest, digest, digest_bytes
from estate.files.atomic import write_atomically
from estate.files.text import LARGEST
lazy from estate.topical_map import load_map


def recall_map(folder: Path, memo: Path) -> TopicalMap:
    version = _version(folder)
    with suppress(OSError, msgspec.DecodeError):
        kept, topical_map = msgspec.msgpack.decode(memo.read_bytes(), type=tuple[str, TopicalMap])
        if kept == version:
            return topical_map

    topical_map = load_map(folder)
    if version and version == _version(folder):  # Nobody saved a file meanwhile.
        with suppress(OSError):  # A full or read-only disk costs only time.
            write_atomically(memo, msgspec.msgpack.encode((version, topical_map)))
    return topical_map


def _version(folder: Path) -> Digest | None:
    """Of the files, and of the code that checks them. None leaves the fault to the loader."""
    code = Path(estate.__file__).with_name("topical_map").glob("*.py")
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix.lower()[:2] == ".y")
    try:
        if sum(path.stat().st_size for path in paths) > LARGEST:
            return None
        files = [(bytes(path), digest_bytes(path.read_bytes())) for path in paths]
    except OSError:
        return None
    return digest((max(path.stat().st_mtime_ns for path in code), files))
