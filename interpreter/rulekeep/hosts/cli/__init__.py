"""The `rulekeep` command. Each subcommand is the `command` of a module here, imported on use."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

COMMANDS = (
    "play",
    "check",
    "fmt",
    "test",
    "playtest",
    "run",
    "repl",
    "odds",
    "sim",
    "diff",
    "solve",
    "tune",
    "worth",
    "show",
    "graph",
    "new",
    "pack",
    "translate",
    "docs",
    "export",
    "preview",
    "schema",
    "lsp",
)
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # A file raises `CannotWrite`, so this is the output.
            with suppress(OSError):
                click.echo(
                    f"Error: cannot write {error.filename or 'the output'}: {error.strerror}",
                    err=True,
                )
            with suppress(OSError):
                sys.stdout.close()  # Or Python would try again as it exits.
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        # Starting up makes many objects and no garbage, which the collector would keep rescanning.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)

        from rulekeep.files import CannotWrite
        from rulekeep.loading import Misuse
        from rulekeep.runtime.errors import Fault, RuleError, Unsupported
        from rulekeep_dsl.diagnostics import InvalidInput, printable

        try:
            return super().invoke(ctx)
        except Misuse as error:
            raise click.UsageError(printable(str(error))) from None
        except CannotWrite as error:
            raise click.ClickException(printable(str(error))) from None
        except Unsupported as lack:
            raise click.ClickException(
                f"the native engine cannot run with {lack}; use `--engine python`"
            ) from None
        except Fault as error:  # A result too long to write out belongs to no rule.
            raise click.ClickException(str(error)) from None
        except (InvalidInput, RuleError) as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulekeep")
def main() -> None:
    """Write a tabletop game's rules once; play them, test them and get their exact odds."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
