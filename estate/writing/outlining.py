"""Which of a brief's excerpts go into which part of the article.

A section is read out of the place in a source that answers it best, and keeps its author's order:
neighbouring paragraphs cohere, where the best paragraphs of several authors do not.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from textwrap import shorten

from estate.domain.articles import Finding
from estate.domain.briefs import LEAD, Brief, Excerpt, Outline, Part
from estate.writing import cues
from estate.writing.assignment import intents
from estate.writing.excerpts import chapter, follows, shown, statements
from estate.writing.style import count_words
from estate.writing.terms import terms

_THIN_WORDS = 50
_ENOUGH_WORDS = 160
_LEAD_WORDS = 130

# How far below a section's best excerpt another may score.
_SAME_CHAPTER = 11
_NAMED_CHAPTER = 7
_OTHER_CHAPTER = 3

_OPENS_CHAPTER = 1.5
_OPENS_SOURCE = 9
_LEAD_PASS_MARK = 6
_ALIKE = 0.75


def plan(brief: Brief, usable: Mapping[int, Excerpt], most_words: int) -> Outline:
    """`usable` holds the excerpts that the writer is willing to show, as it would show them."""
    topic, layout = brief.assignment.topic, _Plan(brief, usable, most_words)
    anchors = [section.anchor for section in topic.sections] or [LEAD]
    layout.seed(anchors)
    if unanswered := [anchor for anchor in anchors if not layout.parts[anchor]]:
        return Outline(findings=tuple(_missing(brief, layout.parts, a) for a in unanswered))
    if topic.sections:
        layout.introduce()
    for anchor in anchors:
        layout.grow(anchor, intents(topic)[anchor])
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
        self._said: list[set[str]] = []

    def seed(self, anchors: Iterable[str]) -> None:
        """Give each section its best excerpt, before any has a second."""
        offers = [
            (score + self._makes_a_start(number), anchor, number)
            for anchor in anchors
            for number, score in self._scores[anchor].items()
            if score > 0
        ]
        for _, anchor, number in sorted(offers, key=lambda offer: -offer[0]):
            if not self.parts[anchor]:
                self._take(anchor, number, self._most_words)

    def introduce(self) -> None:
        """Lead with a paragraph that introduces the subject, from a source that is in use."""
        in_use = {self._source(number) for part in self.parts.values() for number in part}
        offers = {}
        for number, score in self._scores[LEAD].items():
            excerpt = self._usable[number]
            if self._source(number) in in_use and _is_prose(excerpt):
                first = excerpt.opens and excerpt.place <= 3
                offers[number] = score + _OPENS_SOURCE * first + self._makes_a_start(number)
        for number in sorted(offers, key=lambda number: -offers[number]):
            if offers[number] > _LEAD_PASS_MARK and not self.parts[LEAD]:
                self._take(LEAD, number, min(_LEAD_WORDS, self._most_words))

    def grow(self, anchor: str, question: str) -> None:
        """Add the chapters that the question names, then read on, and look further if still thin."""
        part, scores = self.parts[anchor], self._scores[anchor]
        best = max(scores.get(number, 0) for number in part)

        def within(margin: float) -> list[int]:
            floor = max(best - margin, 0)
            return [n for n, score in scores.items() if score > floor and self._is_for(anchor, n)]

        for number in within(_NAMED_CHAPTER):
            if self._completes(part, number, set(terms(question))):
                self._take(anchor, number, self._most_words)
        self._read_on(anchor, within(_SAME_CHAPTER))
        for number in within(_OTHER_CHAPTER):
            if self._words(part) < _THIN_WORDS and self._usable[number].opens:
                self._take(anchor, number, self._most_words)
                self._read_on(anchor, within(_SAME_CHAPTER))

    def part(self, anchor: str) -> Part:
        numbers = self.parts[anchor]
        sources = [self._source(number) for number in numbers]
        return Part(
            anchor, tuple(sorted(numbers, key=lambda n: (sources.index(self._source(n)), n)))
        )

    def _completes(self, part: Sequence[int], number: int, asked: set[str]) -> bool:
        """Whether it opens a sister chapter on something asked about: the B of "A and B"."""
        excerpt = self._usable[number]
        sister = chapter(excerpt)[:-1] == chapter(self._usable[part[0]])[:-1]
        covered = {t for n in part for t in terms(" ".join(self._usable[n].headings))}
        named = set(terms(" ".join(excerpt.headings[-1:]))) & asked
        return sister and excerpt.opens and bool(named - covered)

    def _read_on(self, anchor: str, numbers: Iterable[int]) -> None:
        """Take what shares a chapter with the part's excerpts, from the chapter's start."""
        part = self.parts[anchor]
        chapters = {chapter(self._usable[number]) for number in part}
        for number in sorted(numbers):
            excerpt = self._usable[number]
            wanted = excerpt.opens or self._words(part) < _ENOUGH_WORDS
            if wanted and chapter(excerpt) in chapters:
                self._take(anchor, number, self._most_words)

    def _take(self, anchor: str, number: int, most_words: int) -> bool:
        """Add an excerpt with any that it looks back to, if all are free, new and short enough."""
        part, run = self.parts[anchor], [number]
        while _looks_back(self._usable[run[0]]):
            before = run[0] - 1
            if before not in self._usable or not follows(
                self._usable[run[0]], self._usable[before]
            ):
                return False
            if before in part:
                break
            run.insert(0, before)
        taken = any(n in other for n in run for other in self.parts.values())
        said = [gist for n in run for gist in _gists(self._usable[n])]
        if taken or self._repeats(said) or self._words([*part, *run]) > most_words:
            return False
        part += run
        self._said += said
        return True

    def _repeats(self, gists: Iterable[set[str]]) -> bool:
        return any(len(a & b) >= _ALIKE * len(a | b) for a in gists for b in self._said)

    def _makes_a_start(self, number: int) -> float:
        excerpt = self._usable[number]
        slight = count_words(shown(excerpt)) < 20
        return _OPENS_CHAPTER * (excerpt.opens - slight)

    def _is_for(self, anchor: str, number: int) -> bool:
        """Whether no other section that reads from its chapter suits it better."""
        here = chapter(self._usable[number])
        return not any(
            self._scores[other].get(number, 0) > self._scores[anchor][number]
            for other, part in self.parts.items()
            if other != LEAD and here in (chapter(self._usable[n]) for n in part)
        )

    def _source(self, number: int) -> str:
        return self._usable[number].passage.source.name

    def _words(self, numbers: Iterable[int]) -> int:
        return sum(count_words(shown(self._usable[number])) for number in numbers)


def _is_prose(excerpt: Excerpt) -> bool:
    head = excerpt.blocks[0]
    return head.kind == "paragraph" and cues.is_finished(excerpt.text(statements(excerpt, head)[0]))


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
        absent = " or ".join(f'"{word}"' for at, word in brief.unmentioned if at == anchor)
        none = f", and no source mentions {absent}" if absent else ""
        message = f'no passage was found that answers "{question}"{none}. Nearest is {passage}'
    elif user := next((other for other, part in parts.items() if nearest.number in part), None):
        message = f'the passage that answers "{question}" is needed by #{user}. It is {passage}'
    else:
        message = (
            f'the passage that answers "{question}" cannot be used: it leans on the text around '
            f"it, repeats another section or breaks house style. It is {passage}"
        )
    return Finding("outline", f"{message}. {add}", anchor=anchor)
