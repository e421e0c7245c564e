import shlex
from pathlib import Path

import click

from estate.cli.console import Console, console
lazy from estate.pipeline.creating import create


@click.command("init")
@click.argument("folder", metavar="DIR", required=False, type=click.Path(path_type=Path))
@click.option("--empty", is_flag=True, help="Leave out the example's map and sources.")
@console
def command(out: Console, folder: Path | None, empty: bool) -> None:
    """Make a new estate and its ledger.

    In a checkout of an estate, this adds the ledger and touches nothing else.
    """
    if (folder := folder or out.root) is None:
        raise click.UsageError("say where: `estate init DIR`, or `estate init .` for here")
    estate, new = create(folder, empty=empty)
    out.say(f"Made {'an estate' if new else 'a ledger'} in {estate.root}")
    step = "estate map import FILE" if new and empty else "estate run"
    out.say(f"Next: cd {shlex.quote(str(folder))} && {step}")
    if new and empty:
        out.say("Or adopt a site that exists: estate import markdown|wordpress SOURCE")
    out.finish({"root": str(estate.root)})
