"""What a writer is asked for, what it is given, what it plans, and what the judge makes of it."""

from estate.domain.articles import Finding
from estate.domain.sources import Block, Mark, Passage
from estate.domain.topics import Topic
from estate.domain.values import Value

LEAD = ""
"""Stands for the text above the first section, wherever a section's anchor may stand."""


class Assignment(Value, frozen=True):
    """One topic to write, with as much of the map as bears on it."""

    topic: Topic
    entity: str
    language: str
    queries: tuple[tuple[str, str], ...] = ()
    """What people search for, most wanted first, each with its section's anchor or `LEAD`."""
    neighbours: tuple[Topic, ...] = ()
    """A few topics nearby: to link to, and to tell this one from."""
    notes: tuple[str, ...] = ()
    """What an editor asked of the next draft."""


class Excerpt(Value, frozen=True):
    """A passage that is read as one: a paragraph, with any list, table or listing that it opens."""

    passage: Passage
    blocks: tuple[Block, ...]
    """The parts worth showing. These spans, like the marks, count from the start of the passage."""
    marks: tuple[Mark, ...] = ()
    headings: tuple[str, ...] = ()
    """Those that it stands under in its source, outermost first."""
    place: int = 0
    """One more than the place of the excerpt that it directly follows under the same heading."""
    opens: bool = False
    """Nothing stands between it and its heading."""

    def text(self, span: Block | Mark) -> str:
        return self.passage.text[span.start : span.end]


class Match(Value, frozen=True, array_like=True):
    """How well one of a brief's passages answers the intent of a section, or of the topic."""

    anchor: str
    number: int
    score: float
    """Above 0 if it answers at all; about 10 for a passage written to answer."""


class Brief(Value, frozen=True):
    assignment: Assignment
    excerpts: tuple[Excerpt, ...] = ()
    """Numbered from 1, in the order of their sources."""
    matches: tuple[Match, ...] = ()
    """Best first. A passage that has none was found for one of the assignment's queries."""
    unmentioned: tuple[tuple[str, str], ...] = ()
    """Each word that an intent turns on and no source has, after its anchor."""

    @property
    def passages(self) -> dict[int, Passage]:
        return {number: excerpt.passage for number, excerpt in enumerate(self.excerpts, 1)}


class Part(Value, frozen=True):
    """The passages that the lead or a section will draw on, by number, in reading order."""

    anchor: str
    numbers: tuple[int, ...]


class Outline(Value, frozen=True):
    parts: tuple[Part, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Any finding holds the topic."""


class Judgement(Value, frozen=True):
    findings: tuple[Finding, ...] = ()
    """Any finding holds the topic."""
