"""`estate build`."""

import gc
from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.pipeline.building import build_preview, build_signed


@click.command("build")
@click.option("--preview", is_flag=True, help="Include unsigned work. It can never be published.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to build. By default build/site, or build/preview.",
)
@console
def command(console: Console, preview: bool, out: Path | None) -> None:
    """Build the static site from what is signed."""
    # A build's objects last until it ends, so looking for garbage often is a tenth of its time.
    gc.set_threshold(100_000)
    estate = console.estate()
    out = out or estate.root / "build" / ("preview" if preview else "site")
    tally = (build_preview if preview else build_signed)(estate, out)
    console.say(
        f"Built {'a preview of ' if preview else ''}{count(tally.articles, 'article')} in {out}: "
        f"{count(tally.written, 'file')} written, {tally.unchanged:,} unchanged."
    )
    console.finish({"out": str(out.resolve()), "preview": preview, **tally._asdict()})
