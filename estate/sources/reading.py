"""A source's bytes as a snapshot. Each format's libraries load only when it is met."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace
lazy from bs4.dammit import EncodingDetector

from estate.domain.sources import Snapshot
from estate.files.text import decode
from estate.sources.formats import Format, format_of_name
from estate.sources.refusal import MEGABYTE, SourceError, too_large
lazy from estate.sources.html import read_html
lazy from estate.sources.markdown import read_markdown
lazy from estate.sources.pdf import read_pdf
lazy from estate.sources.plain import read_plain
lazy from estate.sources.word import read_word

LARGEST_FILE = 50 * MEGABYTE
LARGEST_TEXT = 10 * MEGABYTE

# Tabs, line ends and form feeds are the only control characters that text has a use for.
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ufffe\uffff]")


def read_file(path: Path) -> Snapshot:
    """Raises `SourceError` with the state of a file that gives no text."""
    return read_bytes(file_bytes(path), format_of_name(path.name), path.name)


def file_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise SourceError("empty", "this is a folder, and no document in it is listed")
        if not path.is_file():
            raise SourceError("missing", "there is no such file or folder")
        if path.stat().st_size > LARGEST_FILE:
            raise too_large(LARGEST_FILE // MEGABYTE, "MB")
        return path.read_bytes()
    except OSError as error:
        raise SourceError("unreachable", f"it cannot be read: {error.strerror}") from error


def read_bytes(data: bytes, kind: Format | None, name: str, charset: str = "") -> Snapshot:
    """`name` is the file's, which titles a document that has no title of its own."""
    if not data.strip():
        raise SourceError("empty", "there is nothing in it")
    snapshot = _read(data, kind, charset)
    if not snapshot.text:
        raise SourceError("empty", "there is no text in it")
    words = re.sub(r"[-_\s]+", " ", PurePosixPath(name).stem).strip()
    return replace(snapshot, title=snapshot.title or words[:1].upper() + words[1:])


def _read(data: bytes, kind: Format | None, charset: str) -> Snapshot:
    match kind:
        case "markdown":
            return read_markdown(_text(data, charset))
        case "text":
            return read_plain(_text(data, charset))
        case "html":
            declared = charset or EncodingDetector.find_declared_encoding(data, is_html=True)
            return read_html(_text(data, declared or ""))
        case "pdf":
            return read_pdf(data)
        case "word":
            return read_word(data)
    raise SourceError("unsupported", "save it as PDF, Word (.docx), HTML, Markdown or text")


def _text(data: bytes, charset: str) -> str:
    if len(data) > LARGEST_TEXT:
        raise too_large(LARGEST_TEXT // MEGABYTE, "MB of text")
    # Browsers, too, read Latin-1 as Windows-1252, and it is what servers say when they do not know.
    if charset.lower() not in ("", "utf-8", "iso-8859-1", "latin1", "us-ascii"):
        with suppress(LookupError, ValueError):
            data = data.decode(charset).encode()
    text, controls = _CONTROL.subn("", decode(data))
    if controls > len(text) / 50:
        raise SourceError("corrupt", "it holds binary data, not text")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
