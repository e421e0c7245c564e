"""Comparing rules with what a site answers: the first hop, and then the page that it leads to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args
from urllib.parse import parse_qsl, unquote

from estate.domain.addresses import href
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.flatten import PERMANENT
from estate.redirects.probe import Pace
from estate.redirects.replies import REDIRECTS, Replies, Reply
from estate.redirects.rules import address_in, other_spelling, twin_of
from estate.redirects.table import split_url

Outcome = Literal[
    "unreachable",
    "loop",
    "missing",
    "soft 404",
    "wrong target",
    "implicit platform redirect",
    "chain",
    "dropped query",
    "temporary",
    "ok",
]
WORST_FIRST: tuple[Outcome, ...] = get_args(Outcome)

_QUERY = "estate=check"
NOWHERE = "/estate-check-of-an-address-that-no-site-has/"
_HOPS = 10


class Finding(NamedTuple):
    outcome: Outcome
    detail: str = ""


OK = Finding("ok")


class Reconciliation:
    """Only `origin` is ever asked. A target on another site is compared, and not fetched."""

    def __init__(
        self,
        origin: str,
        rules: Sequence[Rule],
        *,
        hosts: Collection[str] = (),
        pace: Pace | None = None,
        forwarding: bool = False,
    ) -> None:
        """`hosts` are the site's other names. With `forwarding`, a page may stand in for a rule."""
        self._rules, self._forwarding = rules, forwarding
        anchored = {unquote(_request(rule.location)) for rule in rules if "#" in rule.location}
        self._replies = Replies(origin, hosts, pace, anchored)
        self._catch_all: int | None = None

    @property
    def requests(self) -> Collection[str]:
        return self._replies.keys()

    def run(
        self,
        *,
        twins: bool | None = None,
        quick: bool = False,
        steps: Mapping[Address, Rule] | None = None,
    ) -> dict[Address, Finding]:
        """A finding for each rule's source.

        `twins` says that each source's other slash spelling worked, and so must now. With None,
        they must if most do. `quick` asks for neither those nor a query. `steps` are the first
        steps of flattened chains, which a site may answer with instead.
        """
        replies = self._replies
        asked = [href(rule.source) for rule in self._rules]
        others = [""] * len(asked) if quick else self._twins()
        queried = [] if quick else [f"{request}?{_QUERY}" for request in asked]
        replies.ask([*asked, *filter(None, others), *queried])
        self._follow([*asked, *filter(None, others)])
        self._catch_all = self._find_catch_all()
        if twins is None:
            working = [replies[twin].status in (*REDIRECTS, 410) for twin in others if twin]
            twins = 2 * sum(working) > len(working)
        findings = {}
        for rule, request, twin in zip(self._rules, asked, others, strict=True):
            if steps and (step := steps.get(rule.source)):
                rule = step if self._leads(request, step) else rule
            finding = self._judge(rule, request)
            if finding is OK and not quick:
                finding = self._with_query(rule, request)
            if finding is OK and twin:
                finding = self._twin(rule, twin, required=twins)
            findings[rule.source] = finding
        return findings

    def _twins(self) -> list[str]:
        """For each rule, the request in its other slash spelling, if an export would cover that."""
        sources = {rule.source for rule in self._rules}
        return ["" if twin in sources else href(twin) for twin in map(twin_of, self._rules)]

    def _follow(self, requests: list[str]) -> None:
        for _ in range(_HOPS):
            locations = {self._onward(self._replies[request]) for request in requests}
            requests = sorted({_request(to) for to in locations if to.startswith("/")})
            self._replies.ask(requests)

    def _onward(self, reply: Reply) -> str:
        return reply.location if reply.status != 200 or self._forwarding else ""

    def _find_catch_all(self) -> int | None:
        """The content that the site gives with 200 for any address, if its pages have another."""
        self._replies.ask([NOWHERE])
        if (nowhere := self._replies[NOWHERE]).status != 200:
            return None
        self._replies.ask(["/"])
        pages = {reply.content for reply in self._replies.values() if reply.status == 200}
        return nowhere.content if len(pages) > 1 else None

    def _leads(self, request: str, rule: Rule) -> bool:
        return _same(self._onward(self._replies[request]), rule.location)

    def _judge(self, rule: Rule, request: str) -> Finding:
        reply = self._replies[request]
        if reply.status == rule.status == 410:
            return OK
        if not (location := self._onward(reply)):
            return self._no_redirect(request, reply)
        if reply.guessed:
            return Finding("implicit platform redirect", f"WordPress guesses {location}")
        if not _same(location, rule.location):
            return self._astray(rule, request)
        if location.startswith("/") and (finding := self._landing(request, location)) is not OK:
            return finding
        if rule.status in PERMANENT and reply.status not in (*PERMANENT, 200):
            return Finding("temporary", f"answers {reply.status} instead of {rule.status}")
        return OK

    def _no_redirect(self, request: str, reply: Reply) -> Finding:
        if reply.status != 200:
            return Finding(_absence(reply), f"answers {reply}")
        if reply.location:
            return Finding("missing", f"a forwarding page to {reply.location} is no redirect")
        if why := self._soft_404(request, reply):
            return Finding("soft 404", f"answers 200, {why}")
        return Finding("missing", "live source: a page answers here")

    def _astray(self, rule: Rule, request: str) -> Finding:
        hops, ends = self._hops(request)
        way = " -> ".join(hops)
        if not ends:
            return Finding("loop", f"goes round: {way}")
        gone = rule.status == 410 and self._replies.get(_request(hops[-1]), Reply(0)).status == 410
        if gone or any(_same(hop, rule.location) for hop in hops):
            return Finding("chain", f"takes {len(hops)} hops: {way}")
        if address_in(hops[0]) == other_spelling(unquote(request)) and len(hops) == 1:
            return Finding("implicit platform redirect", f"only respelled, as {way}")
        return Finding("wrong target", f"leads to {way} instead of {rule.location or 410}")

    def _landing(self, request: str, location: str) -> Finding:
        target = _request(location)
        page = self._replies[target]
        if self._onward(page):
            hops, ends = self._hops(request)
            way = " -> ".join(hops)
            if not ends:
                return Finding("loop", f"goes round: {way}")
            return Finding("chain", f"takes {len(hops)} hops: {way}")
        if page.status != 200:
            return Finding(_absence(page), f"dead end: {target} answers {page}")
        if page.location:
            return Finding("chain", f"{target} is a forwarding page to {page.location}")
        if why := self._soft_404(target, page):
            return Finding("soft 404", f"{target} answers 200, {why}")
        if page.anchors is not None:
            anchor = unquote(location.partition("#")[2]).partition(":~:")[0]
            if anchor not in page.anchors and anchor.lower() not in ("", "top"):
                return Finding("missing", f"{target} has no anchor #{anchor}")
        return OK

    def _hops(self, request: str) -> tuple[list[str], bool]:
        """Each location in turn, and whether they come to an end."""
        hops: list[str] = []
        seen: set[str] = set()
        while request not in seen and request in self._replies:
            seen.add(request)
            if not (location := self._onward(self._replies[request])):
                return hops, True
            hops.append(location)
            if not location.startswith("/"):
                return hops, True
            request = _request(location)
        return hops, False

    def _soft_404(self, request: str, page: Reply) -> str:
        if page.apology:
            return f'but says "{page.apology}"'
        if page.content == self._catch_all and request != "/":
            return "with the page that any unknown address gets"
        return ""

    def _with_query(self, rule: Rule, request: str) -> Finding:
        plain, reply = self._replies[request], self._replies[f"{request}?{_QUERY}"]
        # A forwarding page carries the query by script.
        if reply.status == plain.status and reply.status in (200, 410):
            return OK
        if reply.status == plain.status and _carries_query(reply.location, plain.location):
            return OK
        outcome: Outcome = "unreachable" if _absence(reply) == "unreachable" else "dropped query"
        return Finding(outcome, f"with ?{_QUERY} it answers {reply}")

    def _twin(self, rule: Rule, twin: str, *, required: bool) -> Finding:
        reply = self._replies[twin]
        if not self._onward(reply) and (reply.status == 200 or not required):
            return OK  # Another page, or a spelling that may never have worked.
        outcome, detail = finding = self._judge(rule, twin)
        return OK if finding is OK else Finding(outcome, f"as {unquote(twin)}: {detail}")


def _absence(reply: Reply) -> Outcome:
    return "missing" if reply.status in (200, 404, 410, *REDIRECTS) else "unreachable"


def _request(location: str) -> str:
    return location.partition("#")[0]


def _same(one: str, other: str) -> bool:
    """Whether two locations differ only in their escapes, or in an empty query."""
    return bool(one) and (one == other or list(_decoded(one)) == list(_decoded(other)))


def _decoded(location: str) -> Iterator[object]:
    rest, _, anchor = location.partition("#")
    path, _, query = rest.partition("?")
    if not path.startswith("/"):
        yield path.partition(":")[0].lower()
        host, path = split_url(path)
        yield host
    yield from (unquote(path), sorted(parse_qsl(query, keep_blank_values=True)), unquote(anchor))


def _carries_query(location: str, plain: str) -> bool:
    rest, mark, anchor = plain.partition("#")
    return _same(location, f"{rest}{'&' if '?' in rest else '?'}{_QUERY}{mark}{anchor}")
