"""Numbers, units, names and quoted phrases: a claim may have only those that its source has."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rapidfuzz import fuzz, process

from estate.verify import lexicon
from estate.verify.reading import Reading
from estate.verify.words import Word, keys, words

_DERIVED = ("n", "an", "ian", "ese", "ish", "i", "ic", "sm")
"""Endings that leave a name the same: Russia and Russian, Italy and Italian."""


def objections(reading: Reading) -> Iterator[str]:
    yield from _numbers(reading)
    yield from _units(reading)
    yield from _names(reading)
    yield from _quoted(reading)


def unit(word: Word) -> str | None:
    return lexicon.UNITS.get(word.plain) or lexicon.UNITS.get(word.plain.removesuffix("s"))


def names(found: Sequence[Word]) -> list[list[Word]]:
    """Each run of words whose capitals are not explained by their place."""
    if len(found) > 3 and not any(word.text.islower() for word in found if word.is_content):
        return []  # In A Title, Capitals Say Nothing.

    def is_name(word: Word) -> bool:
        capitals = word.text[1:] if word.opens else word.text
        small = word.is_number or not (word.is_content or word.text in ("May", "US", "IT", "WHO"))
        return capitals != capitals.lower() and not small

    return [list(run) for named, run in groupby(found, is_name) if named]


def _numbers(reading: Reading) -> Iterator[str]:
    known = {word.key for sentence in reading.sentences for word in sentence.words}
    best, claimed = reading.evidence[0], {word.key for word in reading.words}
    for place, word in enumerate(reading.words):
        if not word.is_number or word.plain in ("one", "first"):
            continue  # "One of the" and "at first" count nothing.
        alike = _alike(reading, place)
        rival = next((other for other in alike if other.key not in claimed), None)
        if word.key in known:
            misplaced = word.key not in best.keys | {other.key for other in alike}
            if rival and rival in best.words and misplaced and reading.restates:
                yield f'the source says "{rival.text}" here, not "{word.text}"'
        elif rival:
            yield f"{word.text} is not in the source, which says {rival.text}"
        elif word.plain != "two" or known.isdisjoint(("both", "pair", "twice", "doubl")):
            yield f"{word.text} is not in the source"


def _alike(reading: Reading, place: int) -> list[Word]:
    """The evidence's numbers that stand among the same words as the claim's, the likest first."""
    around = _around(reading.words, place)
    shared = [
        (len(around & _around(sentence.words, at)), word)
        for sentence in reading.evidence
        for at, word in enumerate(sentence.words)
        if word.is_number
    ]
    return [word for count, word in sorted(shared, key=lambda pair: -pair[0]) if count]


def _around(found: Sequence[Word], place: int) -> set[str]:
    return keys([*found[max(0, place - 2) : place], *found[place + 1 : place + 3]])


def _units(reading: Reading) -> Iterator[str]:
    stated = [pair for sentence in reading.evidence for pair in _quantities(sentence.words)]
    for number, claimed in _quantities(reading.words):
        units = [its for other, its in stated if other.key == number.key]
        if units and claimed not in units:
            yield f'the unit of {number.text} is "{units[0]}" in the source, not "{claimed}"'


def _quantities(found: Sequence[Word]) -> Iterator[tuple[Word, str]]:
    for place, word in enumerate(found):
        if not word.is_number or word.plain in ("one", "first"):
            continue
        after = [other for other in found[place + 1 : place + 4] if other.key != "degre"]
        two_words = "-".join(other.plain for other in after[:2]).removesuffix("s")
        if place and found[place - 1].plain in lexicon.CURRENCIES:
            yield word, lexicon.UNITS[found[place - 1].plain]
        elif after and (named := lexicon.UNITS.get(two_words) or unit(after[0])):
            yield word, named


def _names(reading: Reading) -> Iterator[str]:
    claimed = names(reading.words)
    if not claimed:
        return
    source = [word for sentence in reading.sentences for word in sentence.words]
    known = {word.key for word in source}
    spellings = {word.plain: word.text for word in source}
    first_letters = initials(source).upper()
    acronyms = {letters for text in spellings.values() if (letters := _acronym(text))}
    for name in claimed:
        spelt_out = {
            word
            for acronym in acronyms
            if (at := initials(name).find(acronym)) >= 0
            for word in name[at : at + len(acronym)]
        }
        for word in name:
            if not (
                word.key in known
                or word in spelt_out
                or ((letters := _acronym(word.text)) and letters in first_letters)
                or (unit(word) and any(unit(word) == unit(other) for other in source))
                or any(_derived(word.plain, other) for other in spellings)
            ):
                near = process.extractOne(word.plain, list(spellings), scorer=fuzz.ratio)
                hint = f', which says "{spellings[near[0]]}"' if near and near[1] >= 80 else ""
                yield f'"{word.text}" is not in the source{hint}'


def _quoted(reading: Reading) -> Iterator[str]:
    for phrase in re.findall(r'"([^"]*)"', reading.claim):
        # A word or two between quotation marks is more often a term than someone's speech.
        if len(quoted := [word.plain for word in words(phrase)]) > 2:
            source = [word.plain for sentence in reading.sentences for word in sentence.words]
            if f" {' '.join(quoted)} " not in f" {' '.join(source)} ":
                yield f'"{phrase}" is quoted, but is not in the source word for word'


def _acronym(text: str) -> str | None:
    letters = text.replace(".", "").removesuffix("s")
    return letters if len(letters) > 1 and letters.isupper() else None


def initials(found: Sequence[Word]) -> str:
    return "".join(word.text[0] for word in found if word.is_content)


def _derived(one: str, other: str) -> bool:
    if one[:4] != other[:4] or len(one) < 4:
        return False
    short, long = sorted((one, other), key=len)
    return any(root + ending == long for root in (short, short[:-1]) for ending in _DERIVED)
