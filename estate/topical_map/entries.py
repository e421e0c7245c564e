"""The parts of a map before they are checked, each knowing where it was typed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from estate.domain.errors import Fault
from estate.files.yaml import Location
from estate.topical_map.schema import ClusterSchema, MapSchema, TopicSchema


class Origin(Protocol):
    """A YAML file, a row of a workbook or a command line."""

    def fault(self, message: str, *location: str | int) -> Fault: ...


class Place(NamedTuple):
    """An origin that has no parts."""

    file: str
    line: int = 0

    def fault(self, message: str, *location: str | int) -> Fault:
        return Fault(self.file, self.line, message)


@dataclass(frozen=True, slots=True)
class Entry[T]:
    value: T
    origin: Origin
    location: Location = ()

    def fault(self, message: str, *location: str | int) -> Fault:
        return self.origin.fault(message, *self.location, *location)


class Claim(NamedTuple):
    """One use of a name that may be used only once."""

    name: str
    role: str
    entry: Entry[object]
    location: Location

    def fault(self, message: str) -> Fault:
        return self.entry.fault(message, *self.location)


@dataclass
class Entries:
    head: Entry[MapSchema] | None = None
    clusters: list[Entry[ClusterSchema]] = field(default_factory=list)
    topics: list[Entry[TopicSchema]] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=dict)
    """Each cluster's file."""
    faults: list[Fault | str] = field(default_factory=list)
    """What is wrong with the shape of the files."""
    unread: set[str] = field(default_factory=set)
    """Topics whose own faults hide them. A reference to one is not a second fault."""
    complete: bool = True
    """False if a whole file is unreadable, when any unknown id may be in it."""
