from contextlib import suppress
lazy import signal

import click

from estate.cli.console import Console, console
lazy from estate.pipeline.hosting import site_folder
lazy from estate.publish.server import serving


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--bind", default="127.0.0.1", metavar="ADDRESS", help="By default, this machine.")
@click.option("--preview", is_flag=True, help="Serve what `estate build --preview` made.")
@console
def command(out: Console, port: int, bind: str, preview: bool) -> None:
    """Serve the published site, until interrupted."""
    with serving(site_folder(out.estate(), preview=preview), port, bind) as url:
        out.say(f"Serving {url}/ (Ctrl-C stops it)")
        if out.json:
            click.echo(f'{{"url":"{url}/"}}')
        with suppress(KeyboardInterrupt):
            signal.pause()
