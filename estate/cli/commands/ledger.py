from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.cli.releases import show_drift
lazy from estate.domain.errors import EstateError
lazy from estate.domain.plans import Grant
lazy from estate.domain.signatures import Signature
lazy from estate.domain.values import digest, short
lazy from estate.pipeline import auditing, backups, keys
lazy from estate.pipeline.drift import drift_if_behind
lazy from estate.pipeline.estate import Estate
lazy from estate.pipeline.takeover import lost_since_release

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("ledger")
def command() -> None:
    """Verify, back up, restore and query the ledger."""


@command.command()
@console
def verify(out: Console) -> None:
    """Check the hash chain, every row and every signature, offline."""
    estate = out.estate()
    with estate.ledger.transaction() as tx:
        found = auditing.examine(tx)
        faults = [
            *found.faults,
            *backups.lost_since_backup(estate, tx),
            *lost_since_release(estate, tx),
        ]
    for fault in faults:
        out.say(fault)
    out.say(
        f"Entries: {found.entries:,}, ending in {short(found.head)}. "
        f"{count(found.signatures, 'signature')}, {count(len(faults), 'fault')}"
    )
    out.finish(found._asdict() | {"faults": faults}, ok=not faults)


@command.command()
@console
def backup(out: Console) -> None:
    """Make a checked copy of the ledger. Every publish does this too."""
    made = backups.back_up(out.estate(), again=True)
    out.say(f"Backed up to entry {made.entries:,} in {made.path}")
    out.finish({"backup": str(made.path), "entries": made.entries})


@command.command()
@click.argument("file", required=False, type=_file)
@click.option("--key", type=_file, metavar="KEY", help="Signs the grant to replace a ledger.")
@console
def restore(out: Console, file: Path | None, key: Path | None) -> None:
    """Bring the ledger back from FILE, or from the latest backup."""

    def consent(candidate: Estate, grant: Grant) -> Signature:
        assert key is not None
        signer = keys.ssh_signer(candidate, key)
        out.say("\n".join([grant.title, *grant.describe()]))
        if not out.confirm("Sign this grant?"):
            raise EstateError("Nothing was changed.")
        return keys.ask(candidate, signer, "plan", digest(grant))

    used = backups.restore(out.estate(), file, consent if key else None)
    out.say(f"Restored the ledger from {used}")
    out.finish({"backup": str(used), "since_backup": _published_since(out)})


def _published_since(out: Console) -> list[dict[str, str]] | None:
    """What the live site has that the restored ledger lacks. None if that cannot be seen."""
    try:
        drift = drift_if_behind(out.estate())
    except EstateError as error:
        out.say(f"The live site was not compared with it: {error}\nThen run `estate report drift`.")
        return None
    if drift is None:
        return []
    out.say("The live site was published after this backup was made, and differs from it:")
    rows = show_drift(out, drift)
    out.say("Restore a newer backup, or sign those again and run `estate publish --take-over`.")
    return rows


@command.command()
@click.argument("query")
@console
def sql(out: Console, query: str) -> None:
    """Run a read-only query. `SHOW TABLES` lists the views."""
    names, rows = auditing.query(out.estate(), query)
    if not out.json:
        out.table(names, rows)
    out.say(count(len(rows), "row"))
    out.finish([dict(zip(names, row, strict=True)) for row in rows])
