import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.domain.verdicts import Question
from estate.models.entailment import MODEL
from estate.verify import check

HARBOUR = (
    "The harbour opened in March 1962 and cost $3 million. "
    "Its wall is 240 metres long and shelters 14 berths. "
    "Northline bought Seaway in 1990. "
    "Dredging may reduce the delays at low tide. "
    "The ferry does not sail on Sundays. "
    "Pilots usually board outside the breakwater. "
    "Yachts can stay overnight if the owner has a permit. "
    "The authority charges a fee for every crossing. "
    "Each ferry carries up to 90 cars. "
    "The World Health Organization inspected the water."
)


def verdict(claim, *sources, **more):
    return check([Question(claim, sources or (HARBOUR,), **more)])[0]


@pytest.mark.parametrize(
    "claim",
    [
        "The harbour cost $3m.",
        "In addition, its wall is 240 metres long and shelters a total of 14 berths.",
        "The harbor cost 3,000,000 dollars.",
        "Fourteen berths are sheltered by the wall.",
        "The harbour wall is 240 m long.",
        "Seaway was bought by Northline in 1990.",
        "Low-tide delays might be reduced by dredging.",
        "The ferry doesn't run on Sundays.",
        "Pilots typically board outside the breakwater.",
        "If the owner has a permit, yachts can stay overnight.",
        "The WHO inspected the water.",
        "The harbour, which opened in 1962, shelters 14 berths.",
    ],
)
def test_a_faithful_paraphrase_passes_and_names_its_model(claim):
    found = verdict(claim)
    assert (found.supported, found.model) == (True, MODEL), found.reason


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("The wall shelters 41 berths.", "41 is not in the source, which says 14"),
        ("Its wall is 240 metres long and shelters 1990 berths.", 'says "14" here, not "1990"'),
        ("The harbour cost $3 billion.", "3 billion is not in the source, which says 3 million"),
        ("The harbour cost £3 million.", 'is "dollar" in the source, not "pound"'),
        ("The wall is 240 feet long.", 'is "metre" in the source, not "foot"'),
        ("The harbour opened in June 1962.", '"June" is not in the source'),
        ("Northline bought Seaways Baltic in 1990.", '"Baltic" is not in the source'),
        ("Seaway bought Northline in 1990.", '"Northline" and "Seaway" the other way round'),
        ("Northline was bought by Seaway in 1990.", "the other way round"),
        ("Dredging reduces the delays at low tide.", 'says only "may reduce"'),
        ("Each ferry carries 90 cars.", 'says only "up to 90"'),
        ("The authority charges “a fee for each crossing”.", "not in the source word for word"),
        ("There is shelter for 90 berths behind its wall.", 'says "14" here, not "90"'),
        ("Pilots get on outside the breakwater.", 'says only "usually board"'),
        ("The ferry sails on Sundays.", 'says "does not sail", and the claim drops the negation'),
        ("The authority never charges a fee for a crossing.", 'the claim says "never charges"'),
        ("Yachts can stay overnight.", 'leaves out "if the owner has a permit"'),
        ("Pilots usually board inside the breakwater.", 'says "outside" here, not "inside"'),
        ("The authority charges a small fee for every crossing.", 'the claim adds "small"'),
        ("Dredging may increase the delays at low tide.", 'it has no "increase"'),
        ("Penguins eat krill.", "the source has nothing on this"),
        ("The harbour opened. " * 100, "split it into sentences"),
    ],
)
def test_a_changed_fact_fails_with_a_reason_that_says_what_to_fix(claim, reason):
    found = verdict(claim)
    assert not found.supported
    assert reason in found.reason


def test_evidence_is_gathered_from_several_sources_and_from_far_apart():
    filler = "Gulls nest on the cliffs, and seals rest on the rocks. " * 200
    sources = (f"{filler}The lighthouse was built in 1871. {filler}", "The lighthouse is granite.")
    found = verdict("The granite lighthouse was built in 1871.", *sources)
    assert found.supported
    assert [sources[span.source][span.start : span.end] for span in found.evidence] == [
        "The lighthouse was built in 1871.",
        "The lighthouse is granite.",
    ]


def test_a_pronoun_stands_for_the_subject_of_the_sentence_before():
    claim, source = "It is orbited by two moons.", "Mars is a planet. Two moons orbit it."
    assert verdict(claim, source, context="Mars is a cold planet.").supported
    found = verdict(claim, source, context="Venus is a hot planet.")
    assert not found.supported
    assert '"It" points to the sentence before' in found.reason


@pytest.mark.parametrize(
    ("claim", "source", "language", "name"),
    [
        ("Le port ouvre.", "Le port est ouvert.", "fr-CA", "French"),
        ("Die Regel gilt in 14 Abteilungen.", "In 14 Abteilungen gilt sie.", "en", "German"),
        ("Water boils at 100 degrees.", "El agua hierve a los 100 grados.", "en", "Spanish"),
        ("水は百度で沸騰します。", "水は沸騰する。", "en", "Japanese"),
    ],
)
def test_a_language_that_the_model_cannot_judge_is_refused_by_name(claim, source, language, name):
    found = verdict(claim, source, language=language)
    assert not found.supported
    assert name in found.reason


def test_foreign_names_do_not_make_a_sentence_foreign():
    source = "In 2021 Lionel Messi joined Paris Saint-Germain."
    assert verdict("Zoë departed.", "It rained. Zoë left.").supported
    assert verdict("Lionel Messi joined Paris Saint-Germain.", source).supported


def test_a_verdict_does_not_depend_on_its_batch():
    claims = ["The wall is 240 m long.", "Penguins eat krill.", "It has 41 berths.", HARBOUR]
    questions = [Question(claim, (HARBOUR,)) for claim in [*claims, claims[0]]]
    assert check(questions) == [check([question])[0] for question in questions]


TOKENS = "not may if The the Oslo 14 1.2.3 million km² ½ $ % n't , . - ( ﬁ \u00ad twenty five by is"
TEXTS = st.lists(st.sampled_from([*TOKENS.split(), "\n"]), max_size=12).map(" ".join)


@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_any_text_gets_a_verdict_with_evidence_inside_its_source(start, middle, end, quotation):
    claim, source = f"the {start} {middle}", f"{middle} the {end} {start}"
    outcome = check([Question(claim, (source,), quotation, end)])[0]
    assert 0 <= outcome.score <= 1
    assert all(0 <= span.start < span.end <= len(source) for span in outcome.evidence)


def test_a_word_that_asks_how_many_is_no_hedge():
    source = "A limit says how many items a team may have open."
    assert verdict("A limit says the number of items that a team may have open.", source).supported
