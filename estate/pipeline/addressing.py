"""What each address answers with: the last thing recorded of it, under a signed plan."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from estate.domain.addresses import address_file
from estate.domain.errors import EstateError
from estate.domain.moves import Placement
from estate.domain.releases import Addressed, Frame, Redirect, Redirected, Site
from estate.domain.signatures import PlanSigned
from estate.domain.topics import Address, Target
from estate.domain.values import short
from estate.ledger import Entry, Transaction
from estate.pipeline.keys import signature_faults
from estate.pipeline.plans import load_plans


def page_addresses(tx: Transaction) -> dict[str, Address]:
    """By topic or hub, without those that were merged or removed."""
    redirected = {a: e.seq for a, e in tx.latest(Redirected).items() if e.event.redirect}
    return {
        topic: placed.address
        for topic, (seq, _, placed) in tx.latest(Addressed).items()
        if seq > redirected.get(placed.address, 0)
    }


def readdressed(tx: Transaction, site: Site) -> Site:
    """A site's content at the recorded addresses. It keeps the redirects and aliases it has."""
    frame = tx.get(Frame, site.frame)
    shown = {*site.editions, *site.addresses, *(cluster.hub for cluster in frame.clusters)}
    addresses = {topic: a for topic, a in page_addresses(tx).items() if topic in shown}
    recorded = [entry.event for entry in tx.latest(Redirected).values()]
    redirects = site.redirects | _former(frame, addresses)
    redirects |= {each.address: each.redirect for each in recorded if each.redirect}
    # While a move is only proposed, the map calls a page's present address a former one.
    taken = set(map(address_file, addresses.values()))
    redirects = {
        address: to
        for address, to in redirects.items()
        if address_file(address) not in taken and (not to.target or to.target.topic in addresses)
    }
    aliases = dict(site.aliases)
    for each in recorded:
        if each.anchors and each.redirect and (target := each.redirect.target):
            aliases[target.topic] = tuple(sorted({*aliases.get(target.topic, ()), *each.anchors}))
    return replace(site, addresses=addresses, redirects=redirects, aliases=aliases)


def _former(frame: Frame, addresses: Mapping[str, Address]) -> dict[Address, Redirect]:
    return {
        address: Redirect(Target(topic))
        for topic, label in frame.labels
        if topic in addresses
        for address in label.former_addresses
    }


def check_placements(tx: Transaction) -> None:
    if faults := list(placement_faults(tx)):
        raise EstateError(
            "\n".join([*faults, "The ledger was altered; run `estate ledger verify`."])
        )


def placement_faults(tx: Transaction) -> Iterator[str]:
    """Every change of address that no editor signed for."""
    addressed = tx.history(Addressed)
    first = set({entry.event.topic: entry.seq for entry in reversed(addressed)}.values())
    entries: list[Entry[Placement]] = [*addressed, *tx.history(Redirected)]
    planned = [entry for entry in entries if entry.event.plan or entry.seq not in first]
    signed = tx.latest(PlanSigned, {entry.event.plan for entry in planned})
    yield from signature_faults(tx, signed.values()) if signed else ()
    allowed = {name: plan.placements(name) for name, plan in load_plans(tx, signed).items()}
    for seq, _, event in planned:
        if event not in allowed.get(event.plan, ()):
            plan = f"the plan {short(event.plan)}" if event.plan in signed else "any signed plan"
            yield f"entry {seq}: this use of {event.address} is not in {plan}"
