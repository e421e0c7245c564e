"""Write the reference pages from the code. With --check, fail if one is out of date."""

import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

import click

import estate.ledger
from estate.cli import main
from estate.ledger import Ledger
from estate.pipeline.schemas import SCHEMAS

NOTICE = "<!-- Written by generate.py from the code. -->"


def table(names, rows):
    lines = [names, ["---"] * len(names), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def commands():
    yield "# Commands"
    yield inspect.cleandoc(main.help).split("\n\n")[1]
    yield (
        "Every command takes `--root DIR`, by default the estate around the current directory. "
        "With `--json` it prints one JSON value on standard output, and the rest on standard error."
    )
    yield from subcommands(click.Context(main, info_name="estate"))


def subcommands(parent):
    for name in parent.command.list_commands(parent):
        command = parent.command.get_command(parent, name)
        context = click.Context(command, parent, name)
        if command.hidden:
            continue
        if isinstance(command, click.Group):
            yield from subcommands(context)
            continue
        arguments = command.collect_usage_pieces(context)[1:]
        yield f"## `{' '.join([context.command_path, *arguments])}`"
        yield inspect.cleandoc(command.help).replace("\b\n", "")
        own = [p for p in command.params if isinstance(p, click.Option)]
        records = [p.get_help_record(context) for p in own if p.name not in ("root", "json")]
        if rows := [(f"`{record[0]}`", record[1]) for record in records if record]:
            yield table(["Option", "Meaning"], rows)


def files():
    yield "# Files and settings"
    yield (
        "Files are YAML in UTF-8, and an unknown key is an error. For completion in a text editor, "
        "save `estate schema NAME` to a file, and begin the YAML file with "
        "`# yaml-language-server: $schema=THAT_FILE`."
    )
    for name, (path, model) in SCHEMAS.items():
        schema = model.model_json_schema()
        yield f"## `{path}`"
        yield f"Schema: `{name}`."
        yield table(["Key", "Default", "Meaning"], keys(schema, schema.get("$defs", {}), ""))


def keys(schema, definitions, prefix):
    for name, field in schema["properties"].items():
        choices = [f"`{c}`" for each in field.get("anyOf", [field]) for c in each.get("enum", ())]
        meaning = f"{field.get('description', '')} {', '.join(choices)}"
        default = field.get("default")
        shown = "" if default in (None, "", [], {}) else f"`{json.dumps(default).strip(chr(34))}`"
        required = name in schema.get("required", ())
        inner = list(nested(field, prefix + name))
        if meaning.strip() or not inner:
            shown = "" if inner else shown
            yield f"`{prefix}{name}`", "required" if required else shown, meaning
        for path, reference in inner:
            yield from keys(definitions[reference], definitions, f"{path}.")


def nested(field, path):
    if "$ref" in field:
        yield path, field["$ref"].rpartition("/")[2]
    for each in field.get("anyOf", ()):
        yield from nested(each, path)
    for part, suffix in (("items", "[]"), ("additionalProperties", ".NAME")):
        if isinstance(field.get(part), dict):
            yield from nested(field[part], path + suffix)


def views():
    yield "# Views of the ledger"
    yield 'For `estate ledger sql "SELECT … FROM served"`. Times are in UTC.'
    commented = re.compile(r"((?:^--.*\n)+)CREATE OR REPLACE TEMP VIEW (\w+)", re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        ledger = Ledger(Path(folder, "ledger.duckdb"))
        ledger.create()
        with ledger.read_only() as tx:
            tx.define_views()
            rows = [
                (
                    f"`{name}`",
                    re.sub("(?m)^--", "", comment),
                    ", ".join(column[0] for column in tx.query(f"DESCRIBE {name}")),
                )
                for file in sorted(Path(estate.ledger.__file__).parent.glob("views/*.sql"))
                for comment, name in commented.findall(file.read_text())
            ]
    yield table(["View", "Rows", "Columns"], rows)


if __name__ == "__main__":
    for page in (commands, files, views):
        path = Path(__file__).with_name(f"{page.__name__}.md")
        text = "\n\n".join([NOTICE, *page()]) + "\n"
        if "--check" not in sys.argv:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date; run `python {sys.argv[0]}`")
