"""The two places for a WordPress site's redirects. In both, a rule hides a page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import msgspec
from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.domain.values import encode
from estate.files.atomic import write_atomically
from estate.publish.hosts import run
from estate.redirects.formats import Format, render
from estate.redirects.limits import refusals
from estate.redirects.rules import other_spelling
from estate.wordpress import redirection
from estate.wordpress.client import Client, WordPressError
from estate.wordpress.redirection import Item

# By default the plugin ignores case, and answers an address that has a query with 404.
_FLAGS = {"flag_query": "pass", "flag_case": False, "flag_regex": False}


class Rulebook(Protocol):
    def refusals(self, rules: Sequence[Rule]) -> list[str]: ...

    def read(self) -> list[Rule]:
        """The rules that estate wrote."""

    def write(self, rules: Sequence[Rule]) -> None:
        """In place of those."""


class ServerRules:
    """A file that the server includes. Beside it are the same rules as JSON, to read back."""

    def __init__(self, server: Format, file: Path, reload: str, root: Path) -> None:
        self.server, self.file, self.reload, self.root = server, file, reload, root
        self._listing = file.with_name(f".{file.name}.json")

    def refusals(self, rules: Sequence[Rule]) -> list[str]:
        found = [str(refusal) for refusal in refusals(self.server, rules)]
        if self.file.exists() and self.file.stat().st_size and not self._listing.exists():
            found.append(f"{self.file} holds rules that estate did not write; name a new file")
        return found

    def read(self) -> list[Rule]:
        data = self._listing.read_bytes() if self._listing.exists() else b"[]"
        return msgspec.json.decode(data, type=list[Rule])

    def write(self, rules: Sequence[Rule]) -> None:
        write_atomically(self._listing, encode(rules))
        write_atomically(self.file, render(self.server, rules).encode())
        run("the reload", ["sh", "-c", self.reload], self.root)


class PluginRules:
    """Redirection's group `estate`. The owner's own rule for an address is taken into it, since
    of two rules the older would win. A site that has no redirects needs no plugin."""

    def __init__(self, client: Client) -> None:
        self.client = client

    def refusals(self, rules: Sequence[Rule]) -> list[str]:
        return [_NO_PLUGIN] if rules and self._items() is None else []

    def read(self) -> list[Rule]:
        if not (items := self._items()):
            return []
        group = redirection.own_group(self.client)
        ours = [item for item in items if item.group_id == group]
        twins = [item.rule for item in ours if item.flags.get("flag_trailing")]
        return [item.rule for item in ours] + [_twin(rule) for rule in twins]

    def write(self, rules: Sequence[Rule]) -> None:
        items = self._items()
        if not (rules or items):
            return
        if items is None:
            raise EstateError(_NO_PLUGIN)
        group = redirection.own_group(self.client)
        standing = {item.url: item for item in reversed(items)}
        wanted = _paired(rules)
        slots: dict[Address, Item | None] = {
            rule.source: standing.get(rule.source)
            or (standing.get(other_spelling(rule.source)) if both else None)
            for rule, both in wanted.items()
        }
        kept = {item.id for item in slots.values() if item}
        # Deletions come first: when a redirect is reversed, the two rules would make a loop.
        for item in items:
            if item.group_id == group and item.id not in kept:
                redirection.delete(self.client, item)
        for rule, both in wanted.items():
            old, flags = slots[rule.source], _FLAGS | {"flag_trailing": both}
            if not (old and (old.rule, old.group_id) == (rule, group) and _has(old, flags)):
                redirection.save(self.client, rule, flags, group, old.id if old else 0)

    def _items(self) -> list[Item] | None:
        """The plain rules in force, or None without the plugin."""
        try:
            items = redirection.list_rules(self.client)
        except WordPressError as error:
            if error.code == "rest_no_route":
                return None
            raise
        return [
            item for item in items if item.enabled and item.match_type == "url" and not item.regex
        ]


_NO_PLUGIN = (
    "redirects need the Redirection plugin, installed and set up, or else `server` and `rules` "
    "under `host:`"
)


def _has(item: Item, flags: dict[str, object]) -> bool:
    return flags.items() <= item.flags.items()


def _twin(rule: Rule) -> Rule:
    return replace(rule, source=other_spelling(rule.source))


def _paired(rules: Sequence[Rule]) -> dict[Rule, bool]:
    """Each rule, and whether it stands for its other slash spelling too."""
    given = set(rules)
    return {
        rule: _twin(rule) in given
        for rule in rules
        if rule.source.endswith("/") or _twin(rule) not in given
    }
