"""Refuses options that cannot take effect, so that no figure passes for one that they shaped."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

import click
from click.core import ParameterSource

_NEGATED = re.compile(r"-(?![-p]|h$).")
"""What starts with a minus sign, and is not an option: a long one, `-h` or `-pPACK`."""


class StrictCommand(click.Command):
    """A command that takes an expression, and in which nothing typed is lost.

    Left to itself, click keeps the last of two values for one option, and finds `-h` in `-d6 + hp`.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = self._with_expression_last(args)
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            is_single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if is_single and times > 1:
                raise click.UsageError(f"{option.opts[-1]} can be given only once", ctx)
        return super().parse_args(ctx, args)

    def _with_expression_last(self, args: list[str]) -> list[str]:
        """Moves an expression that starts with a minus sign to after `--`."""
        options = (option for option in self.params if isinstance(option, click.Option))
        with_values = {name for option in options if not option.is_flag for name in option.opts}
        for at, (before, word) in enumerate(pairwise(["", *args])):
            if _NEGATED.match(word) and before not in with_values and "--" not in args:
                return [*args[:at], *args[at + 1 :], "--", word]
        return args


def refuse_given(options: Collection[str], reason: str) -> None:
    """Refuses the first of these options that was typed. `reason` follows "has no effect"."""
    ctx = click.get_current_context()
    for option in ctx.command.params:
        is_typed = ctx.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_typed and option.opts[-1] in options:
            raise click.UsageError(f"{option.opts[-1]} has no effect {reason}")
