"""The id that each generator gives a heading. A rule is given the ids that the page has so far."""

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import count

IdRule = Callable[[str, Collection[str]], str]

_DASH = re.compile("---?")
"""Hugo and Jekyll make a dash of these first, and no dash is kept."""


def github(text: str, taken: Collection[str]) -> str:
    return _numbered(_kept(text, ("L", "M", "Nd", "Nl", "Pc")), taken)


def jekyll(text: str, taken: Collection[str]) -> str:
    return github(_DASH.sub("", text), taken)


def hugo(text: str, taken: Collection[str]) -> str:
    return _numbered(_kept(_DASH.sub("", text), ("L", "Nd")) or "heading", taken)


def mkdocs(text: str, taken: Collection[str], *, separator: str = "-") -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    words = re.sub(r"[^\w\s-]", "", plain).strip().lower()
    return _counted(re.sub(rf"[{re.escape(separator)}\s]+", separator, words), taken)


def pymdownx(text: str, taken: Collection[str], *, separator: str = "-", lower: bool) -> str:
    words = re.sub(r"[^\w\- ]", "", unicodedata.normalize("NFC", text).strip())
    return _counted((words.lower() if lower else words).replace(" ", separator), taken)


def _kept(text: str, categories: tuple[str, ...]) -> str:
    letters = text.strip().lower().replace(" ", "-")
    return "".join(
        c for c in letters if c in "-_" or unicodedata.category(c).startswith(categories)
    )


def _numbered(name: str, taken: Collection[str]) -> str:
    repeats = (f"{name}-{number}" for number in count(1))
    return next(each for each in repeats if each not in taken) if name in taken else name


def _counted(name: str, taken: Collection[str]) -> str:
    while not name or name in taken:
        found = re.fullmatch(r"(.*)_([0-9]+)", name)
        name = f"{found[1]}_{int(found[2]) + 1}" if found else f"{name}_1"
    return name
