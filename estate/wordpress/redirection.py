"""The Redirection plugin's rules."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from estate.domain.releases import Rule
from estate.wordpress.client import Client

_API = "redirection/v1"
_PER_PAGE = 200
_GROUP = "estate"
_WORDPRESS_MODULE = 1


class Item(Struct, frozen=True):
    """A rule as the plugin lists it."""

    id: int
    url: str
    match_type: str
    """`url`, unless it also depends on a login, a referrer or the like."""
    action_type: str
    """`url` redirects, and `error` answers with the code."""
    action_code: int
    group_id: int
    action_data: Any = None
    match_data: Any = None
    regex: bool = False
    enabled: bool = True
    position: int = 0

    @property
    def target(self) -> str:
        return (self.action_data.get("url") or "") if isinstance(self.action_data, dict) else ""

    @property
    def rule(self) -> Rule:
        return Rule(self.url, self.target if self.action_type == "url" else "", self.action_code)

    @property
    def flags(self) -> dict[str, object]:
        return self.match_data.get("source", {}) if isinstance(self.match_data, dict) else {}


class _Group(Struct):
    id: int
    name: str


class _Listing[T](Struct):
    items: list[T]
    total: int


def list_rules(client: Client) -> list[Item]:
    """In the order that they are tried. Without the plugin, the error's code is `rest_no_route`."""
    items = _listed(client, "redirect", _Listing[Item])
    return sorted(items, key=lambda item: (item.position, item.id))


def own_group(client: Client) -> int:
    """The group of the rules that estate keeps, made on first use."""

    def find() -> list[int]:
        return [g.id for g in _listed(client, "group", _Listing[_Group]) if g.name == _GROUP]

    if found := find():
        return found[0]
    client.post(f"{_API}/group", object, {"name": _GROUP, "moduleId": _WORDPRESS_MODULE})
    return find()[0]


def save(client: Client, rule: Rule, flags: Mapping[str, object], group: int, over: int) -> None:
    """In place of the rule numbered `over`, or with 0, as a new one."""
    body = {
        "url": rule.source,
        "match_type": "url",
        "match_data": {"source": flags},
        "action_type": "url" if rule.location else "error",
        "action_code": rule.status,
        "action_data": {"url": rule.location},
        "group_id": group,
    }
    client.post(f"{_API}/redirect/{over}" if over else f"{_API}/redirect", object, body)


def delete(client: Client, item: Item) -> None:
    # One at a time, since versions of the plugin disagree on how a list is spelled.
    client.post(f"{_API}/bulk/redirect/delete", object, {"items": str(item.id)})


def _listed[T](client: Client, name: str, kind: type[_Listing[T]]) -> list[T]:
    items: list[T] = []
    while True:
        page = len(items) // _PER_PAGE
        listing = client.get(f"{_API}/{name}", kind, per_page=_PER_PAGE, page=page)
        items += listing.items
        if len(listing.items) < _PER_PAGE or len(items) >= listing.total:
            return items
