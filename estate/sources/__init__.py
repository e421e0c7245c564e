"""Which sources a cluster may cite, and how each becomes a snapshot."""

from estate.sources.reading import read_file
from estate.sources.refusal import SourceError

__all__ = ["SourceError", "read_file"]
