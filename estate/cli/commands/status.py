from datetime import UTC, datetime, time

import click

from estate.cli.console import Console, console
lazy from estate.cli.articles import show_held
lazy from estate.domain.values import short
lazy from estate.pipeline.status import status


class _Moment(click.DateTime):
    """In UTC. A day without a time stands for its end."""

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> datetime:
        at: datetime = super().convert(value, param, ctx)
        return datetime.combine(at, at.time() if ":" in value else time.max, UTC)


@click.command("status")
@click.option(
    "--at",
    type=_Moment(["%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"]),
    metavar="DATE",
    help="As things stood then, in UTC. A day such as 2027-03-09 means its end.",
)
@console
def command(out: Console, at: datetime | None) -> None:
    """Show what is served, queued and held."""
    found = status(out.estate(), at)
    width = max((len(seen.address) for seen in found.served), default=0)
    if not out.json:
        lines = [
            f"served  {s.address:{width}}  {s.topic} {short(s.revision or '')}"
            + (" (local)" if s.local else "")
            + (" (adopted, unverified)" if s.topic in found.adopted else "")
            for s in found.served
        ]
        lines += [f"signed  {topic}" for topic in found.signed]
        lines += [f"queued  {topic}" for topic in found.queued]
        if lines:
            out.say("\n".join(lines))
        show_held(out, found.held)
    out.say(
        f"{len(found.served):,} served, {len(found.signed):,} signed and not yet served, "
        f"{len(found.queued):,} queued, {len(found.held):,} held"
    )
    served = [
        {"topic": s.topic, "address": s.address, "revision": s.revision} for s in found.served
    ]
    out.finish({"served": served, "queued": found.queued, "held": list(found.held)})
