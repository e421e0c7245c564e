"""Articles: their revisions, the claims in them, and what checking them found."""

from typing import Literal

from estate.domain.sources import Passage
from estate.domain.values import Digest, Event, Value

OWN = "own"
"""The marker `[^own]`, by which a person makes a sentence their own statement from practice."""

Field = Literal["title", "description", "body"]


class Revision(Value, frozen=True):
    """An article, named by its digest.

    The three texts are Markdown. `[^label]` after a sentence cites `citations[label]`, a block
    quote is a quotation, `## Heading {#anchor}` opens a section, and `[text](topic:id#anchor)`
    links to a topic.
    """

    topic: str
    title: str
    description: str
    body: str
    citations: dict[str, Passage] = {}
    images: dict[str, Digest] = {}
    """Each image's destination as the body spells it, and the digest of its bytes."""
    adopted: Literal["", "whole", "part"] = ""
    """How much of it was taken over from an existing site, and never checked against a source."""


class Claim(Value, frozen=True):
    """One statement that a reader will see."""

    field: Field
    start: int
    end: int
    """The claim's span in that field's Markdown, its markers included."""
    text: str
    markers: tuple[str, ...] = ()
    quotation: bool = False
    anchor: str = ""
    """The section that it stands in."""
    context: str = ""
    """The sentence before it, which a pronoun may refer to."""


class Finding(Value, frozen=True):
    """One reason to hold an article, in words that an editor can act on."""

    stage: Literal["sources", "outline", "draft", "verify", "style", "judge", "editor"]
    message: str
    sentence: str = ""
    anchor: str = ""

    def __str__(self) -> str:
        place = f"#{self.anchor}: " if self.anchor else ""
        quoted = f'"{self.sentence}": ' if self.sentence else ""
        return f"{place}{quoted}{self.message}"


class Drafted(Event, frozen=True):
    """A writer's attempt at a topic, and what it was given."""

    topic: str
    revision: Digest
    copy: Digest
    """The digest of the attempt as a working copy. Any other working copy is a person's."""
    writer: str
    attempt: int
    brief: Digest
    outline: Digest
    findings: tuple[Finding, ...] = ()


class Assessed(Event, frozen=True):
    """Where a topic stands: queued for its editor if nothing was found, held otherwise."""

    topic: str
    basis: Digest
    """The digest of everything the outcome depends on. While it holds, so does the outcome."""
    findings: tuple[Finding, ...] = ()
    revision: Digest | None = None
    """None when the topic stopped before it had a readable draft."""
    copy: Digest | None = None
    """The digest of the working copy that `revision` was read from."""
    checks: Digest | None = None
    """The digest of the revision's claims with their verdicts."""
    assignment: Digest | None = None
    """The digest of the map entry and queries that it was judged against."""


class SentBack(Event, frozen=True):
    """A person asked for a fresh draft."""

    topic: str
    note: str
    copy: Digest | None
    """The working copy that the draft may replace. Editing it cancels the request."""
    section: str = ""
    editor: str = ""


class Redrafted(Event, frozen=True):
    """The writer answered the last request for a fresh draft."""

    topic: str


class Rejected(Event, frozen=True):
    topic: str
    revision: Digest
    note: str
    editor: str = ""
