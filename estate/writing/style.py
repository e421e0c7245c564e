"""House style: `pipeline/style.yaml`, and the sentences that break it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from estate.domain.articles import Claim, Finding
from estate.files.yaml import Schema

_Text = Annotated[str, Field(min_length=1)]
_QUOTED = re.compile(r'^“.*”$|“[^”]*”|"[^"]*"')


class Lengths(Schema):
    sentence_words: int = Field(default=60, gt=0)
    """The most words in a sentence."""
    description_characters: int = Field(default=240, gt=0)
    """The most characters in a description."""
    section_words: int = Field(default=400, gt=0)
    """The most words in a section, or in the lead."""


class Style(Schema):
    forbidden_phrases: tuple[_Text, ...] = ()
    """Matched as whole words, in any letter case."""
    forbidden_punctuation: tuple[_Text, ...] = ()
    """Matched anywhere."""
    lengths: Lengths = Field(default_factory=Lengths)

    def objections(self, sentence: str) -> Iterator[str]:
        """What is wrong with a sentence. Words in quotation marks are someone else's."""
        ours = _QUOTED.sub("“”", sentence)
        for phrase in self.forbidden_phrases:
            if found := _pattern(phrase).search(ours):
                yield f'house style forbids "{found[0]}"; reword it'
        for sign in self.forbidden_punctuation:
            if sign in ours:
                yield f'house style forbids "{sign}"; punctuate it another way'
        most = self.lengths.sentence_words
        if (words := count_words(ours)) > most:
            yield f"it has {words} words, and house style allows {most}; split it"


def check_style(style: Style, claims: Sequence[Claim]) -> list[Finding]:
    findings = []
    lengths = style.lengths
    limits = {
        "description": (len, lengths.description_characters, "description", "characters"),
        "body": (count_words, lengths.section_words, "section", "words"),
    }
    totals: dict[tuple[str, str], int] = {}
    for claim in claims:
        messages = [] if claim.quotation else list(style.objections(claim.text))
        if claim.field in limits:
            measure, most, name, unit = limits[claim.field]
            before = totals.get((claim.field, claim.anchor), 0)
            totals[claim.field, claim.anchor] = after = before + measure(claim.text)
            if before <= most < after:
                messages.append(
                    f"here the {name} passes the {most} {unit} that house style allows; shorten it"
                )
        findings += [Finding("style", message, claim.text, claim.anchor) for message in messages]
    return findings


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> re.Pattern[str]:
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())
    # Scripts from Thai onwards include those written without spaces between words.
    letter = r"[^\W\u0e00-\uffff]"
    return re.compile(rf"(?<!{letter})" + r"\s+".join(words) + rf"(?!{letter})", re.IGNORECASE)
