"""A model's draft, written one section to a call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import LEAD, Assignment, Brief, Outline, Part
from estate.domain.errors import EstateError
from estate.domain.sources import Passage
from estate.domain.values import Value, digest, short
from estate.markup.escaping import escape
from estate.models.chat import UnusableReplyError
from estate.writing import sections
from estate.writing.extractive import ExtractiveWriter
from estate.writing.remote import briefing
from estate.writing.remote.bounds import breaches
from estate.writing.remote.outliner import ModelOutliner
from estate.writing.remote.post import ATTEMPTS, Post
from estate.writing.style import Style

_VERSION = 1
"""Raise this with any change that could alter a request, or what is made of its reply."""


class Written(Value, frozen=True):
    text: str
    description: str
    """Empty except for the lead. One shape for every part keeps the server's cache warm."""


class UnfitDraftError(EstateError):
    """An attempt ended before it was a text that could be verified."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__("; ".join(map(str, findings)))
        self.findings = tuple(findings)


@dataclass(frozen=True)
class ModelWriter:
    post: Post
    style: Style
    outliner: ModelOutliner | None = None
    present: Revision | None = None
    """The text to work from: the article that is being revised, or the attempt before this."""

    attempts = ATTEMPTS

    @property
    def identity(self) -> str:
        outliner = self.outliner.post.identity if self.outliner else self._local.identity
        setup = short(digest((_VERSION, self.style.model_dump())))
        return f"{self.post.identity}, rules {setup}, outlined by {outliner}"

    @property
    def _local(self) -> ExtractiveWriter:
        return ExtractiveWriter(self.style)

    def outline(self, brief: Brief) -> Outline:
        # Where research found no answer at all, a model could only make one up.
        found = any(match.score > 0 for match in brief.matches)
        outline = (self.outliner if self.outliner and found else self._local).outline(brief)
        if outline.findings or outline.parts[0].anchor == LEAD:
            return outline
        lead = Part(LEAD, tuple(part.numbers[0] for part in outline.parts))
        return Outline((lead, *outline.parts))

    def draft(self, brief: Brief, outline: Outline, findings: Sequence[Finding]) -> Revision:
        """The outline's parts. A part's request holds only its own `findings`, so one that has no
        new finding is asked exactly as before, and answered from the record."""
        topic = brief.assignment.topic
        desk = _Desk(self, brief, outline)
        written: dict[str, Written] = {}
        unfit: list[Finding] = []
        for part in outline.parts:
            try:
                reply = desk.write(part, [f for f in findings if f.anchor == part.anchor])
            except UnusableReplyError as error:
                unfit.append(Finding("draft", str(error), anchor=part.anchor))
            else:
                written[part.anchor] = reply
                unfit += desk.faults(part.anchor, reply)
        if unfit:
            raise UnfitDraftError(unfit)
        headings = {section.anchor: sections.heading(section) for section in topic.sections}
        blocks = (
            b for a, each in written.items() for b in (headings.get(a), each.text.strip("\n"))
        )
        body = "\n\n".join(filter(None, blocks)) + "\n"
        description = " ".join(written[LEAD].description.split()) if LEAD in written else ""
        used = sections.labels(description, body)
        cited = {label: passage for label, passage in desk.passages.items() if label in used}
        return Revision(topic.id, escape(topic.title), description, body, cited)


class _Desk:
    """What lies before the model for one attempt."""

    def __init__(self, writer: ModelWriter, brief: Brief, outline: Outline) -> None:
        self._post, assignment = writer.post, brief.assignment
        self._present = writer.present or Revision(assignment.topic.id, "", "", "")
        self._texts = sections.texts(self._present.body)
        wanted = {*briefing.shortlist(brief), *(n for part in outline.parts for n in part.numbers)}
        offered = {n: passage for n, passage in brief.passages.items() if n in wanted}
        self._labels = _label(offered, self._present)
        shown = {self._labels[number]: passage for number, passage in offered.items()}
        self.passages = shown | self._present.citations
        self._unshown = self._present.citations.keys() - shown.keys()
        self._links = _links(assignment)
        self._notes = assignment.notes
        self._background = {
            "article": briefing.entry(assignment),
            "house_style": writer.style.model_dump(),
            "links": self._links,
            "passages": briefing.numbered(shown),
        }
        self._queries = assignment.queries

    def write(self, part: Part, findings: Sequence[Finding]) -> Written:
        before = self._before(part.anchor)
        kept = sorted(self._unshown & sections.labels(before.text, before.description))
        task = {
            "write_part": part.anchor,
            "draw_on": [self._labels[number] for number in part.numbers],
            "searches": [query for query, anchor in self._queries if anchor == part.anchor],
            "editor_notes": self._notes,
            "present": before if before.text or before.description else None,
            "more_passages": briefing.numbered({label: self.passages[label] for label in kept}),
            "refused": [{"sentence": f.sentence, "reason": f.message} for f in findings],
        }
        given = {"write_part": part.anchor} | {key: value for key, value in task.items() if value}
        return self._post.ask(Written, given, self._background, attempt=len(findings))

    def faults(self, anchor: str, reply: Written) -> list[Finding]:
        """What the model added that it may not. What a person had put there may stay."""
        before = self._before(anchor)
        pairs = [(reply.text, before.text)]
        if anchor == LEAD:
            pairs.append((" ".join(reply.description.split()), before.description))
        faults = [
            Finding("draft", *breach, anchor)
            for new, old in pairs
            for breach in dict.fromkeys(breaches(new, self._links, self.passages))
            if breach not in breaches(old, self._links, self.passages)
        ]
        if anchor != LEAD and not any(map(str.isalnum, reply.text)):
            faults.append(Finding("draft", "the model wrote nothing here", anchor=anchor))
        return faults

    def _before(self, anchor: str) -> Written:
        description = self._present.description if anchor == LEAD else ""
        return Written(self._texts.get(anchor, ""), description)


def _label(offered: dict[int, Passage], present: Revision) -> dict[int, str]:
    """A passage goes by its number in the brief, unless the present text has that label for
    something else. No marker, even one that leads nowhere, comes to mean another passage."""
    known = {_gist(passage): label for label, passage in present.citations.items()}
    taken = sections.labels(present.title, present.description, present.body)
    labels = {}
    for number, passage in offered.items():
        free = sections.free_label(number, taken)
        labels[number] = known.get(_gist(passage), free)
        taken.add(labels[number])
    return labels


def _gist(passage: Passage) -> tuple[str, str]:
    return passage.snapshot, re.sub(r"\s+", " ", passage.text)


def _links(assignment: Assignment) -> dict[str, str]:
    """Each destination on offer, and what is there."""
    links = {}
    for other in assignment.neighbours:
        if other.address:
            links[f"topic:{other.id}"] = other.title
            links |= {f"topic:{other.id}#{s.anchor}": s.heading for s in other.sections}
    return links
