"""What the verifier is asked, and what it answers."""

from estate.domain.articles import Claim
from estate.domain.values import Value, intern


class Question(Value, frozen=True):
    """Do these texts, taken together, say this?"""

    claim: str
    sources: tuple[str, ...]
    quotation: bool = False
    """A quotation passes by exact match alone."""
    context: str = ""
    language: str = "en"

    def __post_init__(self) -> None:
        intern(self, "language")


class Evidence(Value, frozen=True):
    """A span of one of a question's sources."""

    source: int
    start: int
    end: int


class Verdict(Value, frozen=True):
    supported: bool
    score: float
    """From 0 to 1; an exact match scores 1."""
    reason: str
    evidence: tuple[Evidence, ...] = ()
    model: str = ""
    """The pinned model that gave the verdict; empty when none was needed."""


class Check(Value, frozen=True):
    """A claim and its verdict. Evidence is numbered like the claim's markers."""

    claim: Claim
    verdict: Verdict | None
    """None for a person's own statement or an adopted one, which no source is asked about."""
    adopted: bool = False
    """It stands word for word as it was taken over, and is unverified."""


class Verification(Value, frozen=True):
    """Every claim of one revision, in reading order."""

    checks: tuple[Check, ...]
