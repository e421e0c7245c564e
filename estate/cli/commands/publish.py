import click

from estate.cli.console import Console, console


@click.command("publish")
@click.option("--dry-run", is_flag=True, help="Build and show the plan, and change nothing.")
@click.option("--again", is_flag=True, help="Upload and check everything, even if nothing is new.")
@console
def command(out: Console, dry_run: bool, again: bool) -> None:
    """Release what is signed, check it live, and record it."""
    from estate.cli.releases import finish_release
    from estate.pipeline.publishing import publish

    finish_release(out, publish(out.estate(), dry_run=dry_run, again=again))
