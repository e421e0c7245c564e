"""Word documents, with tracked changes accepted and comments left out."""

from io import BytesIO
from zipfile import ZipFile

import mammoth

from estate.domain.sources import Snapshot
from estate.sources.blocks import compose, opening_heading
from estate.sources.elements import parse, pieces_of
from estate.sources.refusal import MEGABYTE, SourceError, too_large

_LARGEST_XML = 20 * MEGABYTE
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Word 97's container, which also wraps an encrypted .docx
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
p[style-name='List Number 2'] => ul|ol > li > ol > li:fresh
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name^='toc '] => !
r[style-name='HTML Code'] => code
r[style-name='Verbatim Char'] => code
r[style-name='Emphasis'] => em
"""


def read_word(data: bytes) -> Snapshot:
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise SourceError("encrypted", "it needs a password; save a copy without one")
        raise SourceError("unsupported", "it is in Word's older format; save it as .docx")
    root = parse(_html(data))
    pieces = pieces_of(root)
    if not pieces and root.find(".//img") is not None:
        raise SourceError("scanned", "it holds only pictures; run it through text recognition")
    return compose(opening_heading(pieces), pieces)


def _html(data: bytes) -> str:
    try:
        parts = ZipFile(BytesIO(data)).infolist()
        text = (
            part
            for part in parts
            if not part.filename.startswith(("word/media/", "word/embeddings/", "word/fonts/"))
        )
        if sum(part.file_size for part in text) > _LARGEST_XML:
            raise too_large(_LARGEST_XML // MEGABYTE, "MB of text and formatting once unpacked")
        converted = mammoth.convert_to_html(
            BytesIO(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda _: {}),
        )
    except SourceError:
        raise
    except Exception as error:  # Mammoth has no error of its own: damage shows up as any kind.
        raise SourceError("corrupt", "it is damaged, or is not a Word document") from error
    return str(converted.value)
