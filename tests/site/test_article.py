import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from estate.domain.articles import Revision
from estate.domain.values import digest_bytes
from estate.markup.reading import read
from estate.site import render_revision

from .sites import passage, png, soup

CITATIONS = {"a": passage("On queues."), "b": passage("On batches.", "Batches", publisher="Shelf")}


def render(body, title="Title", description="", images=None, **options):
    named = {name: digest_bytes(data) for name, data in (images or {}).items()}
    stored = {digest_bytes(data): data for data in (images or {}).values()}
    revision = Revision("t", title, description, body, CITATIONS, named)
    return render_revision(revision, images=stored, **options)


def shown(body):
    """The text that a reader sees, with each number in brackets."""
    html = re.sub(r'<a [^>]*"#estate-[^>]*>(\w+)</a>', r"[\1]", render(body).body)
    return " ".join(soup(html).get_text().split())


@pytest.mark.parametrize("order", [1, -1])
def test_each_number_opens_the_passage_that_its_sentence_cites_in_any_order(order):
    paragraphs = ["Queues lengthen.[^a]", "Batches shorten them.[^b]"][::order]
    article = render("\n\n".join(paragraphs))
    notes = {f"#estate-source-{note.number}": note.text for note in article.sources}
    opened = {p.contents[0]: notes[p.a["href"]] for p in soup(article.body).select("p")}
    assert opened == {"Queues lengthen.": "On queues.", "Batches shorten them.": "On batches."}
    assert [a.text for a in soup(article.body).select("sup a")] == ["1", "2"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("One.[^a] Two.[^a] Three.[^b] Four.[^a]", "One. Two.[1] Three.[2] Four.[1]"),
        ("One.[^a]\n*Two*.[^a]", "One. Two.[1]"),
        ("One.[^a] Two.[^a][^b]", "One.[1] Two.[1][2]"),
        ("One.[^a][^b] Two.[^b]", "One.[1][2] Two.[2]"),
        ("One.[^a] [^b] Two.[^a][^b]", "One. Two.[1][2]"),
        ("One.[^a]\n\nTwo.[^a]", "One.[1] Two.[1]"),
        ("- One.[^a]\n- Two.[^a]", "One.[1] Two.[1]"),
        ("Mine.[^own] Theirs.[^a]", "Mine.[own] Theirs.[1]"),
        ("Type `[^a]` here.", "Type [^a] here."),
        ("Unfounded.[^3]", "Unfounded.[^3]"),
        ("Forged.&#1; Real.[^a]", "Forged. Real.[1]"),
    ],
)
def test_a_run_of_sentences_shows_its_marker_once(body, expected):
    assert shown(body) == expected


def test_beside_adopted_sentences_every_cited_one_shows_its_number():
    revision = Revision("t", "T", "", "New.[^a] Old. New.[^a]", CITATIONS, adopted="part")
    assert soup(render_revision(revision).body).text == "New.1 Old. New.1"


def test_numbers_start_in_the_title_and_description():
    article = render("Body.[^a]", title="*Bold* claim[^b]", description="Lede.[^a]")
    assert soup(article.title).em.text == "Bold"
    assert [soup(html).sup.text for html in article[:3]] == ["1", "2", "2"]


def test_markers_alone_cite_the_block_before_them():
    page = soup(render("```\nx = 1\n```\n\n[^a]").body)
    assert page.pre.find_next_sibling().select_one(".cited a")["href"] == "#estate-source-1"


@pytest.mark.parametrize("body", ["> Small.[^b]", "> Small.\n\n[^b]", "> A\n>\n> > Small.[^b]"])
def test_a_quotation_is_attributed_once_from_its_citation(body):
    [caption] = soup(render(body).body).select("figure > figcaption")
    assert caption.text.startswith("Batches, Shelf")


def test_a_link_to_a_topic_takes_its_address_or_is_text():
    body = "[here](topic:été#à) and [not yet](topic:later)"
    page = soup(render(body, addresses={"été": "/A b/é/"}).body)
    assert [a["href"] for a in page.select("a")] == ["/A%20b/%C3%A9/#%C3%A0"]
    assert page.text == "here and not yet"


@pytest.mark.parametrize(
    "body",
    [
        '[a](https://example.org "unchecked")',
        "<div>\nunchecked\n</div>",
        "> <p>unchecked</p>\n\n- <table><td>unchecked",
        'a <img alt="unchecked" src=x> b <!-- unchecked -->',
        "## a {#b .unchecked title=unchecked}",
        "```unchecked\na\n```",
        "|a|\n|-|\n|b|unchecked|",
        "[a](javascript:unchecked)",
        '<script>unchecked</script>\n\na <a href="/unchecked">b</a>',
    ],
)
def test_what_claim_finding_does_not_read_is_not_shown(body):
    assert "unchecked" not in read(body).text
    assert "unchecked" not in render(body).body


PIECES = (
    "word|other |\n|\n\n|> |- |# |    |*|`|```\n|[^a]|[^b]|[|]|](/x)|![|<|>|<b>|</b>|<div>|<script>"
    '|<br>|<!--|-->|"|&|&lt;|\\|<img src=x onerror=y>|](javascript:x)|[^a]: |{#id onclick=x}'
).split("|")


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_markdown_gives_safe_html_with_only_the_words_that_were_read(body):
    page = soup(render(body).body)
    for tag in page.find_all(True):
        assert tag.name not in ("script", "b")
        assert tag.attrs.keys() <= {"href", "id", "class", "tabindex"}
        assert not tag.get("href", "").startswith("javascript")
    for word in ("word", "other"):
        assert page.text.count(word) <= read(body).text.count(word)


def test_an_image_has_its_dimensions_and_only_signed_bytes_are_shown():
    body = '![A <b>"chart" \\<a>](<a b.png>) ![Elsewhere](https://example.org/x.png)[](/a)'
    page = soup(render(body, images={"a b.png": png(30, 20)}).body)
    [image] = page.select("img")
    assert (image["width"], image["height"], image["alt"]) == ("30", "20", 'A "chart" <a>')
    assert page.text.strip() == "Elsewhere"


def test_headings_keep_their_anchors_and_are_given_no_others():
    article = render("# Steps[^a] {#Steps}\n\n## Loose\n\n### Theme's {#estate-main}")
    assert [(h.rank, h.anchor, h.text) for h in article.headings] == [(2, "Steps", "Steps")]
    assert [tag["id"] for tag in soup(article.body).select("[id]")] == ["Steps"]
