"""What an engine is to run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rulekeep.ir import Mode, finished
from rulekeep.ir import nodes as ir
from rulekeep_dsl import cache
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.identity import shape
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.types import Field

Rewrite = Callable[[Routine, t.Block], t.Block]


@dataclass(frozen=True)
class Job:
    """A run calls each root in turn. `rewrite` changes every routine first, and is put off until
    code is needed, as the cache may have it. The program's identity must tell what it does.
    """

    program: Program
    roots: Sequence[Routine]
    mode: Mode
    rewrite: Rewrite | None = None

    @cached_property
    def rewritten(self) -> Program:
        return self.program.rewritten(self.rewrite) if self.rewrite else self.program

    @cached_property
    def flat(self) -> ir.FlatProgram:
        return finished(self.rewritten, self.roots, self.mode)

    def cache_name(self) -> str:
        """The same for two jobs only if the same code serves both."""
        from rulekeep.ir.optimise.settled import Settled  # `run` never needs the optimiser.

        unsettled = sorted((place.key, place.span.start) for place in self.mode.unsettled)
        settled = Settled.by(self.program, self.mode.unsettled)
        roots = [(root, self.program.bodies[root]) for root in self.roots]  # Some share a name.
        key = unsettled, shape([roots, self.mode.policy, settled.variables, settled.entries])
        assert self.program.identity, "only a program that was loaded has one"
        code = cache.digest_of(Path(__file__).parents[1]), self.program.identity
        return cache.name_for((code, key), "native")


def all_state(program: Program) -> frozenset[Field | Variable]:
    """What is unsettled in a game that is under way."""
    variables = (variable for variable in program.initial if variable.role is not Storage.SETTING)
    fields = (field for kind in program.kinds for field in kind.own_fields if field.changing)
    return frozenset([*variables, *fields])
