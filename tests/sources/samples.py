from io import BytesIO
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from estate.sources import SourceError, read_file

PROSE = (
    "Work waits whenever it arrives faster than a step can finish it. The wait grows slowly at "
    "first and then steeply, as the step comes close to being busy all of the time. Teams that "
    "leave some slack therefore deliver sooner than teams that plan every hour of every week."
)
WALL = (
    "This site is protected, and your browser must pass a short check before the page is shown. "
    + "The check runs by itself and usually takes no more than a few seconds to finish. " * 17
)


def page(title="Queues", *paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs or [PROSE])
    return f"<html><head><title>{title}</title></head><body><h1>{title}</h1>{body}</body></html>"


def pdf(*pages, **options):
    """Each page is a list of lines, or of `(x, y, size, text)`."""
    font = TTFont("Vera", Path(reportlab.__file__).parent / "fonts/Vera.ttf")
    for ligature in "ﬀﬃ":  # Vera lacks these two glyphs; only their code points matter here.
        font.face.charToGlyph[ord(ligature)] = font.face.charToGlyph[ord("ﬁ")]
    pdfmetrics.registerFont(font)
    canvas = Canvas(file := BytesIO(), **options)
    for lines in pages:
        for row, line in enumerate(lines):
            x, y, size, text = line if isinstance(line, tuple) else (72, 720 - 13 * row, 11, line)
            canvas.setFont("Vera", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def read(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_file(path)


def state(function, *arguments):
    try:
        function(*arguments)
    except SourceError as error:
        return error.state
    return "ok"


def blocks(snapshot):
    return [(b.kind, b.level, snapshot.text[b.start : b.end]) for b in snapshot.blocks]


def marks(snapshot):
    return [(mark.kind, snapshot.text[mark.start : mark.end]) for mark in snapshot.marks]
