"""What exact match settles: quotations, and sentences repeated whole."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher

from msgspec.structs import replace
lazy from rapidfuzz.fuzz import partial_ratio_alignment

from estate.domain.verdicts import Evidence, Question, Verdict
from estate.markup.quotes import locate, occurrences, plain
from estate.verify.statements import statements

_LEADER = re.compile(r"""(?:(?:[#>*+•-]+|\d+[.)])\s+)*["“]?""")
_CLOSER = re.compile(r"""[.。]?["”]?""")
_QUOTED = re.compile(r"""\s*[“"](?P<inside>.+)[”"]\.?\s*""", re.DOTALL)
_ALIKE = 70


def settle(question: Question) -> Verdict | None:
    """None when the claim has to be judged as a paraphrase."""
    if not any(character.isalnum() for character in question.claim):
        return Verdict(False, 0.0, "the claim has no words")
    if not any(source.strip() for source in question.sources):
        return Verdict(False, 0.0, "there is no source text to check it against")
    if not question.quotation and (quoted := _QUOTED.fullmatch(question.claim)):
        inside = settle(replace(question, claim=quoted["inside"], quotation=True))
        if inside and inside.supported:
            return inside
    for number, source in enumerate(question.sources):
        for start, end in occurrences(question.claim, source):
            # Part of a sentence can say the opposite of the whole; quotation marks own to that.
            if question.quotation or _is_whole(source, start, end):
                evidence = (Evidence(number, start, end),)
                return Verdict(True, 1.0, "the source says this word for word", evidence)
    return _misquotation(question) if question.quotation else None


def _is_whole(source: str, start: int, end: int) -> bool:
    spans = statements(source)
    first, _ = spans[bisect_left(spans, (start + 1,)) - 1]
    _, last = spans[bisect_left(spans, (end,)) - 1]
    return bool(
        _LEADER.fullmatch(source, first, max(first, start))
        and _CLOSER.fullmatch(source, min(end, last), last)
    )


def _misquotation(question: Question) -> Verdict:
    near = [
        (found.score, number, found.dest_start, found.dest_end)
        for number, source in enumerate(question.sources)
        if (found := partial_ratio_alignment(question.claim, source, score_cutoff=_ALIKE))
    ]
    if not near:
        return Verdict(False, 0.0, "the source has no passage like this quotation")
    _, number, start, end = max(near)
    source = question.sources[number]
    touched = [span for span in statements(source) if span[0] < end and start < span[1]]
    start, end = touched[0][0], touched[-1][1]
    reason = _difference(plain(question.claim), plain(source[start:end]))
    return Verdict(False, 0.0, reason, (Evidence(number, start, end),))


def _difference(quotation: str, passage: str) -> str:
    quoted, written = (text.rstrip(".").split() for text in (quotation, passage))
    for step, a, b, c, d in SequenceMatcher(None, quoted, written, autojunk=False).get_opcodes():
        ours, theirs = " ".join(quoted[a:b]), " ".join(written[c:d])
        if step == "delete":
            return f'the quotation adds "{ours}"'
        if step == "insert" and 0 < a < len(quoted):
            return f'the quotation leaves out "{theirs}"'
        if step == "replace" and not locate(ours, theirs):
            return f'the quotation has "{ours}" where the source has "{theirs}"'
    return "the quotation differs from the source; copy it again"
