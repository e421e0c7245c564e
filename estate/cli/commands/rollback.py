import click

from estate.cli.console import Console, console
lazy from estate.cli.releases import finish_release
lazy from estate.pipeline.rollback import rollback


@click.command("rollback")
@click.argument("topics", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Build and show the plan, and change nothing.")
@console
def command(out: Console, topics: tuple[str, ...], dry_run: bool) -> None:
    """Take back the last release, or only these topics' revisions.

    Older content is served at the current addresses. What is taken back stays out of every
    release until it is signed again.
    """
    finish_release(out, rollback(out.estate(), sorted(set(topics)), dry_run=dry_run))
