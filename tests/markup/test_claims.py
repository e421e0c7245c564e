import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.domain.articles import Revision
from estate.markup.claims import find_claims
from estate.markup.escaping import escape
from estate.markup.reading import read


def claims(body):
    found = find_claims(Revision("t", "Title", "", body), ["Title", "Heading"])
    return [(claim.text, *claim.markers) for claim in found]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("One.[^1] Two. Three.[^2][^3]", [("One.", "1"), ("Two.",), ("Three.", "2", "3")]),
        ("Queues grow [^1]. Batches help [^2].", [("Queues grow.", "1"), ("Batches help.", "2")]),
        ("Dr. Lee saw 3.5 m, e.g. Paris.[^1]", [("Dr. Lee saw 3.5 m, e.g. Paris.", "1")]),
        (
            "It is in the U.S.[^1] Queues grow.[^2]",
            [("It is in the U.S.", "1"), ("Queues grow.", "2")],
        ),
        ("- one[^1]\n  - two\n- three[^2]", [("one", "1"), ("two",), ("three", "2")]),
        (
            "|Size|Wait|\n|-|-|\n|1|2[^1]|\n|3|4|",
            [("Size: 1; Wait: 2", "1"), ("Size: 3; Wait: 4",)],
        ),
        ("|Size|Wait[^1]|\n|-|-|\n|1|2[^1]|", [("Size | Wait", "1"), ("1 | 2", "1")]),
        ("|Smuggled|\n|-|", [("Smuggled",)]),
        ("![Sales doubled.](chart.png)", [("Sales doubled.",)]),
        ("## Heading {#a}\n\n### Profits soared", [("Profits soared",)]),
        ("Heading", [("Heading",)]),
        ("Write `a ? 1 : 0` here.[^1] Two.", [("Write a ? 1 : 0 here.", "1"), ("Two.",)]),
        ("Pourquoi ?[^1]", [("Pourquoi ?", "1")]),
        ("Is it not a cure?", [("Is it not a cure?",)]),
        ("```\nx = 1\n```\n[^1]", [("x = 1", "1")]),
        ("> One. Two.[^1]", [("One. Two.", "1")]),
        ("It is ~~not~~ safe.[^1]", [("It is ~~not~~ safe.", "1")]),
        ("<!-- a note to self -->\n\nText.[^own]", [("Text.", "own")]),
    ],
)
def test_everything_a_reader_sees_is_a_claim(body, expected):
    assert claims(body) == expected


def test_a_title_that_is_not_the_maps_is_a_claim_and_so_is_the_description():
    found = find_claims(Revision("t", "Coffee cures all", "It does.[^1]", ""), ["Coffee"])
    assert [(claim.field, claim.text) for claim in found] == [
        ("title", "Coffee cures all"),
        ("description", "It does."),
    ]


def test_a_claim_knows_its_span_section_and_what_precedes_it():
    body = "## Heading {#Size}\n\nÉté is **warm.**[^1] *It* is \\*long\\*.[^2]\n"
    first, second = find_claims(Revision("t", "Heading", "", body), ["Heading"])
    assert body[first.start : first.end] == "Été is **warm.**[^1]"
    assert body[second.start : second.end] == "*It* is \\*long\\*.[^2]"
    assert (second.anchor, second.context) == ("Size", "Été is warm.")


@pytest.mark.parametrize("body", ["<div>Said.</div>", "It is <script>not</script>.", "<!-->a-->"])
def test_raw_html_is_reported(body):
    assert read(body).html


MARKUP = st.lists(
    st.sampled_from([*"*_`[]()<>!#-+=|~\\&{}^:. \n1é", "[^1]", "a", "&amp;", "1.", "```", "> "])
).map("".join)


@given(MARKUP)
def test_escaped_text_reads_back_as_itself(text):
    reading = read(escape(text.strip()))
    assert reading.text == " ".join(text.split())
    assert not (reading.html or reading.links or any(run.markers for run in reading.runs))


@given(MARKUP)
def test_no_visible_word_escapes_the_claims(body):
    seen = "".join(claim.text for claim in find_claims(Revision("t", "", "", body)))
    assert all(seen.count(letter) >= read(body).text.count(letter) for letter in "aé")
