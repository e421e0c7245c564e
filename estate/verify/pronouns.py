"""A claim that opens with a pronoun is about the subject of the sentence before it."""

from collections.abc import Iterator
from itertools import takewhile

from estate.verify import lexicon
from estate.verify.reading import Reading
from estate.verify.words import keys, words

_VERBS = ("be", "have", "do", "can", "will", "should")


def objections(reading: Reading, context: str) -> Iterator[str]:
    before = words(context)
    if not (reading.words and before) or before[0].plain in lexicon.PRONOUNS:
        return
    pronoun, said = reading.words[0], {word.plain for word in reading.words}
    # In "It is wise to wait", it stands for nothing.
    if pronoun.plain not in lexicon.PRONOUNS or (pronoun.plain == "it" and said & {"to", "that"}):
        return
    subject = keys(takewhile(lambda word: word.key not in _VERBS, before))
    if subject and all(subject.isdisjoint(sentence.keys) for sentence in reading.sentences):
        yield (
            f'"{pronoun.text}" points to the sentence before, whose subject the source does not '
            "mention; name what is meant, or cite more of the source"
        )
