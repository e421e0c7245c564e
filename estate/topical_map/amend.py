"""Adding to YAML text in place. What is not changed keeps its comments, order and spelling."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

Patch = dict[str, Any]
"""Text replaces text. A list's items are added to the list, but for one that is already there:
equal text, or a block with the same value under its first key, which is amended in turn."""

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_PLAIN = re.compile(r"[\w/](?:[^:#]*[^:#\s])?")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def render(patch: Patch) -> str:
    """A new file."""
    return _block(patch, 0).lstrip("\n") + "\n"


def amend(text: str, patch: Patch) -> str:
    """`text` has been validated, and the patch has the shape of its schema."""
    root = cast(MappingNode, yaml.compose(text, yaml.CBaseLoader))
    splices = _Document(text).mapping(root, patch)
    parts, done = [], 0
    # The sort is stable, so where two insertions meet, the more deeply nested stays first.
    for start, end, new in sorted(splices, key=lambda splice: splice.start):
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def has_aliases(text: str) -> bool:
    """An alias has no place of its own in the parsed text, so nothing can be put beside it."""
    return "*" in text and any(
        isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.CBaseLoader)
    )


class _Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]

    def mapping(self, node: MappingNode, patch: Patch) -> Iterator[_Splice]:
        present = {key.value: value for key, value in node.value}
        for key, old in present.items():
            if key in patch:
                yield from self._value(old, patch[key], node)
        if new := {key: value for key, value in patch.items() if key not in present}:
            column = node.start_mark.column
            yield self._append(node, _flow(new)[1:-1] if node.flow_style else _block(new, column))

    def _value(self, old: Node, new: Any, parent: MappingNode) -> Iterator[_Splice]:
        if isinstance(old, SequenceNode) and old.value:
            yield from self._sequence(old, new)
        elif isinstance(old, MappingNode) and old.value:
            yield from self.mapping(old, new)
        elif not (isinstance(old, ScalarNode) and old.value.strip() == new):
            start, end = self._offset(old.start_mark), self._end(old)
            start -= self.text[start - 1] == " "
            if isinstance(new, str) or parent.flow_style:
                yield _Splice(start, end, f" {_flow(new) if parent.flow_style else _scalar(new)}")
            else:
                yield _Splice(start, end, "")
                end = self._line_end(end)
                yield _Splice(end, end, _below(new, parent.start_mark.column + 2))

    def _sequence(self, node: SequenceNode, items: list[Any]) -> Iterator[_Splice]:
        key = next(iter(items[0])) if isinstance(items[0], dict) else None
        present = {_name(child, key): child for child in node.value}
        new = []
        for item in items:
            child = present.get(item[key] if key else item)
            if child is None:
                new.append(item)
            elif key:
                yield from self.mapping(child, item)
        if new:
            column = node.start_mark.column
            yield self._append(node, _flow(new)[1:-1] if node.flow_style else _items(new, column))

    def _append(self, node: CollectionNode, text: str) -> _Splice:
        end = self._end(_last(node))
        if node.flow_style:
            return _Splice(end, end, f", {text}")
        return _Splice(self._line_end(end), self._line_end(end), text)

    def _end(self, node: Node) -> int:
        """Just after a node's last character. Its own end mark may lie beyond comments."""
        if isinstance(node, CollectionNode) and not node.flow_style:
            return self._end(_last(node))
        start = self._offset(node.start_mark)
        return start + len(self.text[start : self._offset(node.end_mark)].rstrip())

    def _line_end(self, offset: int) -> int:
        found = _LINE_BREAK.search(self.text, offset)
        return found.start() if found else len(self.text)

    def _offset(self, mark: Any) -> int:
        if mark.line == len(self.lines):  # The parser ends an unfinished last line itself.
            return len(self.text)
        return int(self.lines[mark.line] + mark.column)


def _last(node: CollectionNode) -> Node:
    last: Node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return last


def _name(node: Node, key: str | None) -> str:
    named = next((value for each, value in node.value if each.value == key), None) if key else node
    return str(named.value).strip() if named else ""


def _block(patch: Patch, indent: int) -> str:
    """Like `_items`, each line comes after its line break, to follow what is already there."""
    return "".join(
        f"\n{' ' * indent}{key}:"
        + (f" {_scalar(value)}" if isinstance(value, str) else _below(value, indent + 2))
        for key, value in patch.items()
    )


def _below(value: Patch | list[Any], indent: int) -> str:
    return _block(value, indent) if isinstance(value, dict) else _items(value, indent)


def _items(items: list[Any], indent: int) -> str:
    return "".join(
        f"\n{' ' * indent}- "
        + (_scalar(item) if isinstance(item, str) else _block(item, indent + 2).lstrip())
        for item in items
    )


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return _quoted(value) if re.search(r"[][{},?]", value) else _scalar(value)


def _scalar(text: str) -> str:
    return text if text.isprintable() and _PLAIN.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    return yaml.dump(text, default_style='"', allow_unicode=True, width=float("inf")).rstrip()
