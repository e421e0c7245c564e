import click

from estate.cli.console import Console
from estate.cli.reporting import Output, reporting
lazy from estate.pipeline.comparing import SERVED, compare
lazy from estate.pipeline.comparison_report import comparison_report


@click.command("compare")
@click.argument("topic")
@click.argument("names", metavar="CONFIGURATION...", nargs=-1, required=True)
@click.option("--outlines", is_flag=True, help="Stop at the outlines, and compare those.")
@reporting
def command(
    out: Console, output: Output, topic: str, names: tuple[str, ...], outlines: bool
) -> None:
    """Write one topic in several ways, side by side. No result can be published.

    A CONFIGURATION is a model's name in the settings, `settings`, `extractive`, `served`, or a
    YAML file with the keys of `stages`. One alone is compared with the served page. For a page
    with the texts in columns, give --out FILE.html.
    """
    names = names if len(names) > 1 else (*names, SERVED)
    comparison = compare(out.estate(), topic, names, outlines=outlines)
    value = {"topic": comparison.topic.id, "sides": comparison.sides}
    output.finish(comparison_report(comparison), value=value)
