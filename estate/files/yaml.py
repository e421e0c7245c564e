"""YAML that people type, validated once, with every fault placed on its line."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from estate.domain.errors import Fault, InputError, suggest
from estate.files.text import read_utf8

Location = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


class Schema(BaseModel):
    """The base of every file's schema. A field's docstring is its help in an editor."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )


class YamlFile:
    """A parsed file that remembers where each value stood.

    Every scalar stays text until the schema gives it a type, so `no`, `007` and `2027` are not
    changed behind the writer's back. A key with no value counts as absent.
    """

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._lines: dict[Location, int] = {}
        self._faults: list[Fault] = []
        try:
            root = yaml.compose(text, yaml.CBaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 0
            hint = "check the indentation, and put quotes around text that contains a colon"
            raise InputError(Fault(name, line, f"{error.problem}; {hint}")) from error
        except yaml.YAMLError as error:
            raise InputError(Fault(name, 0, " ".join(str(error).split()))) from error
        self.data: Any = {} if root is None else self._plain(root, (), set())

    @classmethod
    def read(cls, path: Path, name: str) -> Self:
        return cls(read_utf8(path, name), name)

    def line(self, *location: str | int) -> int:
        """The line of a value, or of the nearest thing around it that the file has."""
        while location and location not in self._lines:
            location = location[:-1]
        return self._lines.get(location, 1)

    def fault(self, message: str, *location: str | int) -> Fault:
        return Fault(self.name, self.line(*location), message)

    def validate[S: BaseModel](self, schema: type[S]) -> S:
        faults = list(self._faults)
        try:
            value = schema.model_validate(self.data)
        except ValidationError as error:
            faults += [self._explain(details, schema) for details in error.errors()]
        if faults:
            raise InputError(*sorted(faults))
        return value

    def _plain(self, node: yaml.Node, location: Location, seen: set[int]) -> Any:
        self._lines.setdefault(location, node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if id(node) in seen:
            raise InputError(
                self.fault("a list or block is reused by `*`; write it out", *location)
            )
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*location, i), seen) for i, item in enumerate(node.value)]
        mapping = {}
        for key, value in node.value:
            here, line = (*location, str(key.value)), key.start_mark.line + 1
            if here in self._lines:
                repeated = f'"{key.value}" is already given on line {self._lines[here]}'
                self._faults.append(Fault(self.name, line, repeated))
                continue
            self._lines[here] = line
            if value.value != "" or value.style:
                mapping[str(key.value)] = self._plain(value, here, seen)
        return mapping

    def _explain(self, details: ErrorDetails, schema: type[BaseModel]) -> Fault:
        location = details["loc"]
        key = next((part for part in reversed(location) if isinstance(part, str)), "the file")
        match details["type"]:
            case "missing":
                message = f'"{key}" is missing'
            case "extra_forbidden":
                message = f'"{key}" is not a known key{suggest(key, _keys(schema))}'
            case "model_type" | "dict_type":
                message = f"{key}: expected lines of `key: value`"
            case "list_type" | "tuple_type":
                message = f"{key}: expected a list, with `- ` before each item"
            case "value_error":
                message = str(details["ctx"]["error"])
            case _:
                message = f"{key}: {details['msg'][0].lower()}{details['msg'][1:]}"
        return self.fault(message, *location)


def _keys(schema: type[BaseModel]) -> set[str]:
    whole = schema.model_json_schema()
    parts = (whole, *whole.get("$defs", {}).values())
    return {key for part in parts for key in part.get("properties", ())}
