"""Infers what each routine may do, and holds the code that should only read to that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.statements.showing import VIEWS
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Effect, Routine

_READS, _SHOWS = Effect.NONE, Effect.SHOWS
_LIMITS = {
    Role.WATCH: (_READS, "a watched value only reads"),
    Role.VALUE: (_READS, "a value only reads"),
    Role.FORMULA: (_READS, "a formula only reads"),
    Role.TEMPLATE: (_READS, "text only reads"),
    Role.DEFAULT: (_READS, "a default only reads"),
    Role.ANSWER: (_READS, "a policy only reads"),
    Role.CHECK: (_READS, "a check only reads"),
    Role.INVARIANT: (_READS, "an invariant only reads"),
    Role.GOAL: (_READS, "a goal only reads"),
    Role.QUESTION: (_SHOWS, "a question only reads"),
    Role.VIEW: (_SHOWS, "a view only reads"),
    Role.COMMAND: (_SHOWS, "a command only reads"),
    Role.PREVIEW: (~Effect.ASKS, "a preview may not ask"),
}
_HINTS = {Role.PREVIEW: 'name a policy to answer, as in `preview "Label" under usual:`'}
_INERT = {*get_args(t.READS), t.Do, t.Set, t.Evaluate, t.If, t.For, t.Return}
"""Most nodes, which have no effect but those of the nodes inside them."""


def own_effect(node: Node) -> Effect:
    match node:
        case t.Roll() | t.Lot() | t.Shuffle():
            return Effect.ROLLS
        case t.SetField() | t.SetVariable() | t.Log():
            return Effect.CHANGES
        case t.Ask():
            return Effect.ASKS
        case t.HostCall() if node.request is Request.SAY or node.request.value in VIEWS:
            return Effect.SHOWS
    return Effect.NONE


def check(checker: Checker) -> None:
    """Deals with every routine whose effects are not yet known."""
    program = checker.program
    fresh = {
        routine: [node for node in t.walk(*program.bodies[routine]) if type(node) not in _INERT]
        for routine in program.bodies
        if routine not in program.effects
    }
    _infer(program, fresh)
    for routine, nodes in fresh.items():
        if routine in program.preview_policies:
            continue
        shown = [part for node in nodes for part in _shown_parts(node)]
        rule = "what is shown or logged only reads"
        hint = "do it on a line of its own first, and keep the result with `let`"
        if routine.role in _LIMITS:
            _hold(checker, nodes, *_LIMITS[routine.role], _HINTS.get(routine.role, ""))
        else:
            _hold(checker, t.walk(*shown), _SHOWS, rule, hint)
        if routine.role not in (Role.VIEW, Role.COMMAND):  # These run whole, or not at all.
            for draw in t.draws(*shown):
                message = f"{rule}, but this changes `{draw.local.name}`"
                checker.error(Code.EFFECT, message, draw.span, hint)


def _shown_parts(node: Node) -> tuple[Node, ...]:
    """The parts of a node that are left out when nobody is listening."""
    match node:
        case t.Aside():
            return node.body
        case t.Log():
            return (node.value,)
        case t.Roll():
            return (node.title,)
    return ()


def _infer(program: Program, fresh: dict[Routine, list[Node]]) -> None:
    effects = program.effects
    callers: dict[Routine, set[Routine]] = defaultdict(set)
    for routine, nodes in fresh.items():
        effects[routine] = Effect.NONE
        for node in nodes:
            if effect := own_effect(node):
                effects[routine] |= effect
            for callee in program.callees(node):
                callers[callee].add(routine)
    waiting = list(callers)
    while waiting:
        callee = waiting.pop()
        for caller in callers.get(callee, ()):
            if (effect := _seen_by_callers(program, callee)) not in effects[caller]:
                effects[caller] |= effect
                waiting.append(caller)


def _seen_by_callers(program: Program, routine: Routine) -> Effect:
    """A routine that oversteps its role is reported itself, so its callers are not."""
    allowed = _LIMITS[routine.role][0] if routine.role in _LIMITS else ~Effect.NONE
    return program.effects.get(routine, Effect.NONE) & allowed


def _hold(checker: Checker, nodes: Iterable[Node], allowed: Effect, rule: str, hint: str) -> None:
    for node in nodes:
        for subject, effect in _effects_of(checker.program, node):
            if excess := effect & ~allowed:
                doing = excess.doings[0]
                checker.error(Code.EFFECT, f"{rule}, but {subject} {doing}", node.span, hint)
                break


def _effects_of(program: Program, node: Node) -> Iterator[tuple[str, Effect]]:
    yield "this", own_effect(node)
    for callee in program.callees(node):
        yield f"`{callee}`", _seen_by_callers(program, callee)
