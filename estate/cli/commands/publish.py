import click

from estate.cli.console import Console, console
lazy from estate.cli.releases import finish_release
lazy from estate.domain.values import short
lazy from estate.pipeline.publishing import publish
lazy from estate.pipeline.signing import frame_has_changed
lazy from estate.pipeline.takeover import request_takeover


@click.command("publish")
@click.option("--dry-run", is_flag=True, help="Build and show the plan, and change nothing.")
@click.option("--again", is_flag=True, help="Upload and check everything, even if nothing is new.")
@click.option("--take-over", is_flag=True, help="Ask for a grant to replace another ledger's site.")
@console
def command(out: Console, dry_run: bool, again: bool, take_over: bool) -> None:
    """Release what is signed, check it live, and record it."""
    if take_over and dry_run:
        raise click.UsageError("leave out --dry-run: --take-over only lists and asks for a grant")
    if take_over:
        _ask_to_take_over(out)
    estate = out.estate()
    outcome = publish(estate, dry_run=dry_run, again=again)
    if frame_has_changed(estate):
        out.say(
            "The theme, the site's settings or the map changed since the frame was signed. Hubs, "
            "menus and canonical links follow after `estate sign --frame --key KEY`."
        )
    finish_release(out, outcome)


def _ask_to_take_over(out: Console) -> None:
    """Ends the command, unless the site is this ledger's or the grant is signed already."""
    if request := request_takeover(out.estate()):
        for address in request.lost:
            out.say(f"lose  {address}")
        out.say(
            f"Live addresses that would stop answering: {len(request.lost):,}. To go ahead, run "
            f"`estate sign --plan {short(request.grant)} --key KEY`, then `estate publish`."
        )
        out.finish({"plan": request.grant, "lost": request.lost}, ok=False)
