"""Adoptions in the ledger: what signing one records, and what it may be said to cover."""

from collections.abc import Iterable, Iterator

from estate.domain.adoption import Adoption, OldAddress
from estate.domain.articles import Assessed
from estate.domain.errors import EstateError
from estate.domain.plans import Closed, Proposed
from estate.domain.releases import Addressed, Redirected
from estate.domain.signatures import FrameSigned, PlanSigned, RevisionSigned
from estate.domain.topics import Address
from estate.domain.values import Digest, Event, short
from estate.ledger import Entry, Transaction


def adoptions(tx: Transaction, names: Iterable[Digest] | None = None) -> dict[Digest, Adoption]:
    """Those of some plans, or of all that were ever proposed, that are adoptions. Oldest first."""
    stored = {row[0] for row in tx.query("SELECT digest FROM objects WHERE kind = 'Adoption'")}
    if not stored:
        return {}
    wanted = [name for name in (tx.latest(Proposed) if names is None else names) if name in stored]
    plans = tx.load(Adoption, wanted)
    return {name: plans[name] for name in wanted}


def signed_adoptions(tx: Transaction) -> list[Adoption]:
    return list(adoptions(tx, tx.latest(PlanSigned)).values())


def inventory(plans: Iterable[Adoption]) -> dict[Address, OldAddress]:
    """Every old address, as the last of some plans to know it has it."""
    return {address: old for plan in plans for address, old in plan.inventory.items()}


def consequences(tx: Transaction, plan: Adoption, signed: PlanSigned) -> list[Event]:
    """An adoption takes effect as it is signed, and the next publish serves it."""
    name, signature = signed.plan, signed.signature
    if overtaken(tx, name, plan):
        raise EstateError("a page of this plan was signed since the import; import again")
    placed = tx.latest(Addressed)
    placements = sorted(plan.placements(name), key=lambda placement: placement.address)
    events: list[Event] = [
        p for p in placements if isinstance(p, Redirected) or p.topic not in placed
    ]
    if not _has_later_frame(tx, name):
        events.append(FrameSigned(plan.frame, signature, name))
    for page in plan.pages:
        events += [
            Assessed(page.topic, name, (), page.revision, page.copy, page.checks),
            RevisionSigned(page.topic, page.revision, signature, name),
        ]
    return [*events, Closed(name, "applied")]


def overtaken(tx: Transaction, name: Digest, plan: Adoption) -> bool:
    """Whether a topic or an address of the plan was decided otherwise since it was proposed."""
    owners = {page.address: page.topic for page in plan.pages}
    placed = (entry.event for entry in tx.latest(Addressed).values())
    return not _since(tx, name, RevisionSigned).isdisjoint(owners.values()) or any(
        owners.get(each.address, each.topic) != each.topic for each in placed
    )


def _has_later_frame(tx: Transaction, name: Digest) -> bool:
    """A signed frame that was drawn up after the import has all that the import's has."""
    proposed = {plan: entry.seq for plan, entry in tx.latest(Proposed).items()}
    drawn_up = (proposed.get(entry.event.plan, entry.seq) for entry in tx.history(FrameSigned))
    return any(seq > proposed[name] for seq in drawn_up)


def _since(tx: Transaction, name: Digest, kind: type[Event]) -> set[str]:
    proposed = tx.latest(Proposed, [name])[name].seq
    return {subject for subject, entry in tx.latest(kind).items() if entry.seq > proposed}


def coverage_faults(tx: Transaction, entries: Iterable[Entry[Event]]) -> Iterator[str]:
    """Each revision or frame that bears the signature of a plan which does not list it."""
    borrowed = {}
    for seq, _, event in entries:
        if isinstance(event, RevisionSigned) and event.plan:
            borrowed[seq] = event.plan, event.topic, event.revision
        elif isinstance(event, FrameSigned) and event.plan:
            borrowed[seq] = event.plan, "", event.frame
    plans = adoptions(tx, {plan for plan, _, _ in borrowed.values()}) if borrowed else {}
    listed = {name: plan.content() for name, plan in plans.items()}
    for seq, (plan, topic, name) in borrowed.items():
        if (topic, name) not in listed.get(plan, ()):
            yield f"entry {seq}: {short(name)} is not in the plan {short(plan)}"
