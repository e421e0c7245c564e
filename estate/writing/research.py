"""A brief: the excerpts of a library that bear on an assignment, and how well each answers."""

from estate.domain.briefs import Assignment, Brief, Match
from estate.models import relevance
from estate.writing.assignment import intents
from estate.writing.library import Library, in_context
from estate.writing.terms import terms

BRIEF_VERSION = f"brief 1, {relevance.MODEL}"

_CANDIDATES = 14
_QUERIES = 10
_READ_CHARACTERS = 700


def brief(assignment: Assignment, library: Library) -> Brief:
    topic = assignment.topic
    questions = intents(topic)
    headings = {section.anchor: section.heading for section in topic.sections}
    subject = dict.fromkeys(terms(" ".join((topic.title, *topic.entities, *topic.queries))), 0.4)
    pairs = []
    for anchor, question in questions.items():
        wanted = subject | dict.fromkeys(terms(f"{question} {headings.get(anchor, '')}"), 1.0)
        pairs += [(anchor, index) for index in library.search(wanted, _CANDIDATES)]
    texts = [(questions[a], in_context(library.excerpts[i])[:_READ_CHARACTERS]) for a, i in pairs]
    scores = dict(zip(pairs, relevance.score(texts), strict=True))
    found = {index for _, index in scores}
    for query, _ in assignment.queries[:_QUERIES]:
        found.update(library.search(dict.fromkeys(terms(query), 1.0), 1))
    numbers = {index: number for number, index in enumerate(sorted(found), 1)}
    matches = [Match(anchor, numbers[i], round(score, 2)) for (anchor, i), score in scores.items()]
    return Brief(
        assignment,
        tuple(library.excerpts[index] for index in numbers),
        tuple(sorted(matches, key=lambda match: -match.score)),
    )
