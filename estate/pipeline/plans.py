"""A plan's life: proposed, signed, closed."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from estate.domain.adoption import Adoption
from estate.domain.errors import EstateError, InputError
from estate.domain.plans import Closed, Grant, Plan, Proposed
from estate.domain.signatures import PlanSigned, Signature
from estate.domain.values import Digest, short
from estate.ledger import Entry, Transaction
from estate.pipeline import adoptions, keys
from estate.pipeline.estate import Estate


class OpenPlan(NamedTuple):
    id: Digest
    plan: Plan
    signed: Entry[PlanSigned] | None


def propose(tx: Transaction, plan: Plan) -> Digest:
    """Put a plan up for signing. One that was closed before needs a new signature."""
    return propose_all(tx, [plan])[0]


def propose_all(tx: Transaction, plans: Iterable[Plan]) -> list[Digest]:
    names, already = tx.store(*plans), open_plans(tx)
    tx.append(*(Proposed(name) for name in names if name not in already))
    return names


def open_plans(tx: Transaction) -> dict[Digest, OpenPlan]:
    """The plans that wait to be signed or applied, oldest first."""
    closed = {name: entry.seq for name, entry in tx.latest(Closed).items()}
    since = {n: e.seq for n, e in tx.latest(Proposed).items() if e.seq > closed.get(n, 0)}
    signed = {n: e for n, e in tx.latest(PlanSigned, since).items() if e.seq > since[n]}
    plans = load_plans(tx, since)
    return {name: OpenPlan(name, plans[name], signed.get(name)) for name in since}


def usable_plans(tx: Transaction) -> dict[Digest, OpenPlan]:
    """The open plans, less the grants that have lapsed."""
    now = datetime.now(UTC)
    return {
        name: each
        for name, each in open_plans(tx).items()
        if not (isinstance(each.plan, Grant) and each.plan.expires <= now)
    }


def open_adoptions(tx: Transaction) -> dict[Digest, Adoption]:
    return {name: p for name, (_, p, _) in open_plans(tx).items() if isinstance(p, Adoption)}


def load_plans(tx: Transaction, names: Iterable[Digest]) -> dict[Digest, Plan]:
    decode = msgspec.json.Decoder(Plan).decode
    return {name: decode(body) for name, body in tx.read(names).items()}


def find_plan(estate: Estate, typed: str) -> OpenPlan:
    """The open plan whose id begins as a person typed it."""
    with estate.ledger.transaction() as tx:
        plans = open_plans(tx)
    matching = [plan for name, plan in plans.items() if name.startswith(typed.lower())]
    if len(matching) != 1:
        choices = [f"  {short(name)}  {each.plan.title}" for name, each in plans.items()]
        listing = ["These are open:", *choices] if choices else ["No plan is open."]
        raise InputError(f'"{typed}" does not name one open plan.', *listing)
    return matching[0]


def sign_plan(estate: Estate, name: Digest, signature: Signature) -> None:
    with estate.ledger.transaction() as tx:
        if (found := usable_plans(tx).get(name)) is None:
            raise EstateError(f"the plan {short(name)} has lapsed or was closed; ask for it again")
        plan, signed = found.plan, PlanSigned(name, signature)
        effects = adoptions.consequences(tx, plan, signed) if isinstance(plan, Adoption) else []
        keys.record(tx, signed, *effects)
