import shlex
import sys
from pathlib import Path

import click

from estate.cli.console import Console, console
lazy from estate.cli.articles import show_run
lazy from estate.pipeline.building import build_preview
lazy from estate.pipeline.creating import create
lazy from estate.pipeline.estate import Estate
lazy from estate.pipeline.running import run


@click.command("demo")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@console
def command(out: Console, folder: Path) -> None:
    """Make the example estate, run it and build a preview.

    The same as `init`, `run` and `build --preview`. Run again, it carries on where it stopped.
    """
    estate = Estate(folder)
    if not estate.exists:
        create(folder, empty=False)
    outcome = run(estate)
    show_run(out, outcome)
    preview = estate.root / "build" / "preview"
    build_preview(estate, preview)
    here = f"{shlex.quote(sys.argv[0])} %s --root {shlex.quote(str(folder))}"
    out.say(f"The preview is in {preview}\n\nNext:")
    out.say(f"  {here % 'serve --preview'}   # read it in a browser")
    out.say(f"  {here % 'review'}            # review, sign and publish")
    out.finish({"root": str(estate.root), "preview": str(preview)}, ok=not outcome.held)
