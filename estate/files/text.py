"""Bytes to text."""

from pathlib import Path

lazy from bs4.dammit import UnicodeDammit

from estate.domain.errors import Fault, InputError

LARGEST = 100_000_000
"""Bytes in one of the estate's own files, and in all of the map's together."""


def utf8(data: bytes, name: str) -> str:
    """A file in one of the estate's own formats, which messages call `name`."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(Fault(name, line, "this is not UTF-8; save the file as UTF-8")) from error


def read_utf8(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise InputError(Fault(name, 0, f"cannot be read: {error.strerror}")) from error
    if len(data) > LARGEST:
        raise InputError(Fault(name, 0, f"is over {LARGEST:,} bytes; split it or shorten it"))
    return utf8(data, name).replace("\r\n", "\n")


def decode(data: bytes) -> str:
    """A file that another program saved: a spreadsheet, an export, a source."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
