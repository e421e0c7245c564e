import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.domain.errors import InputError
from estate.markup.working_copy import LIMIT, Reference, WorkingCopy, dump, parse

LINE = st.text(st.characters(exclude_categories=["C", "Z"]) | st.just(" "), min_size=1).map(
    lambda text: " ".join(["a", *text.split()])
)
TEXT = '---\ntitle: T\n---\nOne.[^1]\n\n[^1]: my notes/a.md "One."\n'


@given(LINE, LINE, LINE)
def test_a_working_copy_reads_back_as_written(title, description, quote):
    reference = Reference("my notes/a b.md", "0123456789ab", quote)
    copy = WorkingCopy(title, description, "Text.[^1]\n", {"1": reference})
    assert parse(dump(copy), "a.md") == copy


def test_line_endings_and_curled_quotes_do_not_matter():
    assert parse(TEXT.replace("\n", "\r\n").replace('"One."', "“One.”"), "") == parse(TEXT, "")


def test_text_after_the_citations_is_part_of_the_body():
    assert parse(TEXT + "Two.\n", "a.md").body == "One.[^1]\n\nTwo.\n"


def test_a_listing_may_show_a_citation():
    listing = "```\n[^2]: shown\n```\n"
    assert parse(f"---\ntitle: T\n---\n{listing}", "a.md").body == listing


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("No front matter.", "a.md:1: begin with"),
        ("---\ntitel: T\n---\n", 'a.md:2: "titel" is not a known key; did you mean "title"?'),
        (TEXT + "[^2]: no passage", "a.md:7: write a citation on one line"),
        (TEXT + '[^1]: a.md "Again."', "a.md:7: the label [^1] is taken"),
        ("x" * (LIMIT + 1), "longer than"),
    ],
    ids=["bare", "key", "citation", "label", "size"],
)
def test_faults_are_placed(text, fault):
    with pytest.raises(InputError) as error:
        parse(text, "a.md")
    assert fault in str(error.value)
