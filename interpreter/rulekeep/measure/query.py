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

    def check(self) -> CheckedQuery:
        program = loading.load_files(self.files, self.assignments).runnable()
        main, watched = loading.expressions(program, self.expression, self.watched)
        policy = loading.policy_called(program, self.policy)
        return CheckedQuery(program, main, dict(zip(self.watched, watched, strict=True)), policy)


@dataclass(frozen=True)
class CheckedQuery:
    program: Program
    main: Routine
    watched: dict[str, Routine]
    policy: Policy | None

    @property
    def routines(self) -> list[Routine]:
        return [self.main, *self.watched.values()]
