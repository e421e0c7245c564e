"""`estate propose`."""

import click

from estate.cli.console import Console, console, count
lazy from estate.pipeline import proposals


@click.group()
def command() -> None:
    """Have a model propose sources or a cluster, and accept what you want of it."""


@command.command()
@click.argument("cluster")
@console
def sources(out: Console, cluster: str) -> None:
    """Propose URLs that a cluster could cite. None is fetched yet."""
    _finish(out, proposals.propose_sources(out.estate(), cluster), "source")


@command.command()
@click.argument("subject")
@console
def cluster(out: Console, subject: str) -> None:
    """Propose the topics of a new cluster. The map is not changed yet."""
    _finish(out, proposals.propose_cluster(out.estate(), subject), "topic")


@command.command()
@click.argument("name")
@console
def accept(out: Console, name: str) -> None:
    """Add a proposal's topics to the map, or fetch its URLs and list those that can be read."""
    accepted = proposals.accept(out.estate(), name)
    for url, reason in accepted.refused.items():
        out.say(f"refused  {url}: {reason}")
    if accepted.topics:
        out.say(
            "Next: list what they may cite in sources/sources.yaml, or `estate propose sources`"
        )
    out.say(
        f"{count(len(accepted.topics), 'topic')} and {count(len(accepted.sources), 'source')} "
        f"added, {len(accepted.refused):,} refused"
    )
    out.finish(accepted._asdict(), ok=not accepted.refused)


def _finish(out: Console, proposed: proposals.Proposed, noun: str) -> None:
    out.say("\n".join(proposed.lines))
    out.say(
        f"{count(len(proposed.lines), noun)} proposed in {proposed.file}. "
        f"Edit it, then run `estate propose accept {proposed.name}`."
    )
    out.finish({"name": proposed.name, "file": proposed.file, "proposed": proposed.lines})
