"""What `run`, `odds`, `sim` and `diff` are all asked: an expression, in some packs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulekeep import loading
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine


@dataclass(frozen=True)
class Query:
    """It holds only text, so it can be sent to a process that has no copy of the packs."""

    files: Sequence[PackFiles]
    expression: str
    watched: Sequence[str] = ()
    policy: str | None = None
    assignments: Sequence[str] = ()

    def check(self, program: Program | None = None) -> CheckedQuery:
        """`program` is that of the files and assignments, if it is already loaded."""
        program = program or loading.load_files(self.files, self.assignments).runnable()
        program, (main, *watched) = loading.expressions(program, self.expression, self.watched)
        policy = loading.policy_called(program, self.policy)
        by_text = dict(zip(self.watched, watched, strict=True))
        return CheckedQuery(self, program, main, by_text, policy)


@dataclass(frozen=True)
class CheckedQuery:
    asked: Query
    program: Program
    main: Routine
    watched: dict[str, Routine]
    policy: Policy | None

    @property
    def routines(self) -> list[Routine]:
        return [self.main, *self.watched.values()]
