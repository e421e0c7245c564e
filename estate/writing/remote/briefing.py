"""A brief as a model is shown it: the map's entry, and numbered passages."""

from collections import defaultdict
from collections.abc import Mapping

from estate.domain.briefs import Assignment, Brief
from estate.domain.sources import Passage
from estate.writing.assignment import intents

CHARACTERS = 24_000
"""Of passages in one briefing."""
_EACH_PART = 10


def shortlist(brief: Brief) -> dict[int, Passage]:
    """The passages worth paying to have read, by number. Every part's best comes before any
    part's second best, and one that was found for a query ranks as a third best."""
    passages = brief.passages
    places: dict[str, int] = defaultdict(int)
    ranks: dict[int, int] = {}
    for match in brief.matches:
        ranks[match.number] = min(ranks.get(match.number, _EACH_PART), places[match.anchor])
        places[match.anchor] += 1
    ranks = dict.fromkeys(passages, 2) | ranks
    chosen, room = [], CHARACTERS
    for number in sorted(ranks, key=ranks.__getitem__):
        if ranks[number] < _EACH_PART and (size := len(passages[number].text)) <= room:
            chosen.append(number)
            room -= size
    return {number: passages[number] for number in sorted(chosen)}


def entry(assignment: Assignment) -> dict[str, object]:
    """What the map asks for. An address or a neighbour has no part in it."""
    topic = assignment.topic
    headings = {section.anchor: section.heading for section in topic.sections}
    return {
        "site": assignment.entity,
        "language": assignment.language,
        "title": topic.title,
        "entities": topic.entities,
        "parts": [
            {"anchor": anchor, "heading": headings.get(anchor, ""), "question": question}
            for anchor, question in intents(topic).items()
        ],
    }


def numbered(passages: Mapping[str, Passage]) -> list[dict[str, object]]:
    return [
        {"id": label, "from": passage.title, "ours": passage.source.own, "text": passage.text}
        for label, passage in passages.items()
    ]
