import click

from estate.cli.console import Console, console


@click.group("report")
def command() -> None:
    """Reports on the site."""


@command.command("drift")
@console
def drift(out: Console) -> None:
    """Pages changed, missing or added behind the ledger's back."""
    from collections import Counter

    from estate.pipeline.drift import find_drift

    found = find_drift(out.estate())
    rows = [(seen.address, *seen.fault.split(": ", 1)) for seen in found.faults]
    for address, kind, detail in rows:
        out.say(f"{kind:8}  {address}: {detail}")
    if rows:
        out.say("`estate publish` serves the signed site again.")
    kinds = Counter(kind for _, kind, _ in rows)
    counts = [f"{number:,} {kind}" for kind, number in sorted(kinds.items())] or ["0 drifted"]
    out.say(", ".join([f"{found.checked:,} checked", *counts]))
    drifted = [dict(zip(("address", "fault", "detail"), row, strict=True)) for row in rows]
    out.finish({"release": found.release, "checked": found.checked, "drift": drifted}, ok=not rows)
