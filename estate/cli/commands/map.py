"""`estate map`: check the map, and add to it."""

from pathlib import Path
from typing import Any

import click

from estate.cli.console import Console, console, count
lazy from estate.topical_map.add import classify, plan_addition
lazy from estate.topical_map.workbook import plan_import

dry_run = click.option("--dry-run", is_flag=True, help="Say what would change; write nothing.")


@click.group()
def command() -> None:
    """Check the topical map, and add topics to it."""


@command.command()
@console
def check(console: Console) -> None:
    """Validate the map, reporting every fault by file and line."""
    topical_map = console.estate().map
    topics = topical_map.topics.values()
    counts = {
        "cluster": len(topical_map.clusters),
        "topic": len(topics),
        "section": sum(len(topic.sections) for topic in topics),
    }
    console.say(f"The map is valid: {', '.join(count(n, noun) for noun, n in counts.items())}.")
    console.finish({f"{noun}s": number for noun, number in counts.items()})


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--cluster", default="", metavar="NAME", help="The cluster of rows that name none.")
@dry_run
@console
def import_(console: Console, file: Path, cluster: str, dry_run: bool) -> None:
    """Add and update topics from a workbook or CSV.

    FILE has a row for each topic, under columns such as id, cluster, title, address and queries,
    with ";" between queries. Nothing is removed from the map, and nothing is written unless the
    result is valid.
    """
    edit, unread = plan_import(console.estate().map_folder, file, cluster)
    if not dry_run:
        edit.apply()
    for note in unread:
        console.say(f"Not read: {note}")
    for name in edit.updated:
        console.say(f"Updated: {name}")
    _ask_for_sources(console, edit.new_clusters)
    console.say(
        f"{count(len(edit.added), 'topic')} added, {len(edit.updated):,} updated, "
        f"{len(edit.unchanged):,} unchanged{' (dry run: nothing was written)' * dry_run}."
    )
    console.finish({"added": edit.added, "updated": edit.updated, "unchanged": edit.unchanged})


@command.command()
@click.argument("title")
@click.option("--parent", default="", metavar="TOPIC", help="The broader topic.")
@click.option("--cluster", default="", metavar="ID", help="By default, the parent's.")
@click.option("--new-cluster", default="", metavar="NAME", help="Start a cluster for the topic.")
@click.option("--ring", type=click.Choice(["core", "outer"]), default="core", show_default=True)
@click.option("--id", default="", metavar="ID", help="By default, made from the title.")
@click.option("--address", default="", metavar="PATH", help="By default, the id below the hub.")
@click.option("--intent", default="", help="What a reader comes to the page to learn.")
@click.option("--query", "queries", multiple=True, help="A seed query. May be repeated.")
@click.option(
    "--section",
    "sections",
    multiple=True,
    help='"Heading", or "Heading {#anchor} Intent". May be repeated.',
)
@dry_run
@console
def add(console: Console, dry_run: bool, **choices: Any) -> None:
    """Classify one topic and decide its address."""
    estate = console.estate()
    cluster, topic = classify(estate.map, **choices)
    edit = plan_addition(estate.map_folder, cluster, topic)
    if not dry_run:
        edit.apply()
    file = next(iter(edit.after)).relative_to(estate.root).as_posix()
    _ask_for_sources(console, edit.new_clusters)
    verb = "Would add" if dry_run else "Added"
    console.say(f'{verb} 1 topic to {file}: "{topic.id}", at {topic.address}')
    console.finish(
        {"topic": topic.id, "cluster": cluster.id, "address": topic.address, "file": file}
    )


def _ask_for_sources(console: Console, clusters: list[str]) -> None:
    for name in clusters:
        console.say(f'New cluster "{name}": list what it may cite in sources/sources.yaml.')
