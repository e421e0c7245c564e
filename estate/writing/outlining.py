"""Which of a brief's excerpts go into which part of the article.

A section is read out of the place in a source that answers it best, and keeps its author's order:
neighbouring paragraphs cohere, where the best paragraphs of several authors do not.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import shorten

from estate.domain.articles import Finding
from estate.domain.briefs import LEAD, Brief, Excerpt, Outline, Part
from estate.writing import cues
from estate.writing.assignment import intents
from estate.writing.excerpts import chapter, follows, shown, statements
from estate.writing.style import count_words
from estate.writing.terms import terms

_SLIGHT_WORDS = 16
_THIN_WORDS = 50
_ENOUGH_WORDS = 160
_LEAD_WORDS = 130

# How far below a section's best excerpt another may score.
_SECOND_BEST = 8
_NAMED_CHAPTER = 7
_OTHER_CHAPTER = 3

_ADRIFT = -12
"""The score at which a paragraph no longer goes with the one beside it."""
_CLEARLY = 4
"""How much better a paragraph must suit the section after it than the one before."""

# What is added to, or taken from, the score of an excerpt that would begin a part.
_SLIGHT = 4
_KEPT_FOR_LEAD = 3
_OPENS_CHAPTER = 1.5
_INTRODUCES = 8

_LEAD_PASS_MARK = 6
_ALIKE = 0.75
"""The share of their terms that makes two sentences one."""


def plan(brief: Brief, usable: Mapping[int, Excerpt], most_words: int) -> Outline:
    """`usable` holds the excerpts that the writer is willing to show, as it would show them."""
    topic, layout = brief.assignment.topic, _Plan(brief, usable, most_words)
    anchors = [section.anchor for section in topic.sections] or [LEAD]
    layout.seed(anchors)
    if unanswered := [anchor for anchor in anchors if not layout.parts[anchor]]:
        return Outline(findings=tuple(_missing(brief, layout.parts, a) for a in unanswered))
    if topic.sections:
        layout.introduce()
    for step in (layout.complete, layout.read_back, layout.read_on, layout.fill):
        for anchor in anchors:
            step(anchor)
    return Outline(tuple(layout.part(anchor) for anchor in intents(topic) if layout.parts[anchor]))


class _Plan:
    def __init__(self, brief: Brief, usable: Mapping[int, Excerpt], most_words: int) -> None:
        self.parts: dict[str, list[int]] = defaultdict(list)
        """Each part's excerpts, in the order chosen."""
        self._usable, self._most_words = usable, most_words
        self._scores: dict[str, dict[int, float]] = defaultdict(dict)
        for match in brief.matches:
            if match.number in usable:
                self._scores[match.anchor][match.number] = match.score
        self._topic = brief.assignment.topic
        self._questions = intents(self._topic)
        # With no sections, the lead is the whole article, and has the room of several.
        self._room = 1 if self._topic.sections else 3
        self._said: list[set[str]] = []

    def seed(self, anchors: Iterable[str]) -> None:
        """Give each section its best excerpt. The one with most to lose by waiting picks first."""
        waiting = list(anchors)
        while waiting:
            offers = {anchor: self._offers(anchor) for anchor in waiting}
            anchor = max(waiting, key=lambda each: _lead_over_next(offers[each]))
            waiting.remove(anchor)
            if offers[anchor]:
                self._take(anchor, offers[anchor][0][1])

    def introduce(self) -> None:
        """Lead with a paragraph that opens what the sections read, or a chapter on the topic."""
        seeds = [chapter(self._usable[part[0]]) for part in self.parts.values()]
        names = set(terms(" ".join((self._topic.title, *self._topic.queries, cues.OVERVIEWS))))
        offers = []
        for number, score in self._scores[LEAD].items():
            excerpt = self._usable[number]
            here = chapter(excerpt)
            if excerpt.opens and _is_prose(excerpt) and self._words([number]) <= _LEAD_WORDS:
                in_use = any(seed[0] == here[0] for seed in seeds)
                encloses = all(seed[: len(here)] == here for seed in seeds)
                if encloses or (in_use and _introduces(excerpt)):
                    offers.append((score + _INTRODUCES * (1 + encloses), number))
                elif in_use and here not in seeds and set(terms(here[-1])) <= names:
                    offers.append((score, number))
        for worth, number in sorted(offers, reverse=True):
            if worth > _LEAD_PASS_MARK and self._take(LEAD, number):
                return

    def complete(self, anchor: str) -> None:
        """Open each sister chapter on something asked about: the B of "A and B"."""
        part, asked = self.parts[anchor], set(terms(self._questions[anchor]))
        parent = chapter(self._usable[part[0]])[:-1]
        for number in self._within(anchor, _NAMED_CHAPTER):
            excerpt = self._usable[number]
            covered = {term for n in part for term in terms(" ".join(self._usable[n].headings))}
            named = set(terms(" ".join(excerpt.headings[-1:]))) & (asked - covered)
            if named and excerpt.opens and chapter(excerpt)[:-1] == parent:
                self._take(anchor, number)

    def read_back(self, anchor: str) -> None:
        """Take what leads up to the section's best excerpt, if it clearly suits it best."""
        for number in self._run(anchor, self.parts[anchor][0], -1):
            others = (
                self._scores[a].get(number, _ADRIFT) for a in self.parts if a not in (LEAD, anchor)
            )
            suits = self._scores[anchor][number] > max([_ADRIFT, *others]) + _CLEARLY
            if not (suits and self._extend(anchor, number)):
                return

    def read_on(self, anchor: str) -> None:
        for start in list(self.parts[anchor]):
            for number in self._run(anchor, start, 1):
                if not self._extend(anchor, number):
                    break

    def fill(self, anchor: str) -> None:
        """Give a thin section another chapter, if one answers nearly as well."""
        for number in self._within(anchor, _OTHER_CHAPTER * self._room):
            thin = self._words(self.parts[anchor]) < _THIN_WORDS * self._room
            if thin and self._usable[number].opens and self._take(anchor, number):
                self.read_on(anchor)

    def part(self, anchor: str) -> Part:
        numbers = self.parts[anchor]
        sources = [self._source(number) for number in numbers]
        return Part(
            anchor, tuple(sorted(numbers, key=lambda n: (sources.index(self._source(n)), n)))
        )

    def _within(self, anchor: str, margin: float) -> list[int]:
        scores = self._scores[anchor]
        floor = max(scores[self.parts[anchor][0]] - margin, 0)
        return [number for number, score in scores.items() if score > floor]

    def _run(self, anchor: str, start: int, step: int) -> Iterator[int]:
        """The excerpts of one chapter from `start`, until they drift from the intent."""
        here, number = chapter(self._usable[start]), start + step
        while self._scores[anchor].get(number, _ADRIFT) > _ADRIFT:
            earlier, later = (self._usable[n] for n in sorted((number, number - step)))
            # Across something left out, a paragraph has to answer in its own right.
            apart = not follows(later, earlier) and self._scores[anchor][number] <= 0
            if apart or chapter(self._usable[number]) != here:
                return
            if number not in self.parts[anchor]:
                yield number
            number += step

    def _extend(self, anchor: str, number: int) -> bool:
        wanting = self._words(self.parts[anchor]) < _ENOUGH_WORDS * self._room
        return wanting and self._take(anchor, number)

    def _offers(self, anchor: str) -> list[tuple[float, int]]:
        """The excerpts that a section could start from, each after its worth, best first."""
        defines = anchor == LEAD or cues.asks_what_it_is(self._questions[anchor])
        floor = max([0, *(score - _SECOND_BEST for score in self._scores[anchor].values())])
        offers = []
        for number, score in self._scores[anchor].items():
            if score > floor and self._with_antecedents(anchor, number):
                excerpt = self._usable[number]
                score += _OPENS_CHAPTER * excerpt.opens
                score -= _SLIGHT * (self._words([number]) < _SLIGHT_WORDS)
                score -= _KEPT_FOR_LEAD * (_introduces(excerpt) and not defines)
                offers.append((score, number))
        return sorted(offers, reverse=True)

    def _take(self, anchor: str, number: int) -> bool:
        run = self._with_antecedents(anchor, number)
        # The excerpt that was asked for stays first: it is the one that has a score.
        self.parts[anchor] += reversed(run)
        self._said += (gist for n in run for gist in _gists(self._usable[n]))
        return bool(run)

    def _with_antecedents(self, anchor: str, number: int) -> list[int]:
        """An excerpt after any that it looks back to, if all are free, new and short enough."""
        part, run = self.parts[anchor], [number]
        while _looks_back(excerpt := self._usable[run[0]]):
            before = run[0] - 1
            if before not in self._usable or not follows(excerpt, self._usable[before]):
                return []
            if before in part:
                break
            run.insert(0, before)
        taken = any(n in other for n in run for other in self.parts.values())
        repeated = self._repeats(gist for n in run for gist in _gists(self._usable[n]))
        return [] if taken or repeated or self._words([*part, *run]) > self._most_words else run

    def _repeats(self, gists: Iterable[set[str]]) -> bool:
        return any(len(a & b) >= _ALIKE * len(a | b) for a in gists for b in self._said)

    def _source(self, number: int) -> str:
        return self._usable[number].passage.source.name

    def _words(self, numbers: Iterable[int]) -> int:
        return sum(count_words(shown(self._usable[number])) for number in numbers)


