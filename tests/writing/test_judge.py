from msgspec.structs import replace

from estate.domain.topics import Section, Topic
from estate.writing import LocalJudge

from .shelf import BAKING, BREAD, FEEDING, document, sourdough, write

MOTORS = """\
# Car electrics

A starter should be fed current for ten seconds at most, and no more often than once a minute, or
its windings overheat. If the engine cranks slowly, test the battery, the solenoid and the cables.
"""
TYRES = (
    "To patch a bicycle tyre, lever it off the rim and find the hole in the inner tube. Roughen "
    "the rubber, spread the cement thinly and press the patch on for a minute."
)


def judge(assignment, revision):
    return LocalJudge().judge(assignment, revision).findings


def with_baking_section(text):
    revision = write(sourdough(FEEDING, BAKING), document(BREAD))
    above, _ = revision.body.split("{#baking}")
    return replace(revision, body=f"{above}{{#baking}}\n\n{text}\n")


def test_an_honest_article_passes_whatever_people_search_for():
    queries = (("sourdough starter in the fridge", "feeding"), ("patch a bicycle tyre", "baking"))
    assignment = sourdough(FEEDING, BAKING, queries=queries)
    assert judge(assignment, write(assignment, document(BREAD))) == ()


def test_an_editors_own_words_on_the_subject_pass():
    edit = (
        "I slide the dough on to a hot stone and throw a cup of water on the oven floor.[^own]\n\n"
        "### Knowing when {#when}\n\nIt is done when it sounds hollow underneath.[^own]"
    )
    assert judge(sourdough(FEEDING, BAKING), with_baking_section(edit)) == ()


def test_a_stray_source_that_answers_in_another_sense_is_named():
    assignment = sourdough(FEEDING, BAKING)
    bread = document(BREAD[: BREAD.index("## Feeding")] + BREAD[BREAD.index("## Baking") :])
    revision = write(assignment, bread, document(MOTORS, "cars.md", own=False))
    [finding] = judge(assignment, revision)
    assert finding.anchor == "feeding"
    assert "comes from cars.md" in finding.message
    assert "notes.md" not in finding.message


def test_a_stray_query_that_a_writer_followed_is_named():
    queries = (("best pot for sourdough", "baking"), ("patch a bicycle tyre", "baking"))
    [finding] = judge(sourdough(FEEDING, BAKING, queries=queries), with_baking_section(TYRES))
    assert finding.anchor == "baking"
    assert 'follows the query "patch a bicycle tyre"' in finding.message
    assert finding.sentence.startswith("To patch a bicycle tyre")


def test_one_paragraph_that_follows_a_stray_query_is_caught_in_a_sound_section():
    assignment = sourdough(FEEDING, BAKING, queries=(("patch a bicycle tyre", ""),))
    revision = write(assignment, document(BREAD))
    stray = document(TYRES).passage(0, len(TYRES))
    revision = replace(
        revision,
        body=f"{revision.body}\n> {TYRES}[^9]\n",
        citations={**revision.citations, "9": stray},
    )
    [finding] = judge(assignment, revision)
    assert 'follows the query "patch a bicycle tyre"' in finding.message


def test_a_fluent_article_on_another_subject_is_held():
    revision = replace(with_baking_section(""), body=TYRES, citations={})
    assert [finding.anchor for finding in judge(sourdough(), revision)] == [""]


def test_a_section_that_belongs_to_a_neighbour_says_which():
    storing = Section("mould", "Mould", "How is bread stored so that it does not go mouldy?")
    neighbour = Topic("storage", "bread", "Storing bread", "/storage/", sections=(storing,))
    text = "Store bread cut side down in a linen bag, since plastic makes it go mouldy.[^own]"
    assignment = sourdough(FEEDING, BAKING, neighbours=(neighbour,))
    [finding] = judge(assignment, with_baking_section(text))
    assert 'suits the topic "storage"' in finding.message


def test_an_adopted_page_with_only_a_title_in_the_map_is_not_held():
    assignment = replace(sourdough(), topic=Topic("notes", "bread", "Odds and ends", "/notes/"))
    assert judge(assignment, replace(with_baking_section(""), body=TYRES, citations={})) == ()
