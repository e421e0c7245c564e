"""The map's files: loading them, and adding to them without disturbing what a person typed."""

from estate.topical_map.edit import create_map
from estate.topical_map.load import load_map

__all__ = ["create_map", "load_map"]
