"""What editors decide, apart from what they sign."""

from typing import Literal

from estate.domain.values import Digest, Event

Action = Literal[
    "rewrote a sentence",
    "removed a sentence",
    "cited another passage",
    "quoted the source",
    "marked their own statement",
    "edited the Markdown",
    "went back to an earlier text",
    "sent back",
    "rejected",
    "asked for a draft",
    "supplied a saved copy",
    "published",
]


class Decided(Event, frozen=True):
    topic: str
    """Empty for a decision about the whole site."""
    action: Action
    editor: str
    seconds: float
    """How long the editor had it before them."""
    revision: Digest | None = None
    """The one that they were looking at."""
    note: str = ""
