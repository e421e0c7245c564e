"""How releases and drift are shown."""

from estate.cli.console import Console, count
from estate.domain.values import short
from estate.pipeline.drift import Drift
from estate.pipeline.publishing import Outcome

_SHOWN = 50


def finish_release(out: Console, outcome: Outcome) -> None:
    plan, faults = outcome.plan, outcome.faults
    groups = {"add": plan.added, "change": plan.changed, "withdraw": plan.withdrawn}
    lines = [f"{verb:8}  {topic}" for verb, topics in groups.items() for topic in topics]
    if plan.frame:
        lines.append("change    the frame")
    if lines or plan.files or plan.redirects:
        lines.append(f"in all    {count(plan.files, 'file')}, {count(plan.redirects, 'rule')}")
    lines += [f"failed    {seen.address}: {seen.fault}" for seen in faults[:_SHOWN]]
    if len(faults) > _SHOWN:
        lines.append(f"failed    {len(faults) - _SHOWN:,} more, which `--json` lists")
    live = f"Release {short(outcome.release)}" if outcome.release else "No release"
    where = f"at {outcome.url}" if outcome.url else "on this machine; see it with `estate serve`"
    lines.append(
        {
            "published": f"{live} is live, and was checked {where}.",
            "unchanged": f"There is nothing more to release. {live} stays live.",
            "planned": "This was a dry run, and nothing was changed.",
            "reverted": f"The live check failed, so the host was switched back. {live} is live.",
        }[outcome.state]
    )
    if outcome.backup_fault:
        lines.append(outcome.backup_fault)
    lines.append(
        f"{len(plan.added):,} added, {len(plan.changed):,} changed, "
        f"{len(plan.withdrawn):,} withdrawn, {plan.unchanged:,} unchanged, {len(faults):,} failed"
    )
    out.say("\n".join(lines))
    out.finish(outcome, ok=outcome.ok)


def show_drift(out: Console, drift: Drift) -> list[dict[str, str]]:
    """Returns the same as JSON."""
    rows = [(seen.address, *seen.fault.split(": ", 1)) for seen in drift.faults]
    for address, kind, detail in rows:
        out.say(f"{kind:8}  {address}: {detail}")
    return [dict(zip(("address", "fault", "detail"), row, strict=True)) for row in rows]
