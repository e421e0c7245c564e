import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from estate.domain.sources import Document, Source
from estate.markup.quotes import locate
from estate.sources.hyphens import Spelling

from .samples import blocks, marks, pdf, read, state


def test_a_quotation_matches_through_ligatures_and_a_broken_word(tmp_path):
    file = pdf(["An opening page."], ["Staﬀ found the workﬂow eﬃcient in 14 depart-", "ments."])
    snapshot = read(tmp_path, "a.pdf", file)
    quote = "Staff found the workflow efficient in 14 departments"
    passage = Document(Source("a.pdf"), "", snapshot).passage(*locate(quote, snapshot.text))
    assert (passage.text, passage.page) == (quote, 2)
    assert locate(quote.replace("14", "41"), snapshot.text) is None


@pytest.mark.parametrize(
    ("line", "following", "elsewhere", "expected"),
    [
        ("depart-", "ments", "", "departments"),
        ("well-", "known", "", "well-known"),
        ("re-", "sign", "they re-sign it", "re-sign"),
        ("work-", "flow", "work can flow in a workflow", "workflow"),
        ("long-", "term", "a long term", "long-term"),
        ("pages 14-", "15", "", "pages 14-15"),
        ("anti-", "French", "", "anti-French"),
        ("state-of-", "the-art", "", "state-of-the-art"),
        ("pre-", "and post-war", "", "pre- and post-war"),
        ("col-", "or", "the color", "color"),
        ("MySQL-", "compatible", "", "MySQL-compatible"),
        ("use --", "quiet", "", "use --quiet"),
        ("soft\xad", "ware", "", "software"),
    ],
)
def test_a_hyphen_stays_only_where_it_belongs_to_the_word(line, following, elsewhere, expected):
    assert Spelling([elsewhere, line, following]).run_on(line, following) + following == expected


def test_a_sentence_runs_over_a_page_break_past_its_running_head(tmp_path):
    bodies = [
        [
            (72, 740, 18, "Findings"),
            "Work waited in every one of the",
            "teams, and waited longest in",
        ],
        ["the largest.", "• Small batches helped.", "• Overtime did not."],
        ["Nothing else was measured."],
    ]
    pages = [
        [(72, 800, 9, "Annual study"), *body, (300, 40, 9, str(n))]
        for n, body in enumerate(bodies, 1)
    ]
    snapshot = read(tmp_path, "a.pdf", pdf(*pages))
    assert snapshot.title == "Findings"
    assert blocks(snapshot) == [
        ("heading", 1, "Findings"),
        (
            "paragraph",
            0,
            "Work waited in every one of the teams, and waited longest in the largest.",
        ),
        ("bullet", 1, "Small batches helped."),
        ("bullet", 1, "Overtime did not."),
        ("paragraph", 0, "Nothing else was measured."),
    ]
    assert [snapshot.page(snapshot.text.index(w)) for w in ("longest", "the largest")] == [1, 2]


def test_a_sentence_runs_on_past_a_footnote(tmp_path):
    first = ["Work waited longest in the very", (72, 60, 8, "Counted in May.")]
    snapshot = read(tmp_path, "a.pdf", pdf(first, ["largest team."]))
    assert snapshot.text == "Counted in May.\n\nWork waited longest in the very largest team."
    assert [snapshot.page(snapshot.text.index(w)) for w in ("May", "very", "team")] == [1, 1, 2]


def test_a_blank_page_still_counts(tmp_path):
    snapshot = read(tmp_path, "a.pdf", pdf([], ["Second."], [], ["Fourth."]))
    assert [snapshot.page(block.start) for block in snapshot.blocks] == [2, 4]


def test_short_pages_that_resemble_each_other_are_not_running_heads(tmp_path):
    pages = [
        [(72, 720, 11, f"Team {n} met its goal."), (72, 600, 11, "So did we.")] for n in range(4)
    ]
    assert "Team 3 met its goal." in read(tmp_path, "a.pdf", pdf(*pages)).text


def test_a_raised_digit_does_not_join_the_number_before_it(tmp_path):
    file = pdf([(72, 720, 11, "The count rose to 10"), (186, 724, 7, "3")])
    assert read(tmp_path, "a.pdf", file).text == "The count rose to 10³"


def scan():
    canvas = Canvas(file := BytesIO())
    canvas.drawImage(ImageReader(Image.new("L", (60, 80))), 0, 0, 595, 842)
    canvas.drawString(20, 20, "Scanned by the office copier")
    canvas.save()
    return file.getvalue()


def word():
    document = docx.Document()
    document.add_heading("Queues", 0)
    document.add_heading("Causes", 2)
    document.add_paragraph("Work ").add_run("waits").bold = True
    document.add_paragraph("Count", "List Number")
    document.add_paragraph("Look", "List Bullet")
    document.add_paragraph("Stop starting.", "Quote")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Build", "3"], strict=True):
        cell.text = text
    document.save(file := BytesIO())
    return file.getvalue()


def bomb():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 21_000_000)
    return file.getvalue()


def test_a_word_document_keeps_its_structure(tmp_path):
    snapshot = read(tmp_path, "a.docx", word())
    assert snapshot.title == "Queues"
    assert blocks(snapshot) == [
        ("heading", 1, "Queues"),
        ("heading", 2, "Causes"),
        ("paragraph", 0, "Work waits"),
        ("step", 1, "Count"),
        ("bullet", 1, "Look"),
        ("quote", 0, "Stop starting."),
        ("row", 0, "Build | 3"),
    ]
    assert marks(snapshot) == [("strong", "waits")]


OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("name", "make", "expected"),
    [
        ("a.pdf", scan, "scanned"),
        ("a.pdf", lambda: pdf([]), "empty"),
        ("a.pdf", lambda: pdf(["Secret."], encrypt="password"), "encrypted"),
        ("a.pdf", lambda: pdf(["Cut short."])[:900], "corrupt"),
        ("a.pdf", lambda: b"<html>Sign in</html>", "corrupt"),
        ("a.pdf", lambda: pdf(*[[]] * 3001), "too large"),
        ("a.docx", lambda: word()[:2000], "corrupt"),
        ("a.docx", lambda: OLD_WORD + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", lambda: OLD_WORD, "unsupported"),
        ("a.docx", bomb, "too large"),
    ],
)
def test_a_document_that_cannot_be_read_says_why(tmp_path, name, make, expected):
    assert state(read, tmp_path, name, make()) == expected


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_damage_anywhere_gives_a_state_and_never_a_crash(tmp_path, name):
    whole = (
        word()
        if name == "a.docx"
        else pdf(["Some words", "on a page."], pageCompression=0, invariant=1)
    )
    chance, states = random.Random(1), set()
    for _ in range(12):
        at = chance.randrange(len(whole))
        states.add(
            state(read, tmp_path, name, whole[:at] + chance.randbytes(200) + whole[at + 200 :])
        )
    assert states - {"ok"}
    assert states <= {"ok", "corrupt", "empty", "scanned", "too large"}
