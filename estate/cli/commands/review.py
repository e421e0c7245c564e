from contextlib import suppress
lazy import json
lazy import signal

import click

from estate.cli.console import Console, console
lazy from estate.review.server import reviewing


@click.command("review")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="0 takes any free one.")
@click.option("--url", default="", metavar="URL", help="Where an HTTPS proxy serves the queue.")
@click.option("--bind", default="127.0.0.1", metavar="ADDRESS", help="For a proxy elsewhere.")
@console
def command(out: Console, port: int, url: str, bind: str) -> None:
    """Review, sign and publish in a browser, until interrupted."""
    with reviewing(out.estate(), port, bind, url) as desk:
        link = desk.link(desk.first_invitation)
        out.say(f"The review queue is at {desk.origin}/ (Ctrl-C stops it)")
        out.say(f"To start, or to add a passkey, open this link. Keep it to yourself.\n  {link}")
        if out.json:
            click.echo(json.dumps({"url": f"{desk.origin}/", "link": link}))
        with suppress(KeyboardInterrupt):
            signal.pause()
