"""The links in what a client was handed: a deck, a report, a spreadsheet or a list."""

import ctypes
import html
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

lazy import pypdfium2
lazy from pypdfium2 import raw

from estate.domain.errors import Fault, InputError
from estate.files.tables import LARGEST, read_tables
from estate.files.text import decode

_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}
_REST = r"[^\s<>\"“”«»`|\[\]]"
_URL = re.compile(
    rf"https?://{_REST}+|(?<![\w.@/-])(?:[a-z0-9-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}/{_REST}*",
    re.IGNORECASE,
)
_PATH = re.compile(rf"(?:^\s*(?:[-*+]|\d+[.)])?\s*|\]\(<?|\]:\s+)(/(?!/){_REST}*)")
_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"(?:\s+\\l\s+"([^"]+)")?')
_PART = re.compile(
    r"ppt/\w+/(slide|notesSlide)(\d+)\.xml|word/(document|footnotes|endnotes|header|footer)\d*\.xml"
)
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_WORD_ANCHOR = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}anchor"


class Link(NamedTuple):
    url: str
    place: str
    """Such as "slide 3" or "line 12"."""


def read_links(path: Path) -> list[Link]:
    try:
        if path.stat().st_size > LARGEST:
            raise _unreadable(path, f"it is over {LARGEST // 2**20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(Fault(str(path), 0, f"cannot be read: {error.strerror}")) from error
    links: Iterator[Link]
    if path.suffix.lower() in _TABLES:
        rows = (row for table in read_tables(path) for row in table)
        links = (Link(u, f"row {n}") for n, cells in rows for c in cells for u in _in_line(c))
    elif data.startswith(b"PK\x03\x04"):
        links = _in_office(path)
    elif data.startswith(b"%PDF-"):
        links = _in_pdf(path, data)
    elif "\0" in (text := decode(data)):
        raise _unreadable(path, "it is not text")
    else:
        lines = enumerate(text.splitlines(), 1)
        links = (Link(url, f"line {n}") for n, line in lines for url in _in_line(line))
    return list(dict.fromkeys(links))


def _in_line(line: str) -> list[str]:
    # Markdown's and HTML's escapes. Only whole entities: `&copy=1` is part of a query.
    line = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), line).replace("\\", "")
    return [*_in_text(line), *map(_trimmed, _PATH.findall(line))]


def _in_text(text: str) -> list[str]:
    return [_trimmed(url) for url in _URL.findall(text)]


def _trimmed(url: str) -> str:
    """Without the punctuation of the sentence around it."""
    depth = 0
    for position, character in enumerate(url):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth < 0:
            url = url[:position]
            break
    return url.rstrip(".,;:!?'’*…")


def _in_office(path: Path) -> Iterator[Link]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise _unreadable(path, f"it unpacks to over {LARGEST // 2**20} MB")
            parts = [part for name in archive.namelist() if (part := _PART.fullmatch(name))]
            if not parts:
                raise _unreadable(path, "it holds neither slides nor a Word document")
            for part in sorted(parts, key=lambda part: int(part[2] or 0)):
                place = part[3] or (f"slide {part[2]}" if part[1] == "slide" else "notes")
                yield from (Link(url, place) for url in _in_part(archive, part[0]))
    except (zipfile.BadZipFile, zlib.error, EOFError, ElementTree.ParseError) as error:
        raise _unreadable(path, str(error)) from error


def _in_part(archive: zipfile.ZipFile, name: str) -> Iterator[str]:
    part = PurePosixPath(name)
    relations = f"{part.parent}/_rels/{part.name}.rels"
    targets = {}
    if relations in archive.namelist():
        targets = {
            relation.get("Id"): relation.get("Target", "")
            for relation in ElementTree.fromstring(archive.read(relations))
            if relation.get("TargetMode") == "External"
        }
    for element in ElementTree.fromstring(archive.read(name)).iter():
        # Word keeps a link's anchor apart from its address.
        if target := targets.get(element.get(_RELATION)):
            yield _joined(target, element.get(_WORD_ANCHOR))
        # A paragraph's text is cut into runs anywhere, even inside a URL.
        if element.tag.endswith("}p"):
            yield from _in_text("".join(map(_text_of, element.iter())))
        codes = "".join(child.text or "" for child in element.iterfind("*/{*}instrText"))
        for address, anchor in _FIELD.findall(" ".join([codes, *element.attrib.values()])):
            yield _joined(address, anchor)


def _text_of(element: ElementTree.Element) -> str:
    if element.tag.endswith("}t"):
        return element.text or ""
    return " " if element.tag.endswith(("}br", "}tab")) else ""


def _joined(address: str, anchor: str | None) -> str:
    return f"{address}#{anchor}" if anchor else address


def _in_pdf(path: Path, data: bytes) -> Iterator[Link]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            for number, page in enumerate(document, 1):
                urls, position, link = [], ctypes.c_int(), raw.FPDF_LINK()
                while raw.FPDFLink_Enumerate(page, ctypes.byref(position), ctypes.byref(link)):
                    action = raw.FPDFLink_GetAction(link)
                    if size := raw.FPDFAction_GetURIPath(document, action, None, 0):
                        buffer = ctypes.create_string_buffer(size)
                        raw.FPDFAction_GetURIPath(document, action, buffer, size)
                        urls.append(buffer.value.decode(errors="replace"))
                # PDFium joins a line that ends in a hyphen, and puts U+FFFE for the hyphen.
                text = page.get_textpage().get_text_range().replace("\ufffe", "-")
                # A link's printed text may be cut short by the end of a line.
                urls += [url for url in _in_text(text) if not any(url in u for u in urls)]
                yield from (Link(url, f"page {number}") for url in urls)
    except pypdfium2.PdfiumError as error:
        raise _unreadable(path, str(error)) from error


def _unreadable(path: Path, why: str) -> InputError:
    advice = "save it as .pptx, .docx or .pdf with no password, or as a list of links"
    return InputError(Fault(str(path), 0, f"cannot be read for links ({why}); {advice}"))
