from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.domain.errors import EstateError, InputError
lazy from estate.domain.signatures import Key
lazy from estate.domain.values import short
lazy from estate.files.text import read_utf8
lazy from estate.pipeline import keys
lazy from estate.signatures import ssh

_private_key = click.Path(exists=True, dir_okay=False, path_type=Path)
_signed_by = click.option(
    "--signed-by", type=_private_key, required=True, metavar="KEY", help="An enrolled private key."
)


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
    estate = out.estate()
    typed = key.lstrip().startswith(("ssh-", "ecdsa-", "sk-", "-----")) and " " in key
    new = Key(name.strip(), "ssh", ssh.public_key(key if typed else read_utf8(Path(key), key)))
    keys.enrol(estate, new, keys.ssh_signer(estate, signed_by) if signed_by else None)
    out.say(f"Enrolled key {short(new.id)} of {new.editor}")
    out.finish({"editor": new.editor, "key": short(new.id)})


@command.command()
@click.argument("key_id", metavar="ID")
@_signed_by
@console
def approve(out: Console, key_id: str, signed_by: Path) -> None:
    """Enrol a key that was asked for in `estate review`, on a `y`."""
    estate = out.estate()
    key, signer = (
        _find(key_id, keys.requested_keys(estate), "waiting"),
        keys.ssh_signer(estate, signed_by),
    )
    if not out.confirm(f"Let key {key_id} ({key.scheme}) sign as {key.editor}?"):
        raise EstateError("Nothing was signed.")
    keys.enrol(estate, key, signer)
    out.say(f"Enrolled key {key_id} of {key.editor}")
    out.finish({"editor": key.editor, "key": key_id})


@command.command("list")
@console
def list_(out: Console) -> None:
    """Show the keys that may sign."""
    active, waiting = keys.active_keys(estate := out.estate()), keys.requested_keys(estate)
    for key in active:
        out.say(f"{short(key.id)}  {key.scheme:7}  {key.editor}")
    for key in waiting:
        out.say(f"{short(key.id)}  {key.scheme:7}  {key.editor} (waits for `editor approve`)")
    out.say(count(len(active), "key"))
    out.finish([{"editor": k.editor, "key": short(k.id), "scheme": k.scheme} for k in active])


@command.command()
@click.argument("key_id", metavar="ID")
@_signed_by
@console
def retire(out: Console, key_id: str, signed_by: Path) -> None:
    """Stop a key from signing. What it has signed stands."""
    estate = out.estate()
    key = _find(key_id, keys.active_keys(estate), "enrolled")
    keys.retire(estate, key, keys.ssh_signer(estate, signed_by))
    out.say(f"Retired key {key_id} of {key.editor}")
    out.finish({"editor": key.editor, "key": key_id})


def _find(key_id: str, among: list[Key], standing: str) -> Key:
    for key in among:
        if short(key.id) == key_id:
            return key
    raise InputError(f'no {standing} key has the id "{key_id}"; see `estate editor list`')
