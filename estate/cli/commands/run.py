import click

from estate.cli.console import Console, console
lazy from estate.cli.runs import finish_estimate, finish_run
lazy from estate.pipeline.estimates import estimate
lazy from estate.pipeline.running import run


@click.command("run")
@click.argument("topics", metavar="[TOPIC]...", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Say what would start, and the most it could cost.")
@console
def command(out: Console, topics: tuple[str, ...], dry_run: bool) -> None:
    """Draft and check articles, for the review queue.

    Takes edited working copies, then unwritten topics by demand until the queue is full.
    """
    if dry_run:
        finish_estimate(out, estimate(out.estate(), topics))
    else:
        finish_run(out, run(out.estate(), topics))
