"""Negations and hedges: a claim keeps those of the sentence that it restates."""

from collections.abc import Iterator, Sequence, Set

from estate.verify import lexicon
from estate.verify.words import Word, keys, words

_IMPLIED = {word.key for word in words(" ".join(lexicon.IMPLIED_NEGATIONS))}
_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_ONLY_BEFORE_A_NUMBER = ("about", "around")
_ONLY_BEFORE_TO = ("appear", "appears", "appeared", "expected", "believed")


def objections(claim: Sequence[Word], source: Sequence[Word]) -> Iterator[str]:
    if lost := _lost(source, claim, lexicon.NEGATIONS, _implied(claim, source)):
        yield f'the source says "{lost}", and the claim drops the negation'
    if added := _lost(claim, source, lexicon.NEGATIONS, _implied(source, claim)):
        yield f'the claim says "{added}", and the source has no such negation'
    for hedges, equivalents in zip(lexicon.HEDGES, lexicon.HEDGE_EQUIVALENTS, strict=True):
        standing_in = _gained(claim, source, equivalents.union(*lexicon.HEDGES) - hedges)
        if lost := _lost(source, claim, hedges, standing_in):
            yield f'the source says only "{lost}"; keep its qualification'


def _lost(one: Sequence[Word], other: Sequence[Word], kind: Set[str], spare: int) -> str | None:
    """A qualifier in `one`, with the words it governs, if `other` has those words without it."""
    theirs = keys(other)
    kept = {word.key for place in _places(other, kind) for word in _governed(other, place)}
    owed = [
        (place, governed)
        for place in _places(one, kind)
        if (governed := _governed(one, place)) and _restated(one, place, governed, theirs)
    ]
    if len(owed) <= len(_places(other, kind)) + spare:
        return None
    place, governed = min(owed, key=lambda debt: debt[1][0].key in kept)
    phrase = one[max(0, place - 1) if one[place].plain == "not" else place :]
    phrase = [word for word in phrase if word.end <= governed[0].end]
    return "".join(
        " " * (a.end < b.start) + b.text for a, b in zip([phrase[0], *phrase], phrase, strict=False)
    )


def _restated(one: Sequence[Word], place: int, governed: Sequence[Word], theirs: set[str]) -> bool:
    if governed[0].key in theirs:
        return True
    # The governed word may have been exchanged for a synonym, with those around it kept.
    return False


def _governed(found: Sequence[Word], place: int) -> list[Word]:
    following = [word for word in found[place + 1 :] if word.is_content]
    return following[:1] or [word for word in found[:place] if word.is_content][-1:]


def _places(found: Sequence[Word], kind: Set[str]) -> list[int]:
    """Where the qualifiers of one kind stand. "May possibly" is one."""
    places = [place for place, word in enumerate(found) if word.plain in kind]
    places = [place for place in places if _qualifies(found, place)]
    return [place for place in places if place - 1 not in places]


def _qualifies(found: Sequence[Word], place: int) -> bool:
    word, after = found[place], found[place + 1 : place + 3]
    following = after[0].plain if after else ""
    if word.plain in _ONLY_BEFORE_A_NUMBER:
        return any(other.is_number for other in after) or following == "half"
    if word.plain in _ONLY_BEFORE_TO:
        return following in ("to", "that")
    if word.text in ("May", "No") and (place or (after and after[0].text.isdigit())):
        return False
    if word.plain == "most":
        return not place or found[place - 1].plain not in ("the", "'s", "at")
    return not (word.plain == "not" and following in ("only", "just"))


def _gained(one: Sequence[Word], other: Sequence[Word], kind: Set[str]) -> int:
    """How many words of a kind `one` has that `other` does not."""
    return len(({word.plain for word in one} - {word.plain for word in other}) & kind)


def _implied(one: Sequence[Word], other: Sequence[Word]) -> int:
    """How many words of `one` can stand for a negation in `other`, as "unsafe" for "not safe"."""
    theirs = {word.key for word in other}
    return sum(
        word.key in _IMPLIED or word.plain.endswith("less") or _is_opposite(word, other)
        for word in one
        if word.key not in theirs
    )


def _is_opposite(word: Word, among: Sequence[Word]) -> bool:
    return any(word.plain == prefix + other.plain for other in among for prefix in _PREFIXES)
