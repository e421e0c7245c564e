"""An editor's fixes to one claim, each a pure edit of a working copy. None passes a claim: what
they return is verified like any other text."""

import re
from collections.abc import Iterable
from itertools import count

from estate.domain.articles import OWN, Claim, Revision
from estate.markup.claims import find_claims
from estate.markup.escaping import escape
from estate.markup.reading import Run, read
from estate.markup.working_copy import Reference, WorkingCopy

_ITEM = re.compile(r"\s*(?:(?:[-+*]|\d+[.)])\s+)*")
_EMPTY_LINE = re.compile(r"\s*(?:[-+*]|\d+[.)])?\s*")


def wording(markdown: str, runs: Iterable[Run], start: int, end: int) -> str:
    """A span of `markdown`, which was read as `runs`, without its markers."""
    pieces = []
    for first, last in _markers(runs, start, end):
        pieces.append(markdown[start:first].rstrip(" "))
        start = last
    return "".join([*pieces, markdown[start:end]]).rstrip()


def rewrite(copy: WorkingCopy, claim: Claim, typed: str) -> WorkingCopy:
    """Other Markdown in the claim's place. Each sentence with no marker gets the claim's."""
    text, typed = _field(copy, claim), typed.strip()
    rest = _trimmed_end(text, claim)
    text = text[: claim.start] + typed + text[rest:]
    return _with(copy, claim, _cite_within(text, claim.start, len(typed), claim.markers))


def remove(copy: WorkingCopy, claim: Claim) -> WorkingCopy:
    text = _field(copy, claim)
    before, after = text[: claim.start], text[_trimmed_end(text, claim) :].lstrip(" ")
    line = before.rpartition("\n")[2]
    if line.strip() and _ITEM.fullmatch(line) and after.lstrip("\n").startswith(" " * len(line)):
        after = after.lstrip()  # What else the list item holds moves up, and stays in it.
    elif after[:1] in ("", "\n"):
        before = before.rstrip(" ")
        if _EMPTY_LINE.fullmatch(line):
            before = text[: claim.start - len(line)]
            after = after.lstrip("\n") if before[-2:] in ("", "\n\n") else after[1:]
    return _with(copy, claim, before + after)


def cite(copy: WorkingCopy, claim: Claim, reference: Reference) -> WorkingCopy:
    copy, label = _labelled(copy, reference)
    return _with(copy, claim, _mark(_field(copy, claim), claim, [label]))


def own(copy: WorkingCopy, claim: Claim) -> WorkingCopy:
    return _with(copy, claim, _mark(_field(copy, claim), claim, [OWN]))


def quote(
    copy: WorkingCopy, claim: Claim, reference: Reference, words: str, *, as_prose: bool
) -> WorkingCopy:
    """The source's own `words` in the claim's place: a block quote, unless they may be prose."""
    copy, label = _labelled(copy, reference)
    text, words = _field(copy, claim), escape(words.strip())
    before, after = text[: claim.start], text[_trimmed_end(text, claim) :]
    if claim.field != "body" or (as_prose and not claim.quotation):
        words = words if as_prose else f"“{words}”"
        cited = _cite_within(before + words + after, claim.start, len(words), [label])
        return _with(copy, claim, cited)
    # Within a list, the quotation and what follows it keep the item's indentation.
    line = before.rpartition("\n")[2]
    opening = next(_ITEM.finditer(line))[0]
    gap = "\n\n" + " " * len(opening)
    before = before if line == opening else before.rstrip() + gap
    after = after if after.startswith("\n\n") or not after.strip() else _resumed(after, gap)
    return _with(copy, claim, f"{before}> {words}[^{label}]{after}")


def is_quotable(runs: Iterable[Run], claim: Claim) -> bool:
    """Whether a sentence can take the claim's place. In a table or a heading it cannot."""
    run = next(run for run in reversed(list(runs)) if run.start <= claim.start)
    return claim.field != "title" and run.kind in ("prose", "quotation", "code")


def _resumed(after: str, gap: str) -> str:
    return f"\n{after}" if after.startswith("\n") else gap + after.lstrip(" ")


def _field(copy: WorkingCopy, claim: Claim) -> str:
    return str(getattr(copy, claim.field))


def _trimmed_end(text: str, claim: Claim) -> int:
    """A block's span takes in the line end after it."""
    return len(text[: claim.end].rstrip())


def _with(copy: WorkingCopy, claim: Claim, text: str) -> WorkingCopy:
    """The copy with a new text in the claim's field, less the citations that this orphans."""
    texts = {"title": copy.title, "description": copy.description, "body": copy.body}
    texts[claim.field] = text
    references = {
        label: reference
        for label, reference in copy.references.items()
        if label not in claim.markers or any(f"[^{label}]" in each for each in texts.values())
    }
    return WorkingCopy(**texts, references=references)


def _labelled(copy: WorkingCopy, reference: Reference) -> tuple[WorkingCopy, str]:
    reference = reference._replace(quote=" ".join(reference.quote.split()))
    for label, known in copy.references.items():
        if known == reference:
            return copy, label
    # A marker that leads nowhere must not come to cite this passage.
    texts = f"{copy.title}{copy.description}{copy.body}"
    numbers = map(str, count(1))
    label = next(n for n in numbers if n not in copy.references and f"[^{n}]" not in texts)
    return copy._replace(references=copy.references | {label: reference}), label


def _markers(runs: Iterable[Run], start: int, end: int) -> list[tuple[int, int]]:
    spans = ((at - len(f"[^{label}]"), at) for run in runs for _, label, at in run.markers)
    return [span for span in spans if start <= span[0] < end]


def _cite_within(text: str, start: int, length: int, labels: Iterable[str]) -> str:
    for claim in reversed(find_claims(Revision("", "", "", text))):
        if claim.start < start + length and start < claim.end and not claim.markers:
            text = _mark(text, claim, labels)
    return text


def _mark(text: str, claim: Claim, labels: Iterable[str]) -> str:
    """`text` with these markers as the claim's only ones."""
    runs, markers = read(text).runs, "".join(f"[^{label}]" for label in labels)
    if present := _markers(runs, claim.start, claim.end):
        first, last = present[-1]
        for start, end in reversed(present[:-1]):
            text, first, last = text[:start] + text[end:], first - end + start, last - end + start
        return text[:first] + markers + text[last:]
    run = next(run for run in reversed(runs) if run.start <= claim.start)
    at = _trimmed_end(text, claim)
    if run.kind == "code":
        indent = " " * len(text[: claim.start].rpartition("\n")[2])
        markers = markers and f"\n\n{indent}{markers}"
    elif run.kind in ("row", "header"):
        at = run.spans[len(run.text.rstrip(" |")) - 1][1]
    return text[:at] + markers + text[at:]
