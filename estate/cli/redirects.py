"""How batches of moves are shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from estate.cli.console import Console, count
from estate.domain.values import short
lazy from estate.pipeline.batches import OpenBatch, Schedule
lazy from estate.pipeline.moving import Progress

_ENDINGS = {
    "clean": "is clean",
    "undone": "was undone, and its pages are at their old addresses",
    "open": "is not clean, and is still under way",
}


def tally(names: Iterable[str]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in Counter(names).most_common())


def finish_schedule(out: Console, schedule: Schedule, *, dry_run: bool) -> None:
    lines = []
    for each in schedule.batches:
        lines.append(f"{'Grant' if each.batch.expires else 'Batch'} {short(each.id)}, {each.state}")
        for move in each.batch.moves:
            seen = schedule.traffic.get(move.topic)
            stake = (
                f"  ({seen.clicks:,} clicks, {seen.searches:,} searches a month)" if seen else ""
            )
            lines.append(f"  {move}{stake}")
    lines += [f"stays  {address}, although a page above it goes" for address in schedule.staying]
    lines += [f"waits  {reason}" for reason in schedule.waiting]
    lines += ["This was a dry run."] if dry_run else _advice(schedule.batches)
    moves = sum(len(each.batch.moves) for each in schedule.batches)
    lines.append(
        f"{count(moves, 'move')}, {len(schedule.batches):,} to sign or apply, "
        f"{len(schedule.waiting):,} waiting"
    )
    out.say("\n".join(lines))
    batches = [{"id": b.id, "state": b.state, "moves": b.batch.moves} for b in schedule.batches]
    out.finish({"batches": batches, "waiting": schedule.waiting, "staying": schedule.staying})


def finish_progress(out: Console, progress: Progress, *, wanted: str) -> None:
    applied, remaining = progress
    lines = []
    for each in applied:
        lines += [f"failed  {fault}" for fault in each.faults]
        lines.append(f"Batch {short(each.batch)} {_ENDINGS[each.state]}.")
    moved = sum(each.moves for each in applied if each.state == "clean")
    failed = sum(each.state != wanted for each in applied)
    lines += _advice(remaining)
    lines.append(f"{moved:,} moved; batches: {failed:,} failed, {len(remaining):,} still open")
    out.say("\n".join(lines))
    held = bool(remaining) and not applied
    value = {"applied": applied, "remaining": [each.id for each in remaining]}
    out.finish(value, ok=not (failed or held))


def _advice(batches: Sequence[OpenBatch]) -> list[str]:
    if not batches:
        return []
    first = batches[0]
    if first.stage or first.failed:
        return ["Put the fault right, then run `estate redirects apply`. The others wait for it."]
    if first.batch.lapsed(datetime.now(UTC)):
        return [f"The grant {short(first.id)} has lapsed. Next: `estate redirects plan`"]
    if first.signed:
        return ["Next: `estate redirects apply`"]
    return [f"Next: `estate sign --plan {short(first.id)} --key KEY`, or sign in `estate review`"]
