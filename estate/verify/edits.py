"""A claim that is nearly a copy of a source's sentence: what was changed in copying it.

The model gives such a claim the benefit of the likeness, so its few differences are read here.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, permutations
from typing import NamedTuple

from estate.verify import facts, lexicon
from estate.verify.words import Word, keys, spell

_NEAR = 0.6
"""The share of the shorter sentence's words that a copy has in the source's order."""
_MOST_EDITS = 2
_JOINERS = {"and", "or", "nor", "the", "a", "an", "as", "well", "both", "be"}
_HARMLESS = lexicon.FILLERS.union(*lexicon.HEDGES)


class Edit(NamedTuple):
    """Words of the claim, and the source's words in their place. Either may be none."""

    claim: Sequence[Word]
    source: Sequence[Word]


def objections(claim: Sequence[Word], source: Sequence[Word], nearby: set[str]) -> Iterator[str]:
    """`nearby` holds the keys of the related sentences, from which a claim may borrow."""
    if swapped := _swap(claim, source):
        yield f'the source has "{swapped[0]}" and "{swapped[1]}" the other way round'
    edits = _compare(claim, source)
    # New words that take the place of others, here or elsewhere, may be their synonyms.
    only_adds = not any(keys(edit.source) for edit in edits if not _is_trim(edit, source))
    if sorted(word.key for edit in edits for side in edit for word in side) == ["be", "by"]:
        yield "the source has who does what to whom the other way round"
    for edit in edits:
        if not edit.claim:
            if _is_proviso(edit.source, claim, source):
                yield f'the claim leaves out "{spell(edit.source)}", which qualifies it'
        elif not edit.source:
            new = keys(word for word in edit.claim if word.plain not in _HARMLESS)
            if only_adds and new - nearby:
                yield f'the claim adds "{spell(edit.claim)}", which the source does not say of this'
        elif _exchanges_a_fact(edit, claim, source):
            yield f'the source says "{spell(edit.source)}" here, not "{spell(edit.claim)}"'


def _compare(claim: Sequence[Word], source: Sequence[Word]) -> list[Edit]:
    """The edits that make the claim of the source; none if it is more than an edited copy."""
    matcher = SequenceMatcher(None, [w.key for w in claim], [w.key for w in source], False)
    steps = matcher.get_opcodes()
    copied = sum(b - a for step, a, b, _, _ in steps if step == "equal")
    edits = [Edit(claim[a:b], source[c:d]) for step, a, b, c, d in steps if step != "equal"]
    near = copied >= _NEAR * min(len(claim), len(source))
    return edits if near and sum(bool(edit.claim) for edit in edits) <= _MOST_EDITS else []


def _is_trim(edit: Edit, source: Sequence[Word]) -> bool:
    """Whether an edit only cuts a label, such as a date or a heading, from the source's start."""
    if edit.claim or edit.source[0] is not source[0]:
        return False
    return source[len(edit.source)].text.istitle()


def _is_proviso(cut: Sequence[Word], claim: Sequence[Word], source: Sequence[Word]) -> bool:
    """Whether words cut from the source set a condition on the rest, or disown it."""
    plain = [word.plain for word in cut]
    stays = {word.plain for word in claim}
    if cut[0] is source[0]:
        conditional = "," in source[len(cut)].gap and plain[0] in lexicon.CONDITIONS - stays
        return conditional or not (lexicon.DOUBTS - stays).isdisjoint(plain[-3:])
    conditions = lexicon.CONDITIONS - stays - {"only"}
    return not conditions.isdisjoint(plain[:3]) and stays.isdisjoint(("if", "when", "unless"))


def _exchanges_a_fact(edit: Edit, claim: Sequence[Word], source: Sequence[Word]) -> bool:
    abbreviates = any(spell(short) == facts.initials(long) for short, long in permutations(edit))
    if abbreviates or keys(edit.claim) & keys(edit.source):
        return False
    ours, theirs = ({word.plain for word in side} for side in edit)
    if (
        len(ours) <= 2
        and len(theirs) <= 2
        and any(theirs & was and ours & now and not ours & was for was, now in lexicon.CHANGES)
    ):
        return True
    claimed, stated = _facts(edit.claim, claim), _facts(edit.source, source)
    return any(claimed[kind].isdisjoint(stated[kind]) for kind in claimed.keys() & stated.keys())


def _facts(part: Sequence[Word], whole: Sequence[Word]) -> dict[str, set[str]]:
    """The numbers, units and names that a part of a sentence consists of."""
    named = {word for name in facts.names(whole) for word in name}
    found: dict[str, set[str]] = defaultdict(set)
    for word in part:
        if word.is_number:
            found["numbers"].add(word.key)
        elif unit := facts.unit(word):
            found["units"].add(unit)
        elif word in named:
            found["names"].add(word.key)
        elif word.is_content:
            return {}
    return found


def _swap(claim: Sequence[Word], source: Sequence[Word]) -> tuple[str, str] | None:
    """Two phrases that have changed places, in a claim that is otherwise the source's sentence."""
    source = source[-len(claim) :]
    ours, theirs = [w.key for w in claim], [w.key for w in source]
    if ours == theirs or sorted(ours) != sorted(theirs):
        return None
    differing = [place for place, key in enumerate(ours) if key != theirs[place]]
    start, end = differing[0], differing[-1] + 1
    if _only_moves(ours, theirs, start, end):
        return None
    found = None
    for a, b in combinations(range(start + 1, end), 2):
        if ours[start:end] == theirs[b:end] + theirs[a:b] + theirs[start:a]:
            if {word.key for word in source[a:b]} <= _JOINERS:
                return None
            found = found or (spell(source[start:a]), spell(source[b:end]))
    return found


def _only_moves(ours: list[str], theirs: list[str], start: int, end: int) -> bool:
    """Whether phrases that open with the same word changed places: "in Paris", "in 1889"."""
    was, now = theirs[max(0, start - 1) : end], ours[max(0, start - 1) : end]
    return was[0] in ("in", "on", "at") and any(was[i:] + was[:i] == now for i in range(len(was)))
