"""What an engine is to run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulekeep.ir import Mode, finished
from rulekeep.ir import nodes as ir
from rulekeep_dsl import cache
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.identity import shape
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.types import Field


class Rewrite(NamedTuple):
    """A change to every routine. It is put off until code is needed, as the cache may have that.

    So `depends_on` must hold all that tells it from another, apart from the rest of its job.
    """

    change: Callable[[Routine, t.Block], t.Block]
    depends_on: object


@dataclass(frozen=True)
class Job:
    """A run calls each root in turn."""

    program: Program
    roots: Sequence[Routine]
    mode: Mode
    rewrite: Rewrite | None = None

    @cached_property
    def rewritten(self) -> Program:
        return self.program.rewritten(self.rewrite.change) if self.rewrite else self.program

    @cached_property
    def flat(self) -> ir.FlatProgram:
        return finished(self.rewritten, self.roots, self.mode)

    def cache_name(self) -> str:
        """The same for two jobs only if the same code serves both."""
        from rulekeep.ir.optimise.settled import Settled  # `run` never needs the optimiser.

        unsettled = sorted((place.key, place.span.start) for place in self.mode.unsettled)
        settled = Settled.by(self.program, self.mode.unsettled)
        changed = [(to, to.parameters, body) for to, body in self.program.changed_bodies().items()]
        mode = {each.name: getattr(self.mode, each.name) for each in fields(self.mode)}
        how = mode | {"unsettled": unsettled}, self.rewrite and self.rewrite.depends_on
        key = shape([changed, [*self.roots], how, settled.variables, settled.entries])
        assert self.program.identity, "only a program that was loaded has one"
        code = cache.digest_of(Path(__file__).parents[1]), self.program.identity
        return cache.name_for((code, key), "native")


def all_state(program: Program) -> frozenset[Field | Variable]:
    """What is unsettled in a game that is under way."""
    variables = (variable for variable in program.initial if variable.role is not Storage.SETTING)
    changing = (field for kind in program.kinds for field in kind.own_fields if field.changing)
    return frozenset([*variables, *changing])
