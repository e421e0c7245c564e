"""Grants: an editor's signed leave for one destructive action."""

from datetime import UTC, datetime, timedelta

from estate.domain.plans import Action, Closed, Grant
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline import keys
from estate.pipeline.plans import open_plans, propose

LIFETIME = timedelta(minutes=10)


def draw_up(action: Action, target: str) -> Grant:
    return Grant(action, target, datetime.now(UTC) + LIFETIME)


def request_grant(tx: Transaction, action: Action, target: str) -> Digest:
    """A grant for an editor to sign. Lapsed ones are cleared away."""
    now = datetime.now(UTC)
    grants = {n: p.plan for n, p in open_plans(tx).items() if isinstance(p.plan, Grant)}
    tx.append(*(Closed(name, "superseded") for name, each in grants.items() if each.expires <= now))
    usable = (g for g in grants.values() if g.allows(action, target, now))
    return propose(tx, next(usable, None) or draw_up(action, target))


def use_grant(tx: Transaction, action: Action, target: str) -> bool:
    """Spend a signed grant for exactly this, if there is one."""
    now = datetime.now(UTC)
    for name, plan, signed in open_plans(tx).values():
        if signed and isinstance(plan, Grant) and plan.allows(action, target, now):
            keys.check_signatures(tx, [signed])
            tx.append(Closed(name, "applied"))
            return True
    return False
