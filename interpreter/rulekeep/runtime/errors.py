"""Run-time errors, told as the chain of rules that led to them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from traceback import walk_tb
from typing import NamedTuple

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, excerpt, printable
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.dice import BadDice
from rulekeep_dsl.typed.symbols import Question, Routine

GENERATED = "<rules>"
"""The file name of compiled code, by which its frames are known in a traceback."""
_LONGEST_CHAIN = 12


class Origin(NamedTuple):
    routine: Routine
    span: Span


def origin_in(routine: Routine, span: Span) -> Origin | None:
    """The place as an error names it. None in a routine that no author wrote."""
    return None if routine.role is Role.ASKING else Origin(routine, span)


class Fault(Exception):
    """Raised inside a run, where the place is not known. It leaves the run as a `RuleError`."""

    def __init__(self, message: str, code: Code = Code.RUN_TIME) -> None:
        super().__init__(message)
        self.code = code


FAULTS = (Fault, BadDice, ZeroDivisionError, RecursionError, MemoryError)


class Lead(NamedTuple):
    """A place in a pack that requires the one in which the error arose."""

    span: Span
    remark: str


class RuleError(Exception):
    """A run could not go on. `chain` is the rules that were running, the innermost last."""

    def __init__(self, code: Code, message: str, chain: Sequence[Origin]) -> None:
        super().__init__(code, message, chain)
        self.code = code
        self.message = message
        self.chain = chain
        self.lead: Lead | None = None

    @classmethod
    def of(cls, fault: BaseException, chain: Sequence[Origin]) -> RuleError:
        match fault:
            case ZeroDivisionError():
                return cls(Code.ARITHMETIC, "nothing can be divided by 0", chain)
            case MemoryError():
                return cls(Code.LIMIT, "the rules hold more than fits in memory", chain)
            case RecursionError():
                return cls(Code.LIMIT, TOO_DEEP, chain)
        return cls(fault.code if isinstance(fault, Fault) else Code.DICE, str(fault), chain)

    def diagnostic(self) -> Diagnostic:
        callers = tuple(
            (f"from `{link.routine}`", link.span) for link in self.chain[-2::-1][:_LONGEST_CHAIN]
        )
        if self.lead:
            arose = (f"in `{self.chain[-1].routine}`", self.chain[-1].span)
            return Diagnostic("error", self.code, self.message, *self.lead, (arose, *callers))
        return Diagnostic("error", self.code, self.message, self.chain[-1].span, related=callers)

    @property
    def brief(self) -> str:
        """The message and its place, on one line."""
        return f"{self.message} ({self.diagnostic().span})"

    def __str__(self) -> str:
        lines = [f"error[{self.code}]: {self.message}"]
        if self.lead:
            lines.append(excerpt(*self.lead))
        lines.append(excerpt(self.chain[-1].span))
        links = []
        for origin, same in groupby(reversed(self.chain)):
            times = len(list(same))
            repeats = f" ({times} times)" if times > 1 else ""
            links.append(f"  in {_described(origin.routine)} at {origin.span}{repeats}")
        if (hidden := len(links) - _LONGEST_CHAIN) > 0:
            links[_LONGEST_CHAIN - 3 : -3] = [f"  ... and {hidden} more"]
        return printable("\n".join(lines + links))


class NoWayOn(RuleError):
    """A question allows no answer at all."""


def _described(routine: Routine) -> str:
    return f"{routine.role} `{routine}`" if routine.pack else f"`{routine}`"


def chain_of(fault: BaseException, origins: Sequence[Origin | None]) -> list[Origin]:
    lines = (
        line
        for frame, line in walk_tb(fault.__traceback__)
        if frame.f_code.co_filename == GENERATED
    )
    return [origin for line in lines if line <= len(origins) and (origin := origins[line - 1])]


TOO_DEEP = f"rules called one another more than {limits.CALL_DEPTH} deep; does one set itself off?"
OUT_OF_STEPS = (
    f"the rules took {limits.STEPS:,} steps without ending or asking; does a loop never stop?"
)
LONG_WORK = (
    f"the rules took {limits.STEPS:,} steps without ending or asking, most of them in going "
    "through long lists, maps or texts; is one searched or copied again and again?"
)
TOO_MUCH_COPIED = (
    f"the rules copied {limits.COPIED_ITEMS:,} items without ending or asking; "
    "is a long list or map passed on whole after each change to it?"
)
TOO_MANY_QUESTIONS = (
    f"the policy answered {limits.QUESTIONS:,} questions, or fewer that took many steps, "
    "without reaching an end"
)
TOO_MUCH_SHOWN = (
    f"what the rules showed took {limits.STEPS:,} steps, with no end or question between; "
    "does a loop never stop?"
)


def no_way_on(question: Question) -> str:
    return f"the question `{question}` allows no answer"


class Unsupported(Exception):
    """The native engine has no form or no room for something. The message says what, as a noun."""
