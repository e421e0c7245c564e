"""Numbers, units and names: a claim may have only those that its evidence has."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rapidfuzz import fuzz, process

from estate.verify import lexicon
from estate.verify.passages import Sentence
from estate.verify.words import Word


def objections(claim: Sequence[Word], evidence: Sequence[Sentence]) -> Iterator[str]:
    yield from _numbers(claim, evidence)
    yield from _units(claim, evidence)
    yield from _names(claim, evidence)


def absent(text: str, instead: str | None) -> str:
    return f"{text} is not in the source" + (f", which says {instead}" if instead else "")


def _numbers(claim: Sequence[Word], evidence: Sequence[Sentence]) -> Iterator[str]:
    known = {word.key for sentence in evidence for word in sentence.words}
    for place, word in enumerate(claim):
        # "One of the" and "at first" count nothing.
        if word.is_number and word.key not in known and word.plain not in ("one", "first"):
            yield absent(word.text, _counterpart(claim, place, evidence))


def _counterpart(claim: Sequence[Word], place: int, evidence: Sequence[Sentence]) -> str | None:
    """The source's number that stands among the same words as the claim's."""
    claimed = {word.key for word in claim}
    around = _around(claim, place)
    likeness = {
        word.text: shared
        for sentence in reversed(evidence)
        for at, word in enumerate(sentence.words)
        if word.is_number and word.key not in claimed
        if (shared := len(around & _around(sentence.words, at)))
    }
    return max(reversed(likeness), key=likeness.__getitem__, default=None)


def _around(found: Sequence[Word], place: int) -> set[str]:
    return {word.key for word in found[max(0, place - 2) : place + 3]} - {"the", "a", "of"}


def _units(claim: Sequence[Word], evidence: Sequence[Sentence]) -> Iterator[str]:
    stated = [quantity for sentence in evidence for quantity in _quantities(sentence.words)]
    for number, unit in _quantities(claim):
        units = [its for other, its in stated if other.key == number.key]
        if units and unit not in units:
            yield f"the source gives {number.text} with the unit {units[0]}, not {unit}"


def _quantities(found: Sequence[Word]) -> Iterator[tuple[Word, str]]:
    for place, word in enumerate(found):
        if not word.is_number:
            continue
        if place and found[place - 1].plain in lexicon.CURRENCIES:
            yield word, lexicon.UNITS[found[place - 1].plain]
            continue
        after = [other for other in found[place + 1 : place + 4] if other.key != "degre"][:2]
        if not after or after[0].start - word.end > len(" degrees "):
            continue
        if named := lexicon.UNITS.get("-".join(w.plain for w in after).removesuffix("s")):
            yield word, named
        elif named := unit(after[0]):
            yield word, named


def unit(word: Word) -> str | None:
    return lexicon.UNITS.get(word.plain) or lexicon.UNITS.get(word.plain.removesuffix("s"))


def names(found: Sequence[Word]) -> list[list[Word]]:
    """Each run of capitalised words, leaving out one that may only be opening the sentence."""
    lower = sum(word.text.islower() for word in found if word.is_content)
    if not lower and len(found) > 3:
        return []  # In A Title, Capitals Say Nothing.

    def is_name(word: Word) -> bool:
        capitals = word.text[1:] if word is found[0] else word.text
        return (
            capitals != capitals.lower()
            and not word.is_number
            and (
                word.is_content
                or word.plain == "may"
                or (len(word.text) > 1 and word.text.isupper())
            )
        )

    return [list(run) for named, run in groupby(found, is_name) if named]


def _names(claim: Sequence[Word], evidence: Sequence[Sentence]) -> Iterator[str]:
    source = [word for sentence in evidence for word in sentence.words]
    known = {word.key for word in source} | {unit(word) for word in source}
    initials = _initials(source)
    spellings = {word.plain for word in source}
    for name in names(claim):
        if len(name) > 1 and _initials(name).lower() in spellings:
            continue
        for word in name:
            abbreviated = word.text.isupper() and len(word.plain) > 1
            if not (
                word.key in known
                or (unit(word) or "") in known
                or (abbreviated and word.plain.upper() in initials)
                or any(_derived(word.plain, other) for other in spellings)
            ):
                yield absent(f'"{word.text}"', _near(word, source))


def _initials(found: Sequence[Word]) -> str:
    return "".join(word.text[0] for word in found if word.is_content)


def _derived(one: str, other: str) -> bool:
    """As "Russian" is from "Russia"."""
    short, long = sorted((one, other), key=len)
    return len(short) > 3 and long in (short + "n", short + "ian", short + "ese", short + "i")


def _near(word: Word, source: Sequence[Word]) -> str | None:
    spellings = [other.text for other in source]
    found = process.extractOne(word.text, spellings, scorer=fuzz.ratio, score_cutoff=75)
    return f'"{found[0]}"' if found else None
