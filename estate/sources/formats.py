"""The formats that sources come in, and how each is recognised."""

from pathlib import PurePosixPath
from typing import Literal

Format = Literal["markdown", "text", "html", "pdf", "word"]

_SUFFIXES: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
    ".text": "text",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "word",
}
_MEDIA_TYPES: dict[str, Format] = {
    "text/markdown": "markdown",
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "word",
}

UNSUPPORTED = (".doc", ".epub", ".mht", ".mhtml", ".odt", ".pages", ".ppt", ".pptx", ".rtf")
"""Documents that a folder's owner would expect to count, so they are reported, not passed over."""


def format_of_name(name: str) -> Format | None:
    return _SUFFIXES.get(PurePosixPath(name).suffix.lower())


def format_of_response(media_type: str, path: str, body: bytes) -> Format | None:
    """Servers send documents under general types, such as `application/octet-stream`."""
    if body.startswith(b"%PDF-"):
        return "pdf"
    general: dict[str, Format] = {"text/plain": "text", "": "html"}
    return _MEDIA_TYPES.get(media_type) or format_of_name(path) or general.get(media_type)
