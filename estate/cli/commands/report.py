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

    from estate.cli.releases import show_drift
    from estate.pipeline.drift import find_drift

    found = find_drift(out.estate())
    rows = show_drift(out, found)
    if rows:
        out.say("`estate publish` serves the signed site again.")
    kinds = Counter(row["fault"] for row in rows)
    counts = [f"{number:,} {kind}" for kind, number in sorted(kinds.items())] or ["0 drifted"]
    out.say(", ".join([f"{found.checked:,} checked", *counts]))
    out.finish({"release": found.release, "checked": found.checked, "drift": rows}, ok=not rows)
