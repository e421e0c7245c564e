import click

from estate.cli.console import Console, console


@click.command("run")
@click.argument("topics", metavar="[TOPIC]...", nargs=-1)
@console
def command(out: Console, topics: tuple[str, ...]) -> None:
    """Draft and check articles, for the review queue.

    Takes edited working copies, then unwritten topics by demand until the queue is full.
    """
    from estate.cli.articles import show_run
    from estate.pipeline.running import run

    outcome = run(out.estate(), topics)
    show_run(out, outcome)
    if outcome.queued:
        out.say("Next: `estate review`, or `estate sign TOPIC --key KEY` in a terminal")
    result = {"queued": outcome.queued, "held": list(outcome.held), "unchanged": outcome.unchanged}
    out.finish(result, ok=not outcome.held)
