"""An article as its sections, so that one can be written again and the rest left alone."""

import re
from collections.abc import Collection, Sequence
from itertools import count, pairwise

from estate.domain.briefs import LEAD
from estate.domain.topics import Section
from estate.markup.escaping import escape
from estate.markup.quotes import locate
from estate.markup.reading import read
from estate.markup.working_copy import Reference, WorkingCopy


def heading(section: Section) -> str:
    return f"## {escape(section.heading)} {{#{section.anchor}}}"


def texts(body: str) -> dict[str, str]:
    """The lead's Markdown, then each section's without its heading, by anchor."""
    return {anchor: text.strip("\n") for anchor, _, text in _split(body)}


def labels(*markdown: str) -> set[str]:
    return {label for text in markdown for run in read(text).runs for _, label, _ in run.markers}


def free_label(wanted: int, taken: Collection[str]) -> str:
    """Steps of a hundred keep clear of the labels that other passages will want."""
    return next(label for label in map(str, count(wanted, 100)) if label not in taken)


def splice(
    old: WorkingCopy, new: WorkingCopy, anchors: Collection[str], order: Sequence[str]
) -> WorkingCopy:
    """`old`, with the parts named by `anchors` taken from `new`. The description goes with the
    lead. A part that `old` lacks is put before the next one in the map's `order`."""
    parts = [(anchor, head + text) for anchor, head, text in _split(old.body)]
    description = "" if LEAD in anchors else old.description
    kept = labels(old.title, description, *(text for at, text in parts if at not in anchors))
    new = _apart(new, old, kept)
    for anchor, head, text in _split(new.body):
        if anchor in anchors:
            later = order[order.index(anchor) :]
            places = [i for wanted in later for i, (at, _) in enumerate(parts) if at == wanted]
            place = places[0] if places else len(parts)
            parts[place : place + (anchor in dict(parts))] = [(anchor, head + text)]
    body = "".join(_closed(text) for _, text in parts if text.strip()).rstrip("\n") + "\n"
    description = new.description if LEAD in anchors else description
    used, orphaned = labels(old.title, description, body), labels(old.description, old.body) - kept
    references = {label: each for label, each in old.references.items() if label not in orphaned}
    references |= {label: each for label, each in new.references.items() if label in used - kept}
    return WorkingCopy(old.title, description, body, references)


def _split(body: str) -> list[tuple[str, str, str]]:
    """Each part's anchor, heading and text, which together are the whole body."""
    heads = [(run.anchor, run.start, run.end) for run in read(body).runs if run.anchor]
    edges = pairwise([(LEAD, 0, 0), *heads, ("", len(body), 0)])
    return [(at, body[start:end], body[end:stop]) for (at, start, end), (_, stop, _) in edges]


def _closed(text: str) -> str:
    return text if text.endswith("\n\n") else text.rstrip("\n") + "\n\n"


def _apart(new: WorkingCopy, old: WorkingCopy, kept: set[str]) -> WorkingCopy:
    """The extractive writer counts its citations from 1, as the text that stays may do too.

    A model is given labels that cannot clash, so its markers are never touched.
    """
    names: dict[str, str] = {}
    for label, reference in new.references.items():
        if label in kept and not _same(old.references.get(label), reference):
            taken = {*kept, *old.references, *new.references, *names.values()}
            names[label] = free_label(int(label), taken)

    def renamed(text: str) -> str:
        ends = {end for run in read(text).runs for _, label, end in run.markers if label in names}
        return re.sub(
            r"\[\^(\d+)\]", lambda m: f"[^{names[m[1]]}]" if m.end() in ends else m[0], text
        )

    references = {names.get(label, label): each for label, each in new.references.items()}
    return WorkingCopy(new.title, renamed(new.description), renamed(new.body), references)


def _same(one: Reference | None, other: Reference) -> bool:
    if one is None or one.source != other.source:
        return False
    return bool(locate(one.quote, other.quote) and locate(other.quote, one.quote))
