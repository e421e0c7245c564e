"""`estate verify`."""

from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.verify import check
lazy from estate.verify.claims_file import read_claims


@click.command("verify")
@click.option(
    "--claims",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="JSON Lines of {id, claim, source_text}.",
)
@console
def command(out: Console, claims: Path) -> None:
    """Check claims against their sources. No estate is needed."""
    entries = read_claims(claims)
    verdicts = check([entry.question for entry in entries])
    answers = [entry.answer(verdict) for entry, verdict in zip(entries, verdicts, strict=True)]
    failed = 0
    for entry, answer in zip(entries, answers, strict=True):
        if not answer.supported:
            failed += 1
            out.say(f'{entry.id}: "{entry.claim}"\n  {answer.reason}')
    out.say(f"{count(len(entries), 'claim')}: {len(entries) - failed:,} supported, {failed:,} not.")
    out.finish(answers, ok=not failed)