def _lead_over_next(offers: Sequence[tuple[float, int]]) -> float:
    return offers[0][0] - offers[1][0] if len(offers) > 1 else math.inf


def _is_prose(excerpt: Excerpt) -> bool:
    head = excerpt.blocks[0]
    return head.kind == "paragraph" and cues.is_finished(excerpt.text(statements(excerpt, head)[0]))


def _introduces(excerpt: Excerpt) -> bool:
    """Whether it is the first paragraph of its source, after a title and one heading at most."""
    return excerpt.opens and excerpt.place <= 3 and _is_prose(excerpt)


def _looks_back(excerpt: Excerpt) -> bool:
    head = excerpt.blocks[0]
    return head.kind == "paragraph" and cues.looks_back(excerpt.text(head))


def _gists(excerpt: Excerpt) -> list[set[str]]:
    """The terms of each sentence that is long enough to be worth not repeating."""
    said = (set(terms(excerpt.text(s))) for b in excerpt.blocks for s in statements(excerpt, b))
    return [gist for gist in said if len(gist) >= 4]


def _missing(brief: Brief, parts: Mapping[str, list[int]], anchor: str) -> Finding:
    question = intents(brief.assignment.topic)[anchor]
    nearest = next((match for match in brief.matches if match.anchor == anchor), None)
    add = "Add a source or a note that answers it, or change the intent in the map"
    if nearest is None:
        message = f'no passage of the sources has a word in common with "{question}". {add}'
        return Finding("outline", message, anchor=anchor)
    excerpt = brief.excerpts[nearest.number - 1]
    text = " ".join(excerpt.text(block) for block in excerpt.blocks if block.kind != "heading")
    passage = f'{excerpt.passage.source.name}, "{shorten(text, 120, placeholder="…")}"'
    if nearest.score <= 0:
        absent = " or ".join([f'"{word}"' for at, word in brief.unmentioned if at == anchor][:2])
        none = f", and no source mentions {absent}" if absent else ""
        message = f'no passage was found that answers "{question}"{none}. Nearest is {passage}'
    elif user := next((other for other, part in parts.items() if nearest.number in part), None):
        message = f'the best passage for "{question}" is needed by #{user}. It is {passage}'
    else:
        message = (
            f'the best passage for "{question}" cannot be used: it leans on the text around '
            f"it, repeats another section or breaks house style. It is {passage}"
        )
    return Finding("outline", f"{message}. {add}", anchor=anchor)
