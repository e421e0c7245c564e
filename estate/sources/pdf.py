"""A PDF's lines, each with its page, place and type size."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from msgspec.structs import replace

from estate.domain.sources import Snapshot
from estate.sources.reflow import Line, reflow
from estate.sources.refusal import SourceError, too_large

MOST_PAGES = 3000
_BARE = 80  # characters; a scanner's stamp or a page number is no text layer
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents.
# PDFium runs a line that ends in a hyphen into the next, and leaves U+FFFE or U+0002 there.
_LINE = re.compile("[^\\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_UNMAPPED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_FIXED_PITCH = re.compile(rb"mono(?!type)|courier|consol|menlo|nimbusmon|cmtt|sftt", re.IGNORECASE)
_BOLD = re.compile(rb"bold|black|demi|-medi\b|cmbx|sfbx", re.IGNORECASE)
_FILE_NAME = re.compile(r"untitled.*|\(anonymous\)|microsoft .* - .*|.*\.\w{3,4}", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\ufffe\x02\u2010\u2011", "-")
    | dict.fromkeys("\uf0b7\uf0a7", "•")  # Word's bullets, from its Symbol and Wingdings fonts
)


def read_pdf(data: bytes) -> Snapshot:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise too_large(MOST_PAGES, "pages")
            title = " ".join(document.get_metadata_value("Title").split())
            pages, pictures = zip(*map(_page, document), strict=True)
    except (pdfium.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SourceError(
                "encrypted", "it needs a password; save a copy without one"
            ) from error
        raise SourceError("corrupt", "it is damaged, or is not a PDF") from error
    text = "".join(line.text for page in pages for line in page)
    if sum(pictures) > 0.8 * len(pages) or len(_UNMAPPED.findall(text)) > len(text) / 4:
        raise SourceError("scanned", "it has no readable text; run it through text recognition")
    snapshot = reflow([[_legible(line) for line in page] for page in pages])
    return snapshot if not title or _FILE_NAME.fullmatch(title) else replace(snapshot, title=title)


def _legible(line: Line) -> Line:
    """A glyph that stands for no known character is shown as such: it may have been a digit."""
    return line._replace(text=_UNMAPPED.sub("\ufffd", line.text))


def _page(page: pdfium.PdfPage) -> tuple[list[Line], bool]:
    """A page's lines, and whether it is only a picture."""
    with closing(page), closing(page.get_textpage()) as layer:
        lines = list(_lines(layer))
        bare = sum(len(line.text) for line in lines) < _BARE
        return lines, bare and any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(layer: pdfium.PdfTextPage) -> Iterator[Line]:
    text = layer.get_text_range(errors="replace")
    for found in _LINE.finditer(text):
        written = found[0].rstrip()
        start = len(text[: found.start()].encode("utf-16-le")) // 2
        first, middle, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(layer, start + offset), 0)
            for offset in (0, _middle(written), len(written) - 1)
        )
        fonts = [_font(layer, index) for index in (first, middle, last)]
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(layer, middle, x, y)
        yield Line(
            " ".join(written.translate(_TYPOGRAPHY).split()),
            left=layer.get_charbox(first)[0],
            right=layer.get_charbox(last)[2],
            baseline=y.value,
            size=sorted(_size(layer, index) for index in (first, middle, last))[1],
            bold=all(map(_BOLD.search, fonts)),
            fixed=all(map(_FIXED_PITCH.search, fonts)),
        )


def _middle(text: str) -> int:
    """The spaces that PDFium adds between words have no font."""
    return len(text) - len(text[len(text) // 2 :].lstrip())


def _font(layer: pdfium.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(layer, index, name, len(name), None)
    return name.value


def _size(layer: pdfium.PdfTextPage, index: int) -> float:
    """Some producers set every font at one point and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    return round(float(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d), 1)
