import click

from estate.cli.console import Console
from estate.cli.reporting import Output, reporting
lazy from estate.pipeline.briefings import brief_report, briefs


@click.command("brief")
@click.argument("name", metavar="TOPIC_OR_CLUSTER")
@reporting
def command(out: Console, output: Output, name: str) -> None:
    """Show the numbered passages that research finds. No remote model is called."""
    output.finish(brief_report(name, briefs(out.estate(), name)))
