"""Which of a brief's excerpts go into which part of the article."""

from collections.abc import Mapping

from estate.domain.articles import Finding
from estate.domain.briefs import LEAD, Brief, Excerpt, Outline, Part
from estate.writing.assignment import intents


def plan(brief: Brief, usable: Mapping[int, Excerpt], most_words: int) -> Outline:
    chosen: dict[str, int] = {}
    for match in sorted(brief.matches, key=lambda match: match.anchor == LEAD):
        free = match.anchor not in chosen and match.number not in chosen.values()
        if free and match.number in usable and match.score > -2:
            chosen[match.anchor] = match.number
    questions = intents(brief.assignment.topic)
    findings = [
        Finding("outline", f'no source answers "{question}"', anchor=anchor)
        for anchor, question in questions.items()
        if anchor not in chosen and (anchor or len(questions) == 1)
    ]
    return Outline(tuple(Part(a, (chosen[a],)) for a in questions if a in chosen), tuple(findings))
