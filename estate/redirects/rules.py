"""Rules, whatever the server: their spellings, and where each sends a request."""

from collections.abc import Collection, Iterable
from urllib.parse import quote, unquote, urljoin, urlsplit

from msgspec.structs import replace

from estate.domain.releases import Rule
from estate.domain.topics import Address


def other_spelling(address: Address) -> Address:
    """The address with its final slash if it has none, and without if it has one."""
    return address[:-1] if address.endswith("/") else f"{address}/"


def address_in(location: str) -> Address | None:
    """None for a location on another site, or for none at all."""
    path = location.partition("#")[0].partition("?")[0]
    return unquote(path) if path.startswith("/") else None


def twin_of(rule: Rule) -> Address:
    """The source's other slash spelling; empty for a file, and where that is the rule's target."""
    twin = other_spelling(rule.source)
    unfit = rule.source.endswith((".html", ".htm")) or twin == address_in(rule.location)
    return "" if unfit else twin


def with_both_spellings(rules: Iterable[Rule], pages: Collection[Address] = ()) -> list[Rule]:
    """Servers keep `/a` and `/a/` apart and links do not, so each rule gets its twin.

    A twin never replaces a page or another rule.
    """
    given = {rule.source: rule for rule in rules}
    twins = [
        replace(rule, source=twin)
        for rule in given.values()
        if (twin := twin_of(rule)) and twin not in given and twin not in pages
    ]
    return sorted([*given.values(), *twins], key=lambda rule: rule.source)


def parts(location: str) -> tuple[str, str, str]:
    """A location up to its query, then that query, then its fragment with the `#`.

    None of them holds a space, quote, backslash, brace or `$`, which servers would interpret.
    """
    rest, mark, fragment = quote(location, safe="%/?#!&'()*+,;=:@[]").partition("#")
    path, _, query = rest.partition("?")
    return path, query, mark + fragment


def with_query(location: str, query: str) -> str:
    """Where a rule sends a request that has this query, which may be a server's variable."""
    path, own, fragment = parts(location)
    both = "&".join(filter(None, (own, query)))
    return f"{path}?{both}{fragment}" if both else path + fragment


def same_place(origin: str, one: str, other: str) -> bool:
    """Whether two locations on a site differ only in being absolute, or in their escapes."""
    if one == other:
        return True
    try:
        first, second = (urlsplit(urljoin(origin, location)) for location in (one, other))
    except ValueError:
        return False
    # Behind a proxy that ends TLS, a server names itself with http.
    return first.hostname == second.hostname and all(
        unquote(a) == unquote(b) for a, b in zip(first[2:], second[2:], strict=True)
    )
