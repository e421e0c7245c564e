from datetime import UTC, datetime

import docx
import pptx
import pytest
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from reportlab.pdfgen.canvas import Canvas

from estate.domain.errors import InputError
from estate.pipeline.links import check_links
from estate.publish.handouts import read_links

PAGE = "https://example.org/org/teams/"


def test_each_link_to_the_site_is_followed_to_its_page_and_anchor(live, tmp_path):
    live.write("c", "Bad C.")
    live("publish")
    live("rollback")
    expected = {
        f"{PAGE}#size": "ok",
        "http://www.example.org/teams?from=deck#size": "ok",
        "example.org/%C3%9Cber%20uns/a$b": "ok",
        "/teams/#pay": "no anchor",
        "/nowhere/": "missing",
        "/c.html": "withdrawn",
    }
    (tmp_path / "list").write_text("\n".join([*expected, "https://example.com/org/teams/"]))
    report = live.json("links", "check", tmp_path / "list", "--site", "example.org", status=1)
    assert {link["link"]: link["outcome"] for link in report["links"]} == expected
    assert report["elsewhere"] == 1


def test_changes_since_a_date_are_told_by_section(live, tmp_path):
    since = datetime.now(UTC)
    live.write("a", "First A.", anchors=["size", "pay"])
    live.write("c", "First C.")
    live("publish")
    (tmp_path / "list").write_text("/teams/#size\n/c.html\n/%C3%9Cber%20uns/a$b\n")
    assert [link.changes for link in check_links(live.estate, tmp_path / "list", since).links] == [
        ("revised: #pay", "#size says the same"),
        ("not served then",),
        (),
    ]


def test_markdown_gives_links_without_the_punctuation_around_them(tmp_path):
    (tmp_path / "a.md").write_text(
        f'See [{PAGE}]({PAGE}#size "t"), **{PAGE}a_(b)**.\n(Or <{PAGE}?a=1&amp;copy=2>, [x](/c).)'
    )
    urls = [link.url for link in read_links(tmp_path / "a.md")]
    assert urls == [PAGE, f"{PAGE}#size", f"{PAGE}a_(b)", f"{PAGE}?a=1&copy=2", "/c"]


def test_a_deck_gives_hyperlinks_and_printed_links_by_slide(tmp_path):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0])
    paragraph = deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text_frame.paragraphs[0]
    for text in (PAGE[:12], PAGE[12:], " and more"):
        run = paragraph.add_run()
        run.text = text
    run.hyperlink.address = f"{PAGE}#size"
    deck.save(tmp_path / "deck.pptx")
    assert read_links(tmp_path / "deck.pptx") == [(PAGE, "slide 2"), (f"{PAGE}#size", "slide 2")]


def test_a_word_link_gets_back_the_anchor_that_word_keeps_apart(tmp_path):
    report = docx.Document()
    relation = report.part.relate_to(PAGE, docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True)
    link = OxmlElement("w:hyperlink", {qn("r:id"): relation, qn("w:anchor"): "size"})
    field = OxmlElement("w:fldSimple", {qn("w:instr"): f'HYPERLINK "{PAGE}" \\l "pay"'})
    report.add_paragraph()._p.extend([link, field])
    report.save(tmp_path / "report.docx")
    urls = [link.url for link in read_links(tmp_path / "report.docx")]
    assert urls == [f"{PAGE}#size", f"{PAGE}#pay"]


def test_a_pdf_gives_its_links_and_not_their_wrapped_text(tmp_path):
    canvas = Canvas(str(tmp_path / "report.pdf"))
    canvas.drawString(50, 700, PAGE[:-3])
    canvas.linkURL(f"{PAGE}#size", (50, 690, 200, 710))
    canvas.showPage()
    canvas.drawString(50, 700, f"{PAGE}wip-")
    canvas.drawString(50, 686, "limits/ says so.")
    canvas.save()
    assert read_links(tmp_path / "report.pdf") == [
        (f"{PAGE}#size", "page 1"),
        (f"{PAGE}wip-limits/", "page 2"),
    ]


@pytest.mark.parametrize("data", [b"PK\x03\x04broken", b"%PDF-broken", b"\xd0\xcf\x11\xe0\0\0\0"])
def test_a_file_that_cannot_be_read_says_how_to_save_it(tmp_path, data):
    (tmp_path / "deck").write_bytes(data)
    with pytest.raises(InputError, match="save it as"):
        read_links(tmp_path / "deck")
