import pytest

from estate.domain.articles import Revision
from estate.domain.errors import InputError
from estate.files.yaml import YamlFile
from estate.markup.claims import find_claims
from estate.writing.style import Lengths, Style, check_style

HOUSE = Style(
    forbidden_phrases=("delve", "in today's world"),
    forbidden_punctuation=("!",),
    lengths=Lengths(sentence_words=8, description_characters=20, section_words=12),
)


def findings(body, description=""):
    return check_style(HOUSE, find_claims(Revision("t", "T", description, body), ["T", "Rye"]))


def test_a_finding_is_located_by_section_and_sentence():
    [finding] = findings("Fine.\n\n## Rye {#rye}\n\nAlso fine. We Delve deep.")
    assert str(finding) == '#rye: "We Delve deep.": house style forbids "Delve"; reword it'


@pytest.mark.parametrize("body", ["In Today’s\nworld, bake.", "Bake!", "a b c d e f g h i."])
def test_phrases_punctuation_and_long_sentences_are_found(body):
    assert len(findings(body)) == 1


@pytest.mark.parametrize(
    "body", ["He delved.", "> We delve!", "She said “delve!” twice.", 'He says "delve".']
)
def test_other_words_and_other_peoples_words_are_left_alone(body):
    assert findings(body) == []


def test_a_long_section_is_reported_once_at_the_sentence_that_passes_the_limit():
    [finding] = findings("We mix and we knead and we wait. One two three four five. And more.")
    assert finding.sentence == "One two three four five."


def test_a_long_description_is_reported():
    [finding] = findings("", "Twenty-one characters.")
    assert "20 characters" in finding.message


def test_faults_in_the_file_are_reported_together_by_line():
    text = "forbidden_phrase: [a]\nforbidden_punctuation: ['']\nlengths:\n  sentence_words: 0\n"
    with pytest.raises(InputError) as raised:
        YamlFile(text, "style.yaml").validate(Style)
    assert [fault.line for fault in raised.value.faults] == [1, 2, 4]
