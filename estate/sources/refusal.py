"""Why a source gave no snapshot."""

from datetime import datetime

from estate.domain.errors import EstateError
from estate.domain.sources import SourceState

MEGABYTE = 1_000_000


class SourceError(EstateError):
    """One source could not be read. It stops no other."""

    def __init__(self, state: SourceState, reason: str, retry_at: datetime | None = None) -> None:
        super().__init__(state, reason, retry_at)
        self.state = state
        self.reason = reason
        self.retry_at = retry_at

    def __str__(self) -> str:
        return f"{self.state}: {self.reason}"


def too_large(limit: int, unit: str) -> SourceError:
    return SourceError("too large", f"it is over {limit:,} {unit}; use a file of the part you cite")
