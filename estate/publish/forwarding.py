"""Pages that stand in for redirects, on a host that has none."""

from collections.abc import Iterable
from html import escape
from pathlib import Path, PurePosixPath

from estate.domain.addresses import address_file
from estate.domain.releases import Build, Page, Rule
from estate.domain.values import digest_bytes
from estate.redirects.limits import Refusal
from estate.redirects.rules import parts, with_query

# The script carries the reader's query and anchor, which a refresh would drop.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>This page has moved</title>
<link rel="canonical" href="{canonical}">
<noscript><meta http-equiv="refresh" content="0; url={location}"></noscript>
<p>This page is now at <a href="{location}">{location}</a>.</p>
<script>
const to = new URL(document.querySelector("a").href);
to.search ||= location.search;
to.hash ||= location.hash;
location.replace(to);
</script>
"""


def refusals(build: Build, site: Path) -> list[Refusal]:
    found = []
    for rule in build.rules:
        file = PurePosixPath(address_file(rule.source))
        if rule.status == 410:
            found.append(Refusal(rule.source, "a page cannot answer 410; redirect it instead"))
        elif (site / file).exists() or any((site / part).is_file() for part in file.parents):
            found.append(Refusal(rule.source, "one of the site's files is in its page's way"))
    return found


def write(rules: Iterable[Rule], site: Path, url: str) -> list[Page]:
    pages = []
    for file, rule in {address_file(rule.source): rule for rule in rules}.items():
        path = parts(rule.location)[0]
        canonical = url + path if path.startswith("/") else path
        location = escape(with_query(rule.location, ""))
        body = _PAGE.format(canonical=escape(canonical), location=location).encode()
        (site / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).write_bytes(body)
        pages.append(Page(rule.source, digest_bytes(body), canonical, forwards_to=rule.location))
    return pages
