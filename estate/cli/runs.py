"""How `run` and `revise` end."""

from estate.cli.articles import show_run
from estate.cli.console import Console, count
from estate.domain.spending import dollars
from estate.pipeline.estimates import Estimate
from estate.pipeline.running import Outcome


def finish_run(out: Console, outcome: Outcome) -> None:
    if outcome.unfunded:
        out.say(f"The budget is spent, with {count(len(outcome.unfunded), 'topic')} not started")
    show_run(out, outcome)
    if outcome.queued:
        out.say("Next: `estate review`, or `estate sign TOPIC --key KEY` in a terminal")
    result = {"queued": outcome.queued, "held": list(outcome.held), "unchanged": outcome.unchanged}
    out.finish(result, ok=not outcome.held)


def finish_estimate(out: Console, estimate: Estimate) -> None:
    lines = [f"check   {topic}" for topic in estimate.check]
    lines += [f"draft   {topic}" for topic in estimate.draft]
    if estimate.calls:
        lines.append(
            f"First attempts: {count(estimate.calls, 'call')}, up to "
            f"{dollars(estimate.first_attempts)} if every briefing and reply is at its longest"
        )
    lines.append(f"Worst case, retries included: {dollars(estimate.worst_case)}")
    lines.append(
        f"{len(estimate.draft):,} to draft, {len(estimate.check):,} to check, "
        f"{len(estimate.waiting):,} waiting for room in the queue (dry run: nothing was drafted)"
    )
    out.say("\n".join(lines))
    out.finish(estimate)
