import click

from estate.cli.console import Console, console
lazy from estate.cli.runs import finish_run
lazy from estate.pipeline.revising import revise


@click.command("revise")
@click.argument("topic")
@click.option(
    "--section", default="", metavar="ID", help="The anchor of the one section to change."
)
@click.option("--note", required=True, metavar="TEXT", help="What to change.")
@console
def command(out: Console, topic: str, section: str, note: str) -> None:
    """Have the writer change an article, or one section, for the review queue."""
    estate = out.estate()
    outcome = revise(estate, topic, note, section)
    if not estate.settings.stages.draft:
        out.say(
            "The extractive writer cannot read a note, so it wrote from the sources as they now "
            "are. Edit them or the working copy, or give `stages.draft` a model."
        )
    finish_run(out, outcome)
