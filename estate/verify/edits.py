"""A claim that is nearly a copy of a source's sentence: what was changed in copying it.

The model gives such a claim the benefit of the likeness, so its few differences are read here.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from estate.verify import facts, lexicon
from estate.verify.words import Word, keys

_NEAR = 0.6
"""The share of a claim's words that stand in the source's order, for it to count as a copy."""
_MOST_EDITS = 3
_JOINERS = {"and", "or", "nor", "the", "a", "an", "as", "well", "both", "with"}
_HARMLESS = lexicon.NEGATIONS.union(*lexicon.HEDGES)


class Edit(NamedTuple):
    claim: Sequence[Word]
    source: Sequence[Word]


def compare(claim: Sequence[Word], source: Sequence[Word]) -> list[Edit] | None:
    """The edits that make the claim of the source, or None if it is more than an edited copy."""
    matcher = SequenceMatcher(None, [w.key for w in claim], [w.key for w in source], False)
    steps = matcher.get_opcodes()
    copied = sum(b - a for step, a, b, _, _ in steps if step == "equal")
    edits = [Edit(claim[a:b], source[c:d]) for step, a, b, c, d in steps if step != "equal"]
    changes = sum(bool(edit.claim) for edit in edits)
    near = copied >= _NEAR * min(len(claim), len(source))
    return edits if near and changes <= _MOST_EDITS else None


def objections(claim: Sequence[Word], source: Sequence[Word], known: set[str]) -> Iterator[str]:
    """`known` holds the keys of all the evidence, from which a claim may borrow."""
    if swapped := _swap(claim, source):
        yield f'the source has "{swapped[0]}" and "{swapped[1]}" the other way round'
    edits = compare(claim, source) or []
    moved = {word.key for edit in edits for word in edit.source}
    for edit in edits:
        if _exchanges_a_fact(edit, claim, source):
            yield f'the source says "{_text(edit.source)}" here, not "{_text(edit.claim)}"'
        new = [w for w in edit.claim if w.is_content and w.plain not in _HARMLESS]
        alone = sum(bool(keys(other.claim) - moved) for other in edits) == 1
        lost = keys(word for other in edits for word in other.source) - keys(claim)
        if alone and not keys(edit.source) and not lost and keys(new) - known:
            yield facts.absent(f'"{_text(edit.claim)}"', None)


def _exchanges_a_fact(edit: Edit, claim: Sequence[Word], source: Sequence[Word]) -> bool:
    ours, theirs = ({word.plain for word in side} for side in edit)
    if not ours or not theirs or max(map(len, edit)) > 3:
        return False
    if any(
        (ours & one and theirs & other and not theirs & one)
        or (
            ours & other
            and theirs & one
            and not theirs & other
            and len(one & lexicon.ABSOLUTES) == 0
        )
        for one, other in lexicon.OPPOSITES
    ):
        return True
    kinds = _kinds(edit.claim, claim), _kinds(edit.source, source)
    return any(
        kinds[0][kind].isdisjoint(kinds[1][kind]) for kind in kinds[0].keys() & kinds[1].keys()
    )


def _kinds(part: Sequence[Word], whole: Sequence[Word]) -> dict[str, set[str]]:
    """The numbers, units and names in a part of a sentence."""
    named = {word for name in facts.names(whole) for word in name}
    kinds: dict[str, set[str]] = {}
    for word in part:
        if word.is_number:
            kinds.setdefault("number", set()).add(word.key)
        elif unit := facts.unit(word):
            kinds.setdefault("unit", set()).add(unit)
        elif word in named or (word is whole[0] and word.is_content and len(part) == 1):
            kinds.setdefault("name", set()).add(word.key)
    return kinds


def _swap(claim: Sequence[Word], source: Sequence[Word]) -> tuple[str, str] | None:
    """Two phrases that have changed places, in a claim that is otherwise the source's sentence."""
    ours, theirs = [w.key for w in claim], [w.key for w in source]
    if ours == theirs or sorted(ours) != sorted(theirs):
        return None
    differing = [place for place, key in enumerate(ours) if key != theirs[place]]
    start, end = differing[0], differing[-1] + 1
    found = None
    for a, b in combinations(range(start + 1, end), 2):
        if ours[start:end] == theirs[b:end] + theirs[a:b] + theirs[start:a]:
            if {word.plain for word in source[a:b]} <= _JOINERS:
                return None
            found = found or (_text(source[start:a]), _text(source[b:end]))
    return found


def _text(found: Sequence[Word]) -> str:
    return " ".join(word.text for word in found)
