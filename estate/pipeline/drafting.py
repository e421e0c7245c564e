"""Brief, outline, draft: a writer's attempts at one topic."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from estate import writing
from estate.domain.articles import OWN, Drafted, Finding, Revision
from estate.domain.briefs import Assignment, Brief, Outline
from estate.domain.errors import InputError
from estate.domain.values import digest
from estate.files.text import utf8
from estate.markup import working_copy
from estate.markup.claims import find_claims
from estate.markup.working_copy import WorkingCopy
from estate.models.chat import UnusableReplyError
from estate.pipeline.assessing import Assessment, Case, assess
from estate.pipeline.copies import Copy, copy_name, make_copy, resolve
from estate.pipeline.stages import Stages
from estate.writing.assignment import intents
from estate.writing.remote.judge import NO_JUDGEMENT
from estate.writing.remote.writer import UnfitDraftError
from estate.writing.sections import splice


class Planned(NamedTuple):
    brief: Brief
    outline: Outline


class _Text(NamedTuple):
    """A text that an attempt starts from."""

    copy: WorkingCopy
    revision: Revision


class Drafting:
    """Gives the first attempt that passes, or else the last, or why none could be made."""

    def __init__(self, case: Case, research: Callable[[Assignment], Brief], stages: Stages) -> None:
        self.drafts: list[tuple[Drafted, Revision]] = []
        """Every attempt that reached the verifier. Recording them is up to the caller."""
        self.attempts = 0
        self._case, self._research, self._stages = case, research, stages
        self._writer = case.staff.writer(case.topic)
        self._anchors = list(intents(case.assignment.topic))

    def write(self) -> Assessment:
        return self._attempts(self.plan(), self._anchors, None)

    def revise(self, copy: Copy, section: str) -> Assessment:
        """Rewrite one section, or with none named the whole, as the case's notes ask."""
        if section not in self._anchors:
            raise InputError(f'the map no longer has "{section}", which was sent back; ask again')
        try:
            present = self._read(copy)
        except InputError:
            if section:
                raise
            return self.write()
        planned = self.plan()
        if section and planned.outline.findings:
            # Other sections may be a person's, with no source to write them from.
            assignment = planned.brief.assignment
            only = tuple(each for each in assignment.topic.sections if each.anchor == section)
            narrowed = replace(assignment, topic=replace(assignment.topic, sections=only))
            planned = self._plan(self._brief(narrowed))
        return self._attempts(planned, [section] if section else self._anchors, present)

    def brief(self) -> Brief:
        if not self._case.staff.stages.draft:
            return self._brief(self._case.assignment)
        brief = self._brief(self._as_first_paid_for())
        self._stages.keep()  # After a crash, the same questions find their recorded answers.
        return brief

    def plan(self) -> Planned:
        return self._plan(self.brief())

    def _as_first_paid_for(self) -> Assignment:
        """The assignment with the searches and neighbours that it had when it was first asked for.

        Both shift from night to night, and every shift would buy a held topic a new draft.
        """
        now = self._case.assignment
        topic, everything = now.topic, self._case.estate.map.topics
        asked = now.entity, now.language, now.notes, topic.id, topic.title, intents(topic)
        first = self._stages.one("assignment", Assignment, asked, lambda: now)
        # No link is offered to a topic or a section that has left the map.
        neighbours = tuple(
            replace(old, sections=tuple(s for s in old.sections if s.anchor in intents(new)))
            for old in first.neighbours
            if (new := everything.get(old.id))
        )
        return replace(now, queries=first.queries, neighbours=neighbours)

    def _brief(self, assignment: Assignment) -> Brief:
        documents = [(item.source, item.fetched.snapshot) for item in self._case.listed]
        if not any(snapshot for _, snapshot in documents):
            return Brief(assignment)
        inputs = writing.BRIEF_VERSION, assignment, documents
        return self._stages.one("brief", Brief, inputs, partial(self._research, assignment))

    def _plan(self, brief: Brief) -> Planned:
        unread = _unread_sources(self._case)
        if len(unread) == len(self._case.listed):
            cluster = brief.assignment.topic.cluster
            nothing = Finding("sources", f'sources/sources.yaml gives "{cluster}" nothing to cite')
            return Planned(brief, Outline(findings=unread or (nothing,)))
        given = self._writer.identity, digest(brief)
        try:
            outline = self._stages.one(
                "outline", Outline, given, lambda: self._writer.outline(brief)
            )
        except UnusableReplyError as error:
            outline = Outline(findings=(Finding("outline", str(error)),))
        if outline.findings:
            return Planned(brief, Outline(findings=(*outline.findings, *unread)))
        return Planned(brief, outline)

    def _attempts(self, planned: Planned, asked: Sequence[str], text: _Text | None) -> Assessment:
        """Each fresh attempt rewrites the parts that had findings, and is verified whole."""
        brief, outline = planned
        if outline.findings:
            return Assessment(outline.findings)
        story: list[tuple[Finding, ...]] = []
        last, standing, anchors = Assessment(()), -1, asked
        for attempt in range(self._writer.attempts):
            self.attempts += 1
            refused = tuple(finding for findings in story for finding in findings)
            try:
                copy = self._draft(planned, anchors, text, refused)
            except UnfitDraftError as error:
                story.append(error.findings)
                continue
            data = working_copy.dump(copy).encode()
            last = assess(
                self._case, make_copy(self._case.estate, self._case.topic, data), self._stages
            )
            story.append(last.findings)
            if last.revision is None or last.copy is None:
                last = Assessment(())  # What cannot be read back is no working copy.
                break
            lineage = self._writer.identity, self.attempts, digest(brief), digest(outline)
            drafted = Drafted(
                self._case.topic, digest(last.revision), last.copy.digest, *lineage, last.findings
            )
            self.drafts.append((drafted, last.revision))
            standing, text = attempt, _Text(copy, last.revision)
            anchors = [a for a in asked if any(finding.anchor == a for finding in last.findings)]
            if not anchors or any(map(_is_for_a_person, last.findings)):
                break
        return _told(last, story, standing if last.copy else len(story) - 1)

    def _draft(
        self,
        planned: Planned,
        anchors: Collection[str],
        text: _Text | None,
        refused: tuple[Finding, ...],
    ) -> WorkingCopy:
        present = text.revision if text else None
        writer = self._case.staff.writer(self._case.topic, present)
        parts = Outline(tuple(part for part in planned.outline.parts if part.anchor in anchors))
        fresh = self._stages.one(
            "draft",
            Revision,
            (writer.identity, digest(planned.brief), parts, present, refused),
            partial(writer.draft, planned.brief, parts, refused),
        )
        if added := _own(fresh).keys() - _own(present).keys():
            message = "only a person may mark a statement as their own"
            places = _own(fresh).items()
            raise UnfitDraftError([Finding("draft", message, *p) for p in places if p[0] in added])
        if text is None or set(anchors) == set(self._anchors):
            return working_copy.of(fresh)
        return splice(text.copy, working_copy.of(fresh), anchors, self._anchors)

    def _read(self, copy: Copy) -> _Text:
        estate = self._case.estate
        name = copy_name(estate, copy.topic)
        parsed = working_copy.parse(utf8(copy.data, name), name)
        return _Text(parsed, resolve(estate, copy, self._case.listed).revision)


def _is_for_a_person(finding: Finding) -> bool:
    """Whether paying for another attempt would be beside the point."""
    return finding.stage == "editor" or finding.message.startswith(NO_JUDGEMENT)


def _told(last: Assessment, story: list[tuple[Finding, ...]], standing: int) -> Assessment:
    """The findings of the attempt that stands, then how each of the others ended."""
    others = [
        Finding("draft", f"attempt {number} of {len(story)} ended: {'; '.join(map(str, findings))}")
        for number, findings in enumerate(story, 1)
        if story[standing] and number != standing + 1
    ]
    return last._replace(findings=(*story[standing], *others))


def _unread_sources(case: Case) -> tuple[Finding, ...]:
    return tuple(
        Finding("sources", f"{fetched.source} is {fetched.state}: {fetched.reason}")
        for fetched in (item.fetched for item in case.listed)
        if fetched.snapshot is None
    )


def _own(text: Revision | None) -> dict[str, str]:
    """Each statement that is marked as a person's own, and its section."""
    claims = find_claims(text) if text else ()
    return {claim.text: claim.anchor for claim in claims if OWN in claim.markers}
