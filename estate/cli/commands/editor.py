from pathlib import Path

import click

from estate.cli.console import Console, console, count

_private_key = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("editor")
def command() -> None:
    """Enrol, list and retire editors' keys."""


@command.command()
@click.argument("name")
@click.option("--key", required=True, metavar="PUBLIC_KEY", help="A .pub file, or its text.")
@click.option(
    "--signed-by",
    type=_private_key,
    metavar="KEY",
    help="An enrolled editor's private key. Every key after the first needs one.",
)
@console
def add(out: Console, name: str, key: str, signed_by: Path | None) -> None:
    """Enrol an editor's SSH key. Readers see NAME on the pages that it signs."""
    from estate.domain.signatures import Key
    from estate.domain.values import short
    from estate.files.text import read_utf8
    from estate.pipeline import keys
    from estate.signatures import ssh

    estate = out.estate()
    typed = key.lstrip().startswith(("ssh-", "ecdsa-", "sk-", "-----")) and " " in key
    new = Key(name.strip(), "ssh", ssh.public_key(key if typed else read_utf8(Path(key), key)))
    keys.enrol(estate, new, keys.ssh_signer(estate, signed_by) if signed_by else None)
    out.say(f"Enrolled key {short(new.id)} of {new.editor}")
    out.finish({"editor": new.editor, "key": short(new.id)})


@command.command("list")
@console
def list_(out: Console) -> None:
    """Show the keys that may sign."""
    from estate.domain.values import short
    from estate.pipeline import keys

    active = keys.active_keys(out.estate())
    for key in active:
        out.say(f"{short(key.id)}  {key.scheme:7}  {key.editor}")
    out.say(count(len(active), "key"))
    out.finish([{"editor": k.editor, "key": short(k.id), "scheme": k.scheme} for k in active])


@command.command()
@click.argument("key_id", metavar="ID")
@click.option(
    "--signed-by", type=_private_key, required=True, metavar="KEY", help="An enrolled private key."
)
@console
def retire(out: Console, key_id: str, signed_by: Path) -> None:
    """Stop a key from signing. What it has signed stands."""
    from estate.domain.errors import InputError
    from estate.domain.values import short
    from estate.pipeline import keys

    estate = out.estate()
    active = {short(key.id): key for key in keys.active_keys(estate)}
    if key_id not in active:
        raise InputError(f'no key in use has the id "{key_id}"; see `estate editor list`')
    keys.retire(estate, active[key_id], keys.ssh_signer(estate, signed_by))
    out.say(f"Retired key {key_id} of {active[key_id].editor}")
    out.finish({"editor": active[key_id].editor, "key": key_id})
