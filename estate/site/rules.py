"""A site's redirects, resolved to the addresses that their topics have in it."""

from estate.domain.addresses import href
from estate.domain.releases import Rule, Site
from estate.domain.topics import Target
from estate.redirects.rules import with_both_spellings


def rules(site: Site) -> tuple[Rule, ...]:
    resolved = (
        Rule(source, redirect.url or _location(site, redirect.target), redirect.status)
        for source, redirect in site.redirects.items()
    )
    return tuple(with_both_spellings(resolved, set(site.addresses.values())))


def _location(site: Site, target: Target | None) -> str:
    return href(site.addresses[target.topic], target.anchor) if target else ""
