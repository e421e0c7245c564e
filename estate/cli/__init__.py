"""The `estate` command. A command's module is imported only when it is wanted."""

import pkgutil
from importlib import import_module

import click

from estate.cli import commands
from estate.domain.errors import EstateError, InputError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return import_module(f"{commands.__name__}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except EstateError as error:
            click.echo(error, err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except BrokenPipeError:  # Whoever read the output has gone, which Click passes over.
            raise
        except OSError as error:  # A full disk can stop any write of any command.
            click.echo(f"{error}\nPut that right, and run the command again.", err=True)
            ctx.exit(1)

    @staticmethod
    def _modules() -> dict[str, str]:
        # A command named by a keyword has a module with a final underscore.
        return {m.name.rstrip("_"): m.name for m in pkgutil.iter_modules(commands.__path__)}


@click.group(cls=_Commands, name="estate", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="content-estate")
def main() -> None:
    """Publish a reference site from a topical map: claims checked, pages signed, addresses kept.

    Exit status 0: done. 1: something was held, failed or drifted. 2: bad input or usage.
    """
