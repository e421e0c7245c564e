"""What the ledger knows of the pages and posts of a WordPress site."""

from estate.domain.topics import Address
from estate.domain.values import Digest, Event, Value


class Text(Value, frozen=True):
    """A post as WordPress stores it, before any rendering. Its digest is the post's state."""

    title: str
    content: str


class Posted(Event, frozen=True):
    """A topic's post, and what may be found in it. Recorded before each write."""

    topic: str
    site: str
    post: int
    wanted: Digest = ""
    """Names what it was last to show."""
    states: tuple[str, ...] = ()
    """Those that can be overwritten without loss. The last is the one that it should have."""
    pulled: str = ""
    """The state of an edit that was brought in. It stays until something else is wanted."""
    found: Digest = ""
    found_at: Address = ""
    """Its `Text` and address before it was first written to, if it was published already."""
