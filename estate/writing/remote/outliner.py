"""A model's choice of passages for each part of an article."""

from dataclasses import dataclass

from estate.domain.articles import Finding
from estate.domain.briefs import LEAD, Brief, Outline, Part
from estate.domain.values import Value
from estate.writing.assignment import intents
from estate.writing.remote import briefing
from estate.writing.remote.post import Post


class Choice(Value, frozen=True):
    anchor: str
    passages: tuple[int, ...]


class Choices(Value, frozen=True):
    parts: tuple[Choice, ...]


@dataclass(frozen=True)
class ModelOutliner:
    post: Post

    def outline(self, brief: Brief) -> Outline:
        assignment, offered = brief.assignment, briefing.shortlist(brief)
        questions = intents(assignment.topic)
        task = {
            "article": briefing.entry(assignment),
            "searches": [query for query, _ in assignment.queries],
            "editor_notes": assignment.notes,
            "passages": briefing.numbered({str(n): passage for n, passage in offered.items()}),
        }

        def problem(reply: Choices) -> str:
            if sorted(part.anchor for part in reply.parts) != sorted(questions):
                return "the outline does not have each of the map's sections once"
            invented = {n for part in reply.parts for n in part.passages} - offered.keys()
            return f"the outline uses passage {min(invented)}, never offered" if invented else ""

        chosen = {p.anchor: p.passages for p in self.post.insist(Choices, task, problem).parts}
        needed = [section.anchor for section in assignment.topic.sections] or [LEAD]
        if unanswered := [anchor for anchor in needed if not chosen[anchor]]:
            return Outline(findings=tuple(self._missing(questions[a], a) for a in unanswered))
        return Outline(
            tuple(Part(a, tuple(dict.fromkeys(chosen[a]))) for a in questions if chosen[a])
        )

    def _missing(self, question: str, anchor: str) -> Finding:
        message = (
            f'{self.post.chat.model.id} found no passage that answers "{question}". '
            "Add a source or a note that answers it, or change the intent in the map"
        )
        return Finding("outline", message, anchor=anchor)
