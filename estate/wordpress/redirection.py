"""The Redirection plugin's rules."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from estate.wordpress.client import Client

T = TypeVar("T")

_PER_PAGE = 200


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


class _Listing(Struct, Generic[T]):
    items: list[T]
    total: int


def list_rules(client: Client) -> list[Item]:
    """In the order that they are tried. Without the plugin, the error's code is `rest_no_route`."""
    items = _listed(client, "redirect", _Listing[Item])
    return sorted(items, key=lambda item: (item.position, item.id))


def _listed(client: Client, name: str, kind: type[_Listing[T]]) -> list[T]:
    items: list[T] = []
    while True:
        page = len(items) // _PER_PAGE
        listing = client.get(f"redirection/v1/{name}", kind, per_page=_PER_PAGE, page=page)
        items += listing.items
        if len(listing.items) < _PER_PAGE or len(items) >= listing.total:
            return items
