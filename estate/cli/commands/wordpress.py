import click

from estate.cli.console import Console, console, count
lazy from estate.pipeline import wordpress_edits


@click.group("wordpress")
def command() -> None:
    """Bring in or give up edits that were made in wp-admin."""


@command.command()
@click.argument("topics", metavar="[TOPIC]...", nargs=-1)
@console
def pull(out: Console, topics: tuple[str, ...]) -> None:
    """Write edits made in wp-admin as working copies: these topics', or all that are new."""
    pulled, refused = done = wordpress_edits.pull(out.estate(), topics)
    for topic, losses in pulled.items():
        out.say("\n         ".join([f"pulled   {topic}", *losses]))
    for topic, why in refused.items():
        out.say(f"refused  {topic}: {why}")
    if pulled:
        out.say("Next: `estate run` checks them. Then sign each, and `estate publish`.")
    if refused:
        out.say("To give an edit up instead: `estate wordpress discard TOPIC`.")
    out.say(f"{len(pulled):,} pulled, {len(refused):,} refused")
    out.finish(done._asdict(), ok=not refused)


@command.command()
@click.argument("topics", metavar="TOPIC...", nargs=-1, required=True)
@console
def discard(out: Console, topics: tuple[str, ...]) -> None:
    """Let the next publish overwrite these topics' edits. The ledger keeps their text."""
    discarded = wordpress_edits.discard(out.estate(), topics)
    out.say(f"{count(len(discarded), 'edit')} given up. `estate publish` writes what is signed.")
    out.finish({"discarded": discarded})
