"""Whether a new site answers for every address of the old one, by asking both."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args
from urllib.parse import unquote, urljoin

from estate.adopt.served import Served, read_served, read_sitemaps, request_for
from estate.domain.addresses import address_file
from estate.domain.adoption import Kind, OldAddress
from estate.domain.topics import Address
from estate.redirects.probe import Pace, probe
from estate.redirects.reconcile import NOWHERE
from estate.redirects.replies import REDIRECTS
from estate.redirects.table import split_url

Outcome = Literal[
    "unreachable",
    "missing",
    "wrong target",
    "anchor lost",
    "changed",
    "unaccounted",
    "never served",
    "retired",
    "redirected",
    "kept",
]
WORST_FIRST: tuple[Outcome, ...] = get_args(Outcome)
SETTLED = ("never served", "retired", "redirected", "kept")


class Compared(NamedTuple):
    address: Address
    kind: Kind
    outcome: Outcome
    old: str
    new: str
    """What each site answered."""
    detail: str


class _Site:
    def __init__(self, url: str, pace: Pace | None, hosts: set[str]) -> None:
        self._url, self._pace, self._hosts = url, pace, {split_url(url)[0], *hosts}
        self._answers: dict[str, Served] = {}

    def ask(self, addresses: list[Address]) -> None:
        """And for where each leads, within the site."""
        for _ in range(2):
            new = [r for r in map(request_for, addresses) if r not in self._answers]
            self._answers |= probe(self._url, new, lambda _, got: read_served(got), self._pace)
            addresses = [to for to in map(self.onward, addresses) if to.startswith("/")]

    def __getitem__(self, address: Address) -> Served:
        return self._answers[request_for(address)]

    def onward(self, address: Address) -> str:
        """The address, or the URL on another site, that an address leads to. Empty if none."""
        if (answer := self[address]).status not in (*REDIRECTS, 200) or not answer.location:
            return ""
        try:
            return self.place(urljoin(request_for(address), answer.location))
        except ValueError:
            return answer.location

    def place(self, location: str) -> str:
        host, rest = split_url(location := location.partition("#")[0])
        return location if host and host not in self._hosts else unquote(rest.partition("?")[0])


def compare(
    inventory: Mapping[Address, OldAddress],
    moved: Mapping[Address, Address],
    home: str,
    new_url: str,
    old_url: str = "",
    pace: Pace | None = None,
) -> list[Compared]:
    """Worst first. `home` is the old site's public URL, and `moved` says where each adopted page
    is now. Without `old_url`, the old site is as the import recorded it."""
    hosts = {split_url(home)[0]}
    new, old = _Site(new_url, pace, hosts), _Site(old_url, None, hosts) if old_url else None
    if old:
        listed = read_sitemaps(old_url, split_url(home)[1].rstrip("/"))[1]
        known = set(map(address_file, inventory))
        late = [address for address in listed if address_file(address) not in known]
        inventory = {**inventory, **dict.fromkeys(late, OldAddress("other", "unaccounted"))}
        old.ask(list(inventory))
    new.ask([*inventory, NOWHERE])
    rows = []
    for address, recorded in inventory.items():
        before = old[address] if old else None
        outcome, detail = _judge(address, recorded, moved, new, before)
        rows.append(
            Compared(address, recorded.kind, outcome, str(before or ""), str(new[address]), detail)
        )
    return sorted(rows, key=lambda row: (WORST_FIRST.index(row.outcome), row.address))


def _judge(
    address: Address,
    recorded: OldAddress,
    moved: Mapping[Address, Address],
    new: _Site,
    before: Served | None,
) -> tuple[Outcome, str]:
    answer, onward = new[address], new.onward(address)
    end = new[onward] if onward.startswith("/") else answer
    for each in filter(None, (before, answer, end)):
        if not each.status or each.status >= 429:
            return "unreachable", f"the {'old' if each is before else 'new'} site: {each}"
    if undecided := _without_a_place(recorded, before, answer):
        return undecided
    if (not onward or onward.startswith("/")) and (end.status != 200 or end.location):
        return "missing", f"it leads to {onward}, which answers {end}" if onward else ""
    if end.status == 200 and end == new[NOWHERE] and (onward or address) != "/":
        return "missing", "it answers as any unknown address does"
    home = new.place(recorded.to) if recorded.to else address
    home, arrival = moved.get(home, home), onward or address
    if (recorded.to or address in moved) and arrival.rstrip("/") != home.rstrip("/"):
        return "wrong target", f"it should lead to {home}"
    if lost := _lost_anchors(recorded, before, end):
        return "anchor lost", ", ".join(f"#{name}" for name in lost)
    if recorded.kind == "file" and before and before.file and before.file != end.file:
        return "changed", "the two sites serve different files"
    return "redirected" if onward else "kept", ""


def _without_a_place(
    recorded: OldAddress, before: Served | None, answer: Served
) -> tuple[Outcome, str] | None:
    if recorded.fate == "retired" or answer.status == 410:
        return "retired", ""
    if recorded.fate != "unaccounted":
        return None
    if before and before.status == 404:  # An import can only infer some addresses.
        return "never served", ""
    return "unaccounted", "import again with `--redirects` or `--retire`"


def _lost_anchors(recorded: OldAddress, before: Served | None, after: Served) -> list[str]:
    """Those that the import recorded, and any that the old site has on a heading of the text."""
    if recorded.kind != "page":
        return []
    shared = {heading.words for heading in after.headings}
    served = (h.ids for h in (before.headings if before else ()) if h.words in shared)
    wanted = dict.fromkeys([*recorded.anchors, *(name for ids in served for name in ids)])
    return [name for name in wanted if name not in after.ids]
