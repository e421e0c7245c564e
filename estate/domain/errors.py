"""The two ways a command fails. Messages say where, what, and what to do next."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class EstateError(Exception):
    """The input was sound, but the work failed or was refused. Exit status 1."""


class Fault(NamedTuple):
    """One thing wrong in a file. Line 0 stands for the file as a whole."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}"


class InputError(EstateError):
    """Bad input or usage, with everything that is wrong reported together. Exit status 2."""

    def __init__(self, *faults: Fault | str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, if any is near."""
    near = get_close_matches(name, sorted(known), n=1)
    return f'; did you mean "{near[0]}"?' if near else ""
