"""The slugs that WordPress changes without saying so."""

import re
from urllib.parse import quote

_RESERVED = re.compile(r"feed|rdf|rss2?|atom|embed|(page)?[0-9]+")
_ALTERED = re.compile(r"[^a-z0-9_\x80-\U0010ffff-]|[\xa0-\u017f\u1ea0-\u1ef9]|--|^-|-$")
_LONGEST = 200


def slug_problem(slug: str) -> str | None:
    """What is known beforehand. WordPress has the last word, once there is a draft to ask about."""
    if _RESERVED.fullmatch(slug):
        return f'WordPress keeps "{slug}" for itself, and would make it "{slug}-2"'
    if slug != slug.lower():
        return f'WordPress would put "{slug}" in lower case'
    if found := _ALTERED.search(slug):
        return f'WordPress would change the "{found[0]}" in "{slug}"'
    if len(quote(slug)) > _LONGEST:
        return f'WordPress would cut "{slug}" at {_LONGEST} characters, counted percent-encoded'
    return None
