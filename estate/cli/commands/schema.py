import json

import click

from estate.cli.console import Console, console
lazy from estate.domain.errors import InputError
lazy from estate.pipeline.schemas import SCHEMAS


@click.command("schema")
@click.argument("name")
@console
def command(out: Console, name: str) -> None:
    """Print a file's JSON Schema, for completion in a text editor.

    NAME is settings, style, map, cluster or sources.
    """
    if name not in SCHEMAS:
        raise InputError(f'there is no schema "{name}"; choose from {", ".join(SCHEMAS)}')
    click.echo(json.dumps(SCHEMAS[name][1].model_json_schema(), indent=2))
