"""A brief: the excerpts of a library that bear on an assignment, and how well each answers.

Each step is dearer than the last and sees fewer excerpts: shared words, then embeddings, then the
cross-encoder. The weights were fitted to the playbook benchmark, and rounded.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest

from estate.domain.briefs import LEAD, Assignment, Brief, Match
from estate.models import embedding, relevance
from estate.writing.assignment import intents, subject
from estate.writing.cues import is_aside
from estate.writing.library import Library, in_context, trail
from estate.writing.terms import stem, terms, words
lazy from estate.models.runtime import Floats

BRIEF_VERSION = f"2 {relevance.MODEL} {embedding.MODEL}"
"""Briefs are recorded under this. Raise the number with any change that could alter one."""

_SUBJECT_TERM = 0.4
_BY_HEADING = 150
_BY_WORDS = 16
_BY_MEANING = 8
_REACH = 3
_QUERIES = 10
_READ_CHARACTERS = 600

# What a cosine is worth in the cross-encoder's logits.
_HEADINGS_TO_INTENT = 14
_TEXT_TO_INTENT = 10
_TEXT_TO_SUBJECT = 16
_BETTER_ELSEWHERE = 15

_KEY_WORD = 0.3
"""How close to its question a word must be for the question to turn on it."""
_WITHOUT_KEY_WORD = 4
_ASIDE = 4
_NAMED = 4
_NO_ANSWER = -5.5
_PASS_MARK = 16


def brief(assignment: Assignment, library: Library) -> Brief:
    sections = [_Inquiry(assignment, s.anchor, library) for s in assignment.topic.sections]
    lead = _Inquiry(assignment, LEAD, library)
    for inquiry in (*sections, lead):
        inquiry.search()
    # A first paragraph introduces its subject, whatever words it does that in.
    lead.weigh(o for section in sections for i in section.best(2) for o in library.openings(i))
    inquiries = (lead, *sections)

    found = {index for inquiry in inquiries for index in inquiry.scores}
    for query, _ in assignment.queries[:_QUERIES]:
        found.update(library.search(dict.fromkeys(terms(query), 1.0), 1))
    numbers = {index: number for number, index in enumerate(sorted(found), 1)}
    matches = [
        Match(inquiry.anchor, numbers[index], round(score, 1))
        for inquiry in inquiries
        for index, score in inquiry.scores.items()
    ]
    return Brief(
        assignment,
        tuple(library.excerpts[index] for index in numbers),
        tuple(sorted(matches, key=lambda match: (-match.score, match.number))),
        tuple((i.anchor, w) for i in inquiries for w in i.key_words if not library.has(stem(w))),
    )


class _Inquiry:
    """The search for what answers one intent."""

    def __init__(self, assignment: Assignment, anchor: str, library: Library) -> None:
        self.anchor = anchor
        self.scores: dict[int, float] = {}
        self._library, self._topic = library, assignment.topic
        questions = intents(self._topic)
        self._question = questions.pop(anchor)
        if anchor == LEAD and self._topic.intent:
            self._question = f"{self._topic.title}. {self._question}"
        self._intent, self._subject = library.vectors([self._question, subject(self._topic)])
        others = [asked for other in assignment.neighbours for asked in intents(other).values()]
        self._other_topics = library.vectors(others)
        siblings = [asked for at, asked in questions.items() if LEAD not in (at, anchor)]
        self._other_sections = library.vectors(siblings)
        names = " ".join((self._topic.title, *self._topic.entities, *self._topic.queries))
        heading = " ".join(s.heading for s in self._topic.sections if s.anchor == anchor)
        own = terms(f"{self._question} {heading}")
        self._terms = dict.fromkeys(terms(names), _SUBJECT_TERM) | dict.fromkeys(own, 1.0)
        [self._titled] = library.vectors(
            [f"{heading}. {self._question}" if heading else self._question]
        )
        self._own_terms = set(own) - set(terms(" ".join(siblings)))
        asked = list(dict.fromkeys(words(self._question)))
        weights = zip((v @ self._intent for v in library.vectors(asked)), asked, strict=True)
        self.key_words = [
            word for weight, word in sorted(weights, reverse=True) if weight >= _KEY_WORD
        ]

    def search(self) -> None:
        found = self._library.search(self._terms, _BY_HEADING)
        named = [index for index in found[_BY_WORDS:] if self._named(index) >= 0.25]
        closeness = self._closeness(found[:_BY_WORDS] + named[:_BY_MEANING])
        self.weigh(nlargest(_BY_MEANING, closeness, key=closeness.__getitem__))
        if self.anchor != LEAD or not self._topic.sections:
            self.weigh(near for i in self.best(2) for near in self._library.around(i, _REACH))

    def best(self, most: int) -> list[int]:
        return nlargest(most, self.scores, key=self.scores.__getitem__)

    def weigh(self, indexes: Iterable[int]) -> None:
        new = [index for index in dict.fromkeys(indexes) if index not in self.scores]
        logits = relevance.score([(self._question, self._text(index)) for index in new])
        for (index, closeness), logit in zip(self._closeness(new).items(), logits, strict=True):
            score = logit + closeness - _PASS_MARK
            # However near the subject, it is no answer if the cross-encoder is sure that it is not.
            self.scores[index] = score if logit > _NO_ANSWER else min(score, 0.0)

    def _closeness(self, indexes: Sequence[int]) -> dict[int, float]:
        trails = self._library.vectors([trail(self._library.excerpts[i]) for i in indexes])
        texts = self._library.vectors([self._text(index) for index in indexes])
        return {
            index: float(
                _HEADINGS_TO_INTENT
                * max(_telling(headings @ self._intent), _telling(headings @ self._titled))
                + _NAMED * self._named(index)
                + _TEXT_TO_INTENT * (text @ self._intent)
                + _TEXT_TO_SUBJECT * (text @ self._subject)
                - _BETTER_ELSEWHERE * self._better_elsewhere(headings, text)
                - self._doubts(index)
            )
            for index, headings, text in zip(indexes, trails, texts, strict=True)
        }

    def _better_elsewhere(self, headings: Floats, text: Floats) -> float:
        """How much closer a text is to another topic, and its headings to another section."""
        here = max(float(text @ self._intent), float(text @ self._subject))
        by_topic = (float(text @ other) - here for other in self._other_topics)
        ours = _telling(headings @ self._intent)
        by_section = (_telling(headings @ other) - ours for other in self._other_sections)
        return max([0, *by_topic]) + max([0, *by_section])

    def _named(self, index: int) -> float:
        """For a chapter's first excerpt, how far its heading is in the words of this intent."""
        excerpt = self._library.excerpts[index]
        heading = set(terms(" ".join(excerpt.headings[-1:])))
        if not (excerpt.opens and heading & self._own_terms):
            return 0
        return (len(heading & self._terms.keys()) / len(heading)) ** 2

    def _doubts(self, index: int) -> float:
        lacking = not all(self._library.source_has(index, stem(w)) for w in self.key_words)
        aside = is_aside(trail(self._library.excerpts[index])) and not is_aside(self._question)
        return _WITHOUT_KEY_WORD * lacking + _ASIDE * aside

    def _text(self, index: int) -> str:
        return in_context(self._library.excerpts[index])[:_READ_CHARACTERS]


def _telling(cosine: Floats) -> float:
    """A heading such as "Exceptions" says nothing of its text, and is not held against it."""
    return max(float(cosine), 0.3)
