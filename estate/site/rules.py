"""A site's redirects, resolved to the addresses that their topics have in it."""

from estate.domain.addresses import href
from estate.domain.releases import Rule, Site
from estate.domain.topics import Address


def rules(site: Site) -> tuple[Rule, ...]:
    taken = {*site.addresses.values(), *site.redirects}
    found = []
    for source, redirect in site.redirects.items():
        target = redirect.target
        location = href(site.addresses[target.topic], target.anchor) if target else ""
        found.append(Rule(source, location, redirect.status))
        twin = other_spelling(source)
        if twin and twin not in taken:
            found.append(Rule(twin, location, redirect.status))
    return tuple(sorted(found, key=lambda rule: rule.source))


def other_spelling(address: Address) -> Address | None:
    """The same address with or without its final slash, which servers treat as another."""
    if address == "/" or address.endswith((".html", ".htm")):
        return None
    return address[:-1] if address.endswith("/") else f"{address}/"
