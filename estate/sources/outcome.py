"""What one attempt to read a source gave, and what that changes in its record."""

from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.sources import Fetched, Snapshot
from estate.domain.values import digest
from estate.sources.names import is_remote
from estate.sources.refusal import SourceError


class Outcome(NamedTuple):
    source: str
    result: Snapshot | SourceError | None
    """None when a server says that nothing has changed."""
    version: str = ""

    def after(self, before: Fetched | None) -> Fetched:
        result = self.result
        if isinstance(result, Snapshot):
            return Fetched(self.source, "ok", digest(result), version=self.version)
        remote = is_remote(self.source)
        # A server may be down for a night, but a file is as its owner means it to be.
        kept = before if before and remote else Fetched(self.source, "ok", version=self.version)
        if result is None:
            return replace(kept, state="ok", reason="", retry_at=None)
        return replace(kept, state=result.state, reason=result.reason, retry_at=result.retry_at)
