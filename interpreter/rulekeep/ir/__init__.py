"""The flat code that every back end runs: its nodes, and the passes that make and price it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rulekeep.ir import nodes as ir
from rulekeep.ir.answering import answerer, refusal_of, without_pauses
from rulekeep.ir.exits import with_exits
from rulekeep.ir.lower import lower
from rulekeep.ir.marking import marked
from rulekeep.ir.pricing import priced
from rulekeep.runtime.memory import without_collecting
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Policy, Question, Routine, Variable
from rulekeep_dsl.typed.types import Field


@dataclass(frozen=True, slots=True)
class Mode:
    """A run that somebody listens to pauses at each question. A quiet one asks its policy."""

    listening: bool
    policy: Policy | None = None
    fast: bool = False
    """Only for quiet runs from the packs' own start, and with errors that leave out detail."""
    keeps_shuffles: bool = False
    unsettled: frozenset[Field | Variable] = frozenset()
    """What may start with another value than the packs give it, even in fast code."""
    leaving: Variable | None = None
    """Once this is true, every rule that is running returns at once."""
    kept_questions: frozenset[Question] = frozenset()
    """Those that quiet code does not put to the policy, since best play is to be found."""
    makes_phrases: bool = False
    """Whether its texts can be told in another language."""


LISTENING = Mode(listening=True)


def flatten(program: Program, roots: Iterable[Routine], mode: Mode) -> ir.FlatProgram:
    """The priced code of every routine that the roots can reach."""
    flat = ir.FlatProgram(program, {}, {})
    policies = [None, *program.policies] if mode.listening else [mode.policy]
    made: dict[Routine, t.Block] = {}
    waiting = list(roots)

    def add(routine: Routine, body: t.Block) -> Routine:
        made[routine] = body
        waiting.append(routine)
        return routine

    def prepare(question: Question) -> None:
        refusal = None if mode.fast else add(*refusal_of(program, question))
        for policy in policies:
            flat.answerers[policy, question] = add(*answerer(program, question, policy, refusal))
        if mode.listening:
            waiting.extend([question.menu, question.choices, question.allows])
            waiting.extend(question.several or ())

    while waiting:
        if (routine := waiting.pop()) not in flat.bodies:
            body = made.get(routine) or program.bodies[routine]
            body = marked(routine, body) if mode.makes_phrases else body
            flat.bodies[routine] = lower(
                body, listening=mode.listening, keeps_shuffles=mode.keeps_shuffles
            )
            for action in ir.actions(flat.bodies[routine]):
                waiting += flat.callees(action)
                if (
                    isinstance(action, ir.Ask)
                    and action.question not in mode.kept_questions
                    and (policies[0], action.question) not in flat.answerers
                ):
                    prepare(action.question)
    flat = priced(flat)
    if not mode.listening:
        flat = without_pauses(flat, mode.policy, mode.kept_questions)
    return with_exits(flat, mode.leaving) if mode.leaving else flat


def finished(program: Program, roots: Iterable[Routine], mode: Mode) -> ir.FlatProgram:
    """As a machine runs it: with the code of computed defaults, and optimised if it is quiet."""
    defaults = program.defaults.values()
    roots = [*roots, *(default.routine for default in defaults if isinstance(default, Computed))]
    flat = flatten(program, roots, mode)
    if mode.listening:
        return flat
    from rulekeep.ir.optimise import optimise  # Most commands never need it.

    with without_collecting():
        return optimise(flat, roots, fast=mode.fast, unsettled=mode.unsettled)
