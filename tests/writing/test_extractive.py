"""From sources to a draft, with the real models."""

from estate.domain.briefs import LEAD
from estate.domain.topics import Section
from estate.markup.claims import find_claims
from estate.writing import ExtractiveWriter, Library, brief
from estate.writing.style import Lengths, Style, check_style

from .shelf import BAKING, BREAD, FEEDING, document, outline, sourdough, write


def by_part(revision):
    parts = {}
    for claim in find_claims(revision, [FEEDING.heading, BAKING.heading]):
        if claim.field == "body":
            parts.setdefault(claim.anchor, []).append(claim.text)
    return parts


def test_a_lead_comes_first_and_each_section_answers_its_intent_under_the_maps_heading():
    revision = write(sourdough(BAKING, FEEDING), document(BREAD))
    openings = {anchor: said[0][:14] for anchor, said in by_part(revision).items()}
    assert list(openings.items()) == [
        (LEAD, "Sourdough is b"),
        ("baking", "Bake the loaf "),
        ("feeding", "Feed a starter"),
    ]
    assert "\n## In the oven {#baking}\n" in revision.body
    assert revision.title == "Sourdough"
    assert revision.description.startswith("Sourdough is bread raised")


def test_a_paragraph_that_looks_back_comes_with_the_one_before():
    fridge = Section("fridge", "Chilled", "How often is a starter fed when kept in the fridge?")
    said = find_claims(write(sourdough(fridge), document(BREAD)))
    texts = [claim.text[:12] for claim in said]
    assert texts[texts.index("This routine") - 1] == "Throw away h"


def test_nothing_is_said_twice_when_sources_overlap():
    copy = document(BREAD.replace("# Sourdough bread", "# Sourdough"), "copy.md")
    parts = by_part(write(sourdough(FEEDING, BAKING), document(BREAD), copy))
    said = [sentence for part in parts.values() for sentence in part]
    assert len(said) == len(set(said)) == 7


def test_a_topic_with_no_sections_is_all_lead():
    assert list(by_part(write(sourdough(), document(BREAD)))) == [LEAD]


def test_a_section_with_no_fitting_source_says_what_is_missing_and_what_came_nearest():
    tax = Section("tax", "Selling it", "What rate of VAT is charged on a loaf?")
    [finding] = outline(sourdough(FEEDING, tax), document(BREAD)).findings
    assert finding.anchor == "tax"
    assert tax.intent in finding.message
    assert 'no source mentions "vat"' in finding.message
    assert "Nearest is notes.md" in finding.message


def test_two_sections_that_need_one_passage_hold_the_topic_and_say_so():
    heat = Section("heat", "Heat", "At what temperature is the loaf baked?")
    [finding] = outline(
        sourdough(BAKING, heat), document(BREAD[BREAD.index("## Baking") :])
    ).findings
    assert "is needed by #" in finding.message


def test_a_cluster_with_nothing_to_read_holds_every_section():
    findings = outline(sourdough(FEEDING, BAKING)).findings
    assert [finding.anchor for finding in findings] == ["feeding", "baking"]


def test_the_writer_keeps_to_house_style_by_leaving_sentences_out():
    style = Style(forbidden_phrases=("fridge",), lengths=Lengths(section_words=40))
    revision = write(sourdough(FEEDING, BAKING), document(BREAD), style=style)
    assert "fridge" not in revision.body
    assert check_style(style, find_claims(revision, [FEEDING.heading, BAKING.heading])) == []


def test_a_stray_query_reaches_the_brief_but_does_not_move_the_draft():
    sources = document(BREAD), document("A tyre is patched with rubber cement.", "tyres.md")
    astray = sourdough(FEEDING, queries=(("patch a tyre", "feeding"),))
    assert "tyres.md" in {p.source.name for p in brief(astray, Library(sources)).passages.values()}
    assert write(astray, *sources) == write(sourdough(FEEDING), *sources)


def test_the_order_in_which_sources_are_listed_changes_nothing():
    sources = [document(BREAD), document("Feed a rye starter twice a day.", "rye.md")]
    briefs = [brief(sourdough(FEEDING), Library(order)) for order in (sources, sources[::-1])]
    assert briefs[0] == briefs[1]


def test_another_style_is_another_writer():
    strict = Style(forbidden_punctuation=(";",))
    assert ExtractiveWriter(strict).identity != ExtractiveWriter(Style()).identity
