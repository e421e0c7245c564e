"""Finding every link within the site that leads nowhere."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from urllib.parse import unquote, urljoin

from estate.domain.addresses import address_file, href
from estate.domain.errors import suggest
from estate.domain.releases import Rule
from estate.site.output import Written

_LITERAL = re.compile(r"""\b(?:href|src)=(["'])(/(?!/)[^"'{}]*)\1""")


class Destinations:
    def __init__(self, files: Mapping[str, Written], rules: Sequence[Rule]) -> None:
        self.files = files
        self.rules = {rule.source: rule for rule in rules}
        self.problem = cache(self._problem)

    def _problem(self, location: str) -> str | None:
        """What is wrong with a link from the site's root."""
        path, _, anchor = location.partition("#")
        address, anchor = unquote(path.partition("?")[0]), unquote(anchor)
        if rule := self.rules.get(address):
            if not rule.location:
                return "was removed"
            if _leaves(rule):
                return None
            path, _, fixed = rule.location.partition("#")
            address, anchor = unquote(path.partition("?")[0]), unquote(fixed) or anchor
        page = self.files.get(address_file(address)) or self.files.get(address[1:])
        if page is None:
            return "is not in the site"
        # A static file's anchors are its own affair, as in `#page=2`.
        if anchor and page.key != page.digest and anchor not in page.anchors:
            return f'has no anchor "{anchor}"{suggest(anchor, page.anchors)}'
        return None


def _leaves(rule: Rule) -> bool:
    return not rule.location.startswith("/") or rule.location.startswith("//")


def broken_links(
    files: Mapping[str, Written], rules: Sequence[Rule], templates: Mapping[str, bytes]
) -> Iterator[str]:
    problem = Destinations(files, rules).problem
    for page in files.values():
        for written, location in page.links:
            if location and location[0] != "/":
                location = urljoin(href(page.address), location)
            if location and (wrong := problem(location)):
                yield f"{page.address}: the link to {unquote(written)} {wrong}"
    for rule in rules:
        if rule.location and not _leaves(rule) and (wrong := problem(rule.location)):
            yield f"{rule.source}: the redirect to {unquote(rule.location)} {wrong}"
    yield from _in_templates(templates, problem)


def _in_templates(
    templates: Mapping[str, bytes], problem: Callable[[str], str | None]
) -> Iterator[str]:
    for name, source in templates.items():
        for line, text in enumerate(source.decode(errors="replace").splitlines(), 1):
            for _, location in _LITERAL.findall(text):
                if wrong := problem(location):
                    yield f"site/templates/{name}:{line}: the link to {location} {wrong}"
