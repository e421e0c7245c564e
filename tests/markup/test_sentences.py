import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.markup.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Ames met J. R. Hale at St. Ives.", "It cost 3.5 euros, e.g. Fig. 2 says so."],
        ["They moved to the U.S.", "It was cold."],
        ["“Stop!” she said.", "“Why?”", "Nobody knew."],
        ["The answer was no.", "Ships waited, etc. and left."],
        ["水は沸く。", "“氷は溶ける。”"],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@given(st.text("Aa .?!\n”。1"))
def test_sentences_cover_everything_but_white_space(text):
    covered = "".join(text[start:end] for start, end in sentences(text))
    assert "".join(covered.split()) == "".join(text.split())
