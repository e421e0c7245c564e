"""The rules that a server cannot express, found before anything is uploaded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.formats import Format, render
from estate.redirects.rules import other_spelling, parts

CLOUDFLARE_RULES = 2000

_LONGEST_RULE = {"nginx": 4000, "apache": 8000, "cloudflare": 1000}
_UNMATCHABLE = re.compile(r"^[^/]|[\x00-\x1f\x7f]|//|/\.\.?(/|$)")
_SPECIAL = {
    "caddy": re.compile(r"`|\{\$|\{.*\}"),
    "netlify": re.compile(r"\*|(?<=/):\w*"),
    "cloudflare": re.compile(r"\*|:[A-Za-z]\w*"),
}


class Refusal(NamedTuple):
    source: Address
    """Empty when it is the table as a whole that is refused."""
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}" if self.source else self.reason


def refusals(server: Format, rules: Sequence[Rule]) -> list[Refusal]:
    by_source = {rule.source: rule for rule in rules}
    found = [
        Refusal(rule.source, reason) for rule in rules for reason in _why(server, rule, by_source)
    ]
    if server == "cloudflare" and len(rules) > CLOUDFLARE_RULES:
        reason = (
            f"there are {len(rules):,} rules, counting both slash spellings, "
            f"and Cloudflare Pages takes {CLOUDFLARE_RULES:,}"
        )
        found.insert(0, Refusal("", reason))
    return found


def _why(server: Format, rule: Rule, rules: Mapping[Address, Rule]) -> Iterator[str]:
    if _UNMATCHABLE.search(rule.source):
        yield "no request can match this path exactly"
    if server in _SPECIAL and (special := _SPECIAL[server].search(rule.source)):
        yield f'{server} would not read "{special[0]}" as plain text'
    if longest := _LONGEST_RULE.get(server):
        # No spelling takes more than 12 characters for one, so most rules need no measuring.
        risky = 12 * (len(rule.source) + len(rule.location)) > longest
        if risky and max(map(len, render(server, [rule]).splitlines())) > longest:
            yield f"{server} takes at most {longest:,} characters in a rule"
    if server == "cloudflare" and rule.status == 410:
        yield "Cloudflare Pages cannot answer 410; redirect the address instead"
    if server == "netlify":
        twin = rules.get(other_spelling(rule.source), rule)
        if unquote(parts(rule.location)[0]) == other_spelling(rule.source):
            yield "Netlify ignores a final slash, so this rule would loop"
        elif (twin.location, twin.status) != (rule.location, rule.status):
            yield f"Netlify ignores a final slash, and {twin.source} has another rule"
