import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.markup.quotes import locate, occurrences


@pytest.mark.parametrize(
    ("quote", "written"),
    [
        (
            "Staff found it efficient in 14 departments",
            "Staﬀ found it eﬃcient in 14 depart-\nments",
        ),
        ("well-known departments", "well-\nknown depart-\r\nments"),
        ("depart-\nments", "departments"),
        ("departments", "depart\u00ad\nments"),
        ('She said "don\'t"...', "She  said\n“don’t”…"),
        ("Zoë left", "Zoe\u0308 left"),
        ("在100度沸腾", "在100度沸腾"),
    ],
)
def test_a_quotation_is_found_however_it_was_typeset(quote, written):
    text = f"Aﬃx  this: {written} (end)"
    start, end = locate(quote, text)
    assert text[start:end] == written


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("safe to eat", "It is unsafe to eat."),
        ("toxic paint", "Use non-toxic paint."),
        ("safe to eat", "It is un-\nsafe to eat."),
        ("You can", "You can’t."),
        ("costs 14", "It costs 14.5 euros."),
        ("500 people", "It holds 1,500 people."),
        ("5 degrees", "It was -5 degrees."),
        ("resign", "They re-sign."),
        ("the Ferry", "the ferry"),
        (" ", "a b"),
    ],
)
def test_part_of_a_word_or_a_number_is_no_quotation(quote, text):
    assert locate(quote, text) is None


def test_every_occurrence_is_found():
    assert list(occurrences("go on", "go on, go only, go\non")) == [(0, 5), (16, 21)]


@given(st.lists(st.sampled_from(["oﬃce", "“a”", "de-\npart", "14", "né…"]), min_size=1), st.data())
def test_any_run_of_words_is_located_at_a_span_that_reads_the_same(parts, data):
    start = data.draw(st.integers(0, len(parts) - 1))
    quote, text = " ".join(parts[start : start + 3]), " \n ".join(parts)
    first, last = locate(quote, text)
    assert text[first:last].split() == quote.split()
