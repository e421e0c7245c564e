"""What the extractive writer makes of a source's text, whatever is chosen from it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from estate.domain.briefs import LEAD, Brief, Outline, Part
from estate.domain.topics import Topic
from estate.domain.verdicts import Question
from estate.markup.claims import find_claims
from estate.markup.reading import read
from estate.verify.verbatim import settle
from estate.writing import ExtractiveWriter, Library
from estate.writing.style import Lengths, Style

from .shelf import document, sourdough

RYE = Topic("rye", "bread", "Rye flour", "/rye/")


def everything(markdown, own=True):
    """A draft of every excerpt of a source."""
    excerpts = tuple(Library([document(markdown, own=own)]).excerpts)
    plan = Outline((Part(LEAD, tuple(range(1, len(excerpts) + 1))),))
    writer = ExtractiveWriter(Style(lengths=Lengths(sentence_words=999, section_words=9999)))
    return writer.draft(Brief(sourdough(neighbours=(RYE,)), excerpts), plan, ())


def test_notes_become_prose_with_a_marker_after_every_sentence():
    body = everything("Mix it **well**. Use `salt_2` (e.g. 10 g), Dr. Li says.").body
    assert body == "Mix it **well**.[^1] Use `salt_2` (e.g. 10 g), Dr. Li says.[^1]\n"


def test_a_list_keeps_its_lead_in_its_nesting_and_its_numbers():
    body = everything("Work in order:\n\n1. Mix.\n   - by hand\n2. Bake.").body
    assert body == "Work in order:[^1]\n\n1. Mix.[^1]\n   - by hand[^1]\n2. Bake.[^1]\n"


def test_a_table_is_cited_row_by_row():
    body = everything("Times vary:\n\n|Loaf|Minutes|\n|-|-|\n|Roll|12|").body
    assert body.endswith("| Loaf | Minutes[^1] |\n|---|---|\n| Roll | 12[^1] |\n")


def test_a_list_with_no_lead_in_is_labelled_by_its_heading():
    assert everything("## 3.1. Tools\n\n- a pot\n- a blade").body.startswith("**Tools**[^1]\n\n- ")


def test_a_bare_reply_keeps_its_question():
    body = everything("## Can I freeze it?\n\nYes. Slice it first.").body
    assert body == "**Can I freeze it?**[^1]\n\nYes.[^1] Slice it first.[^1]\n"


def test_a_sentence_that_a_listing_interrupts_is_kept_whole():
    body = everything("First run\n\n    mix\n\nand then\n\n    bake").body
    assert [run.text.strip() for run in read(body).runs if run.text] == [
        "First run",
        "mix",
        "and then",
        "bake",
    ]


def test_another_persons_paragraphs_are_one_quotation_with_one_marker():
    revision = everything("Rye flour is low in gluten. It is sticky.\n\nWet your hands.", own=False)
    assert (
        revision.body == "> Rye flour is low in gluten. It is sticky.\n>\n> Wet your hands.[^1]\n"
    )
    assert revision.description == "“Rye flour is low in gluten.”[^1]"


def test_only_the_first_mention_of_a_neighbour_is_a_link():
    body = everything("Add rye flour last. Rye flour is sticky.").body
    assert body == "Add [rye flour](topic:rye) last.[^1] Rye flour is sticky.[^1]\n"


@pytest.mark.parametrize(
    "text",
    [
        "See below for the method.",
        "The method is shown in the diagram above.",
        "This page explains how to bake.",
        "Keep the following in mind.",
        "The steps are:",
        "More reading:\n\n- [Flour](a.md)\n- [Water](b.md)",
        "A fuller account is [here](a.md).",
        "[The handbook](a.md) gives details of each flour and covers some guidance on ovens.",
        "There are two rules:\n\n- Weigh everything.\n- See the chart below.",
        "- a list\n- from nowhere",
    ],
)
def test_text_that_leans_on_what_the_reader_will_not_see_is_left_out(text):
    assert Library([document(text)]).excerpts == []


def test_a_paragraph_is_cut_where_it_turns_to_pointing_elsewhere():
    kept = "Salt slows the yeast and tightens the gluten, so a dough without any rises much too fast and then collapses."  # noqa: E501
    assert everything(f"{kept} See the next section. It has more.").body == f"{kept}[^1]\n"


WORDS = st.sampled_from(
    [
        *"flour Water rye Rye it The 14 3.5 1. 2) e.g. Dr. U.S. etc. No. é ß 水。 ﬁne".split(),
        *r"\* \_ a_b \# \> - + = \| \[x\] \[^1\] \< &amp; &amp;amp;".split(),
        *r"\\ \` ~ \~\~ {#a} ! : (".split(),
        *') " “so” ... end. End! Why? end." (end.) :) https://a.b/c_d'.split(),
        *"`code` `a|b` `` ` `` `a.`".split(),
        *"**bold** **Bold.** *it* ***both*** **`x`** *(a)* a**b**c".split(),
        *["`One. Two`", "**One. Two**", "[a link](x.md)", "rye flour", "`a``b`", "<br>", "\u00a0"],
    ]
)
LINE = st.lists(WORDS, min_size=1, max_size=9).map(" ".join)
SENTENCES = st.builds("Take {}{}".format, LINE, st.sampled_from([".", ":", ""])) | LINE
ITEM = st.builds(
    "{}{} {}".format, st.sampled_from(["", "", "   "]), st.sampled_from(["-", "1."]), SENTENCES
)
ROW = st.builds("| {} | {} |".format, LINE | st.just(""), LINE | st.just(""))
BLOCK = st.one_of(
    SENTENCES,
    SENTENCES,
    LINE.map("## {}".format),
    LINE.map("> {}".format),
    LINE.map("   {}".format),
    st.lists(ITEM, min_size=1, max_size=4).map("\n".join),
    st.builds("{}\n|-|-|\n{}".format, ROW, ROW),
    st.builds(
        "{0}````\n{0}{1}\n\n{0}\t{2}\n{0}````".format, st.sampled_from(["", "   "]), LINE, LINE
    ),
)


@settings(max_examples=400)
@given(st.lists(BLOCK, min_size=1, max_size=5).map("\n\n".join), st.booleans())
def test_every_claim_passes_by_exact_match(markdown, own):
    revision = everything(markdown, own)
    assert_exact(revision, markdown)


def test_a_space_before_a_question_mark_passes_by_exact_match():
    french = "Pourquoi attendre si longtemps ?"
    assert_exact(everything(french), french)


def test_a_quoted_chinese_description_passes_by_exact_match():
    chinese = "面团需要发酵，然后再烤。"
    assert_exact(everything(chinese, own=False), chinese)


def assert_exact(revision, markdown):
    snapshot = document(markdown).snapshot
    for passage in revision.citations.values():
        assert snapshot.text[passage.start : passage.end] == passage.text
    assert read(revision.body).html == []
    assert set(read(revision.body).links) <= {"topic:rye"}
    for claim in find_claims(replace(revision, title="")):
        [marker] = claim.markers
        verdict = settle(Question(claim.text, (revision.citations[marker].text,), claim.quotation))
        assert verdict and verdict.supported, (claim.text, revision.body)
