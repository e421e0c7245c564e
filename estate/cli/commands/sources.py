"""`estate sources`."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.domain.errors import InputError, suggest
lazy from estate.pipeline.recheck import recheck as recheck_sources
lazy from estate.pipeline.snapshots import supply_copy, take_snapshots
lazy from estate.sources import SourceError, read_file
lazy from estate.sources.names import is_url
lazy from estate.sources.remote import read_url


@click.group()
def command() -> None:
    """Read, list and recheck the sources that articles cite."""


@command.command()
@click.argument("source", metavar="URL_OR_FILE")
@console
def read(console: Console, source: str) -> None:
    """Show what the writer would be given. Needs no estate."""
    try:
        snapshot = read_url(source) if is_url(source) else read_file(Path(source))
    except SourceError as error:
        console.say(f"{source}: {error}")
        failure = {"state": error.state, "title": "", "text": "", "reason": error.reason}
        console.finish(failure | {"pages": []}, ok=False)
        return
    if not console.json:
        console.say(f"Title: {snapshot.title}\n")
        shown = None
        for block in snapshot.blocks:
            if (page := snapshot.page(block.start)) != shown:
                console.say(f"[page {page}]\n")
                shown = page
            console.say(f"{snapshot.text[block.start : block.end]}\n")
    pages = f" on {count(len(snapshot.pages), 'page')}" if snapshot.pages else ""
    console.say(f"ok: {count(len(snapshot.text.split()), 'word')}{pages}")
    value = {"state": "ok", "title": snapshot.title, "text": snapshot.text, "reason": ""}
    console.finish(value | {"pages": snapshot.pages})


@command.command("list")
@click.argument("clusters", metavar="[CLUSTER]...", nargs=-1)
@console
def list_(console: Console, clusters: tuple[str, ...]) -> None:
    """Show each cluster's sources and their states, reading any that are new."""
    estate = console.estate()
    known = estate.map.clusters
    if unknown := [name for name in clusters if name not in known]:
        raise InputError(*(f'cluster "{n}" is not in the map{suggest(n, known)}' for n in unknown))
    rows, states = [], {}
    for cluster, listed in take_snapshots(estate, clusters or known).items():
        console.say(cluster if listed else f"{cluster}: no sources")
        for item in listed:
            source, fetched = item.source, item.fetched
            notes = {
                "own notes": source.own,
                fetched.reason: fetched.reason,
                "saved copy": fetched.saved_copy,
                "its last good snapshot is in use": fetched.reason and fetched.snapshot,
            }
            said = "; ".join(note for note, applies in notes.items() if applies)
            console.say(f"  {fetched.state:<12}{source.name}{said and f' ({said})'}")
            states[source.name] = fetched.state
            fields = ("source", "state", "reason", "snapshot", "saved_copy")
            rows.append(
                {"cluster": cluster, "own": source.own} | {f: getattr(fetched, f) for f in fields}
            )
    totals = "".join(f", {n:,} {state}" for state, n in Counter(states.values()).most_common())
    console.say(f"{count(len(states), 'source')}{totals}")
    console.finish(rows, ok=all(row["snapshot"] for row in rows))


@command.command()
@click.argument("url")
@click.argument("file", type=click.Path(dir_okay=False, exists=True, path_type=Path))
@console
def supply(console: Console, url: str, file: Path) -> None:
    """Use FILE, a copy that you saved, for a URL that cannot be fetched."""
    snapshot = supply_copy(console.estate(), url, file)
    words = count(len(snapshot.text.split()), "word")
    console.say(f'Recorded "{snapshot.title}" ({words}) as a saved copy. Next: `estate run`.')
    console.finish({"source": url, "state": "ok", "title": snapshot.title, "saved_copy": True})


@command.command()
@console
def recheck(console: Console) -> None:
    """Read every source again, and report served claims whose passage changed."""
    report = recheck_sources(console.estate())
    for _, group in groupby(report.drifted, attrgetter("address", "source", "old")):
        for drift in group:
            console.say(f'{drift.address}: "{drift.claim}"')
        console.say(f"  {drift.outcome}: {drift.source}{drift.reason and f' ({drift.reason})'}")
        for label, text in (("was", drift.old), ("now", drift.new)):
            if text:
                console.say(f"  {label}: {' '.join(text.split())}")
    outcomes = Counter(drift.outcome for drift in report.drifted)
    console.say(
        f"{count(report.sources, 'source')}, {count(report.passages, 'cited passage')}: "
        f"{outcomes['changed']:,} changed, {outcomes['vanished']:,} vanished, "
        f"{outcomes['unread']:,} unread"
    )
    console.finish(report, ok=not report.drifted)
