"""Rules as each server spells them. All match the decoded path, exactly and in its letter case."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from estate.domain.addresses import href
from estate.domain.releases import Rule
from estate.redirects.rules import other_spelling, parts, with_query

Format = Literal["nginx", "caddy", "apache", "netlify", "cloudflare"]


def render(server: Format, rules: Sequence[Rule]) -> str:
    """Rules in which `limits.refusals` found nothing, for a `server`, site or virtual host block,
    or as a `_redirects` file."""
    return "".join(f"{line}\n" for line in _LINES[server](rules))


def nginx_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _nginx(rules: Sequence[Rule]) -> Iterator[str]:
    # Not a `map`, which ignores case and belongs outside the `server` block.
    yield "absolute_redirect off;"
    for rule in rules:
        path, query, fragment = parts(rule.location)
        if rule.status == 410:
            action = "return 410;"
        elif query:
            action = (
                f'if ($args) {{ return {rule.status} "{with_query(rule.location, "$args")}"; }} '
                f'return {rule.status} "{with_query(rule.location, "")}";'
            )
        else:
            action = f'return {rule.status} "{path}$is_args$args{fragment}";'
        if rule.source.endswith("/index.html") and not query:
            # nginx also comes here by itself, looking for the folder's index.
            action = f'if ($request_uri ~ "^[^?]*/index\\.html") {{ {action} }}'
        yield f"location = {nginx_string(rule.source)} {{ {action} }}"


def _caddy(rules: Sequence[Rule]) -> Iterator[str]:
    # One `redir` for each path would ignore case, and take `*` for a wildcard.
    outputs = "{estate_status} {estate_to} {estate_join} {estate_fragment}"
    yield f"map {{http.request.orig_uri.path}} {outputs} {{"
    for rule in rules:
        path, query, fragment = parts(rule.location)
        to, join = (f"{path}?{query}", "&") if query else (path, "?")
        yield f"\t`{rule.source}` `s{rule.status}` `{to or '/'}` `{join}` `{fragment}`"
    yield from ("\tdefault none / ? ``", "}")
    for status in sorted({rule.status for rule in rules}):
        matches = f'{{estate_status}} == "s{status}"'
        if status == 410:
            yield from (f"@estate_410 expression `{matches}`", "error @estate_410 410")
            continue
        for name, test, query in (("bare", "==", ""), ("query", "!=", "{estate_join}{query}")):
            matcher = f"@estate_{status}_{name}"
            yield f'{matcher} expression `{{query}} {test} "" && {matches}`'
            yield f"redir {matcher} {{estate_to}}{query}{{estate_fragment}} {status}"


def _apache(rules: Sequence[Rule]) -> Iterator[str]:
    # `Redirect` matches prefixes, and `RedirectMatch` encodes a target a second time.
    yield "RewriteEngine On"
    for rule in rules:
        source = re.sub(rb"[^\w/-]", lambda byte: b"\\x%02X" % byte[0][0], rule.source.encode())
        start, flags = f"RewriteRule ^{source.decode()}$", f"R={rule.status},NE,NS,L"
        if rule.status == 410:
            yield f"{start} - [G,NS]"
            continue
        _, query, fragment = parts(rule.location)
        if query or fragment:
            # Left alone, Apache puts the reader's query after the fragment, or drops it.
            escaped = with_query(rule.location, "\0").replace("%", "\\%")
            yield "RewriteCond %{QUERY_STRING} ."
            yield f"{start} {escaped.replace(chr(0), '%{QUERY_STRING}')} [{flags}]"
        escaped = with_query(rule.location, "").replace("%", "\\%")
        yield f"{start} {escaped} [{flags}]"


def _netlify(rules: Sequence[Rule]) -> Iterator[str]:
    written = set()
    for rule in rules:
        # Netlify matches both slash spellings. Without `!`, a file at the source would win.
        if other_spelling(rule.source) not in written:
            written.add(rule.source)
            yield f"{href(rule.source)} {_without_placeholders(rule) or '/404.html'} {rule.status}!"


def _cloudflare(rules: Sequence[Rule]) -> Iterator[str]:
    for rule in rules:
        yield f"{href(rule.source)} {_without_placeholders(rule)} {rule.status}"


def _without_placeholders(rule: Rule) -> str:
    return with_query(rule.location, "").replace("/:", "/%3A")


_LINES: dict[Format, Callable[[Sequence[Rule]], Iterator[str]]] = {
    "nginx": _nginx,
    "caddy": _caddy,
    "apache": _apache,
    "netlify": _netlify,
    "cloudflare": _cloudflare,
}
