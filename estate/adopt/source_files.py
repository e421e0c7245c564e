"""A generator's files: its settings, and pages with their front matter."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from estate.domain.errors import Fault, InputError
from estate.files.text import decode

Fields = dict[str, Any]

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(|.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_MARKDOWN = {".md", ".markdown", ".mdown", ".mkd", ".mkdn"}
_PARSERS: dict[str, Callable[[str], object]] = {
    ".toml": tomllib.loads,
    ".json": json.loads,
    # Every value stays text, and a tag such as `!!python/name:` does nothing.
    ".yaml": lambda text: yaml.load(text, yaml.CBaseLoader),
}


class SourceFile(NamedTuple):
    name: str
    """Its path from the generator's folder of content."""
    fields: Fields | None
    """Its front matter, with names in lower case. None if it has none."""
    body: str

    def text(self, *names: str) -> str:
        """The first of these fields that it has."""
        values = ((self.fields or {}).get(name) for name in names)
        return next((str(v).strip() for v in values if v not in (None, "", [], {})), "")

    def items(self, name: str) -> list[str]:
        value = (self.fields or {}).get(name) or []
        return [str(item) for item in (value if isinstance(value, list) else [value])]

    def flag(self, name: str) -> bool | None:
        return truth((self.fields or {}).get(name))


def truth(value: object) -> bool | None:
    return {"true": True, "yes": True, "false": False, "no": False}.get(str(value).lower())


def block(fields: Fields, name: str) -> Fields:
    value = fields.get(name)
    return value if isinstance(value, dict) else {}


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in _MARKDOWN


def walk(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file by its name. A link out of the folder is not followed, since all are published."""
    root = folder.resolve()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        hidden = any(part.startswith(".") and part != ".well-known" for part in name.parts)
        inside = path.is_file() and path.resolve().is_relative_to(root)
        if inside and not hidden and "node_modules" not in name.parts:
            yield name.as_posix(), path


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(Fault(str(path), 0, f"cannot be read: {error.strerror}")) from error


def read_settings(path: Path) -> Fields:
    return _parse(_text(path), path.suffix.replace(".yml", ".yaml"), path, 0)


def read_sources(files: dict[str, Path]) -> list[SourceFile]:
    sources, faults = [], list[Fault | str]()
    for name, path in files.items():
        try:
            sources.append(_source(name, path))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return sources


def _text(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path)))


def _source(name: str, path: Path) -> SourceFile:
    text = _text(path)
    if found := _FRONT_MATTER.match(text):
        fields = _parse(found[2], ".yaml" if found[1] == "---" else ".toml", path, 1)
    elif found := re.match(r'\{\s*\n\s*".*?\n\}\n', text, re.DOTALL):
        fields = _parse(found[0], ".json", path, 0)
    else:
        return SourceFile(name, None, text)
    return SourceFile(name, fields, text[found.end() :])


def _parse(text: str, kind: str, path: Path, lines_before: int) -> Fields:
    try:
        data = _PARSERS[kind](text) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 + lines_before if error.problem_mark else 0
        advice = "put quotes around text that contains a colon"
        raise InputError(Fault(str(path), line, f"{error.problem}; {advice}")) from error
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(Fault(str(path), 0, f"not valid {kind[1:].upper()}: {error}")) from error
    if not isinstance(data, dict):
        raise InputError(Fault(str(path), 1, "should give names and values, as in `title: Flow`"))
    return {name.lower(): value for name, value in data.items()}
