"""`estate gate`."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.domain.spending import dollars
lazy from estate.gate import verdicts
lazy from estate.gate.git import Repository
lazy from estate.gate.github import CheckRuns
lazy from estate.gate.install import install
lazy from estate.gate.local import LocalRecords
lazy from estate.gate.policy import SETTINGS
lazy from estate.gate.review import review as review_change


class _ReviewByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["review", *args])


@click.group("gate", cls=_ReviewByDefault)
def command() -> None:
    """Get an independent verdict on a change: `estate gate BASE..HEAD`.

    Works in any git repository; --root names it.
    """


def _hosted(function: Callable[..., None]) -> Callable[..., None]:
    github = click.option(
        "--github", metavar="OWNER/NAME", help="Keep verdicts on GitHub, not in this clone."
    )
    app = click.option("--app", type=int, metavar="ID", help="The gate's own GitHub App.")
    return github(app(function))


@command.command()
@click.argument("span", metavar="BASE..HEAD")
@_hosted
@console
def review(out: Console, span: str, github: str | None, app: int | None) -> None:
    """Review a change against the rules in BASE. Exits 0 only on a pass."""
    base, dots, head = span.replace("...", "..").partition("..")
    if not (base and dots):
        raise click.UsageError(f'"{span}" should be two commits, like main..HEAD')
    repository = _repository(out)
    verdict = review_change(repository, base, head or "HEAD", _records(repository, github, app))
    out.say("\n".join(verdict.lines()))
    out.finish(verdict, ok=verdict.outcome == "pass")


@command.command()
@click.option("--days", type=click.IntRange(1, 36_500), default=30, help="How far back; 30.")
@_hosted
@console
def report(out: Console, days: int, github: str | None, app: int | None) -> None:
    """Give the share blocked, and the cost per merged change."""
    found = verdicts.report(
        _records(_repository(out), github, app), datetime.now(UTC) - timedelta(days)
    )
    share = "" if found.share_blocked is None else f" ({found.share_blocked:.0%})"
    each = "" if found.cost_per_merged is None else f", {dollars(found.cost_per_merged)} each"
    out.say(f"{count(found.reviewed, 'commit')} reviewed, {found.blocked} blocked{share}")
    out.say(f"{count(found.errors, 'run')} ended in an error")
    out.say(f"{dollars(found.cost)} spent for {count(found.merged, 'merged change')}{each}")
    out.finish(found)


@command.command()
@console
def init(out: Console) -> None:
    """Write the default rules and the GitHub workflows. Existing files are kept."""
    done = install(_repository(out).root)
    for state, names in done.items():
        for name in names:
            out.say(f"{state} {name}")
    out.say(f"Name the authors and reviewers in {SETTINGS}, then commit these to the base branch.")
    out.say(f"{len(done['written'])} written, {len(done['kept'])} kept")
    out.finish(done)


def _repository(out: Console) -> Repository:
    return Repository(out.root or Path.cwd())


def _records(repository: Repository, github: str | None, app: int | None) -> verdicts.Records:
    if github is None and app is None:
        return LocalRecords(repository)
    if github is None or app is None:
        raise click.UsageError("give --github and --app together")
    return CheckRuns(github, app)
