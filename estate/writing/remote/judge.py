"""A model of another family compares an article with its map entry. It never edits."""

from dataclasses import dataclass

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import Assignment, Judgement
from estate.domain.values import Value
from estate.markup.quotes import locate
from estate.markup.reading import read
from estate.models.chat import UnusableReplyError
from estate.writing import sections
from estate.writing.remote import briefing
from estate.writing.remote.post import Post

NO_JUDGEMENT = "the judge gave no judgement"
"""Opens the one finding that no fresh draft would answer."""


class Objection(Value, frozen=True):
    anchor: str
    sentence: str
    problem: str


class Objections(Value, frozen=True):
    findings: tuple[Objection, ...]


@dataclass(frozen=True)
class ModelJudge:
    post: Post

    @property
    def identity(self) -> str:
        return self.post.identity

    def judge(self, assignment: Assignment, revision: Revision) -> Judgement:
        texts = {anchor: read(text).text for anchor, text in sections.texts(revision.body).items()}
        task = {
            "asked_for": briefing.entry(assignment),
            "title": read(revision.title).text,
            "description": read(revision.description).text,
            "written": [{"anchor": anchor, "text": text} for anchor, text in texts.items()],
        }

        def problem(reply: Objections) -> str:
            lost = next((each for each in reply.findings if each.anchor not in texts), None)
            return f'the judge names "{lost.anchor}", which is no section' if lost else ""

        def located(each: Objection) -> Finding:
            # An objection stands even if its quotation does not.
            span = locate(each.sentence, text := texts[each.anchor])
            said = " ".join(each.problem.split()) or "the judge objects, and gives no reason"
            return Finding("judge", said, text[slice(*span)] if span else "", each.anchor)

        try:
            return Judgement(
                tuple(map(located, self.post.insist(Objections, task, problem).findings))
            )
        except UnusableReplyError as error:
            return Judgement((Finding("judge", f"{NO_JUDGEMENT}: {error}"),))
