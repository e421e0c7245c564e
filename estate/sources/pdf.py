"""A PDF's lines, each with its page, place and type size."""

import ctypes
import math
import re
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from msgspec.structs import replace

from estate.domain.sources import Snapshot
from estate.sources.elements import SUPERSCRIPT
from estate.sources.reflow import Line, reflow
from estate.sources.refusal import SourceError, too_large

MOST_PAGES = 3000
_BARE = 80  # characters; a scanner's stamp or a page number is no text layer
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents.
# PDFium runs a line that ends in a hyphen into the next, and leaves U+FFFE or U+0002 there.
_LINE = re.compile("[^\\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_DIGIT = re.compile("[0-9]")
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
            if not len(document):
                raise SourceError("empty", "it has no pages")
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
    return line._replace(text=unicodedata.normalize("NFC", _UNMAPPED.sub("\ufffd", line.text)))


def _page(page: pdfium.PdfPage) -> tuple[list[Line], bool]:
    """A page's lines, and whether it is only a picture."""
    with closing(page), closing(page.get_textpage()) as layer:
        lines = list(_Layer(layer).lines())
        bare = sum(len(line.text) for line in lines) < _BARE
        return lines, bare and any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


class _Layer:
    """A page's text, and how the character at each of its offsets is set."""

    def __init__(self, layer: pdfium.PdfTextPage) -> None:
        self._layer = layer
        self._text: str = layer.get_text_range(errors="replace")
        self._wide = [found.start() for found in _WIDE.finditer(self._text)]

    def lines(self) -> Iterator[Line]:
        for found in _LINE.finditer(self._text):
            yield self._line(found[0].rstrip(), found.start())

    def _line(self, text: str, start: int) -> Line:
        # The spaces that PDFium adds between words have no font.
        halfway = len(text) - len(text[len(text) // 2 :].lstrip())
        samples = [self._index(start + offset) for offset in (0, halfway, len(text) - 1)]
        typical = sorted(samples, key=self._size)[1]
        size, baseline = self._size(typical), self._baseline(typical)
        fonts = [self._font(index) for index in samples]

        def as_set(digit: re.Match[str]) -> str:
            """A power or a footnote's number must not become part of the number before it."""
            index = self._index(start + digit.start())
            raised = self._baseline(index) - baseline > size / 5 and self._size(index) < size
            return digit[0].translate(SUPERSCRIPT) if raised else digit[0]

        return Line(
            " ".join(_DIGIT.sub(as_set, text).translate(_TYPOGRAPHY).split()),
            left=self._layer.get_charbox(samples[0])[0],
            right=self._layer.get_charbox(samples[-1])[2],
            baseline=baseline,
            size=size,
            bold=all(map(_BOLD.search, fonts)),
            fixed=all(map(_FIXED_PITCH.search, fonts)),
        )

    def _index(self, offset: int) -> int:
        """PDFium counts its text in UTF-16 units, and its characters in another way again."""
        units = offset + bisect_left(self._wide, offset)
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._layer, units)), 0)

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._layer, index, x, y)
        return y.value

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._layer, index, name, len(name), None)
        return name.value

    def _size(self, index: int) -> float:
        """Some producers set every font at one point and scale it."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._layer, index, matrix)
        nominal = float(raw.FPDFText_GetFontSize(self._layer, index))
        return round(nominal * math.hypot(matrix.c, matrix.d), 1)
