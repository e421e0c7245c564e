"""Negations and hedges: a claim keeps those of the sentence that it restates."""

from collections.abc import Iterator, Sequence, Set

from estate.verify import lexicon
from estate.verify.words import Word, keys, spell, words

_IMPLIED = {word.key for word in words(" ".join(lexicon.IMPLIED_NEGATIONS))}
_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_QUALIFIERS = lexicon.NEGATIONS.union(*lexicon.HEDGES)


def objections(claim: Sequence[Word], source: Sequence[Word]) -> Iterator[str]:
    if lost := _lost(source, claim, lexicon.NEGATIONS, _implied(claim, source)):
        yield f'the source says "{lost}", and the claim drops the negation'
    if added := _lost(claim, source, lexicon.NEGATIONS, _implied(source, claim)):
        yield f'the claim says "{added}", and the source has no such negation'
    gained = {word.plain for word in claim} - {word.plain for word in source}
    for hedges, equivalents in zip(lexicon.HEDGES, lexicon.HEDGE_EQUIVALENTS, strict=True):
        standing_in = gained & (equivalents.union(*lexicon.HEDGES) - hedges)
        if lost := _lost(source, claim, hedges, len(standing_in)):
            yield f'the source says only "{lost}"; keep its hedge'


def _lost(one: Sequence[Word], other: Sequence[Word], kind: Set[str], spare: int) -> str | None:
    """A qualifier in `one`, with the word it governs, if `other` restates that without it.

    `spare` is how many other words of `other` could be standing in for one.
    """
    theirs, places = keys(other), _places(other, kind)
    owed = []
    for place in _places(one, kind):
        governed = _governed(one, place)
        restated = [one[at].key in theirs for at in governed]
        # The first word may have given way to a synonym.
        if restated[0] or sum(restated) >= 2:
            owed.append((place, governed[0]))
    if len(owed) <= len(places) + spare:
        return None
    kept = {other[_governed(other, place)[0]].key for place in places}
    place, first = min(owed, key=lambda debt: one[debt[1]].key in kept)
    verb = place > 0 and one[place].plain == "not"
    return spell(one[min(place - verb, first) : max(place, first) + 1])


def _governed(found: Sequence[Word], place: int) -> list[int]:
    """The places of the clause's next few words with a meaning of their own, or of its last."""
    meant = [at for at, w in enumerate(found) if w.is_content and w.plain not in _QUALIFIERS]
    after = [at for at in meant if at > place][:4]
    pauses = (at for at in range(place + 2, len(found)) if found[at].gap.strip(" -"))
    end = next(pauses, len(found))
    return after[:1] + [at for at in after[1:] if at < end] or meant[-1:] or [place]


def _places(found: Sequence[Word], kind: Set[str]) -> list[int]:
    """Where the qualifiers of one kind stand. "May possibly" is one."""
    places = [at for at, word in enumerate(found) if word.plain in kind and _qualifies(found, at)]
    return [place for place in places if place - 1 not in places]


def _qualifies(found: Sequence[Word], place: int) -> bool:
    """False for a qualifier's namesakes: "about cats", "in May", "how many", "not only"."""
    word, after = found[place], found[place + 1 : place + 3]
    before = found[place - 1].plain if place else ""
    following = after[0].plain if after else ""
    match word.plain:
        case "about" | "around":
            return following in ("half", "twice") or any(
                other.is_number and other.plain != "first" for other in after
            )
        case "than" | "least" | "over" | "under" | "up":
            figure = after[1:] if following in ("to", *lexicon.CURRENCIES) else after[:1]
            bounds = word.plain != "up" or following == "to"
            return bounds and any(other.is_number for other in figure)
        case "appear" | "appears" | "appeared" | "expected" | "believed":
            return following in ("to", "that")
        case "may" | "no" if word.text.istitle():
            return word.opens and not following.isdigit()
        case "many" | "few" | "often" | "frequently" | "likely":
            return before != "how"
        case "most":
            return before not in ("the", "'s", "at")
        case "not":
            return following not in ("only", "just") and before != "or"
    return True


def _implied(one: Sequence[Word], other: Sequence[Word]) -> int:
    """How many words of `one` can stand for a negation in `other`, as "unsafe" for "not safe"."""
    theirs = {word.key for word in other}
    opposites = {prefix + word.plain for word in other for prefix in _PREFIXES}
    return sum(
        word.key in _IMPLIED or word.plain.endswith("less") or word.plain in opposites
        for word in one
        if word.key not in theirs
    )
