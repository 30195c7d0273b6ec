"""Refuses options that cannot take effect, so that no figure passes for one that they shaped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

import click
from click.core import ParameterSource


class StrictCommand(click.Command):
    """A command that refuses a second value for an option of one, where click keeps the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            is_single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if is_single and times > 1:
                raise click.UsageError(f"{option.opts[-1]} can be given only once", ctx)
        return super().parse_args(ctx, args)


def refuse_given(options: Collection[str], reason: str) -> None:
    """Refuses the first of these options that was typed. `reason` follows "has no effect"."""
    ctx = click.get_current_context()
    for option in ctx.command.params:
        is_typed = ctx.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_typed and option.opts[-1] in options:
            raise click.UsageError(f"{option.opts[-1]} has no effect {reason}")
