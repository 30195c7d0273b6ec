"""Checks blocks and control flow, and hands each special statement to the module that owns it."""

from __future__ import annotations

from typing import assert_never

from rulekeep_dsl.checker import expressions
from rulekeep_dsl.checker.expressions import calls, comprehensions, conditions
from rulekeep_dsl.checker.expressions.arguments import abandon, call_of
from rulekeep_dsl.checker.narrowing import facts_if
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.checker.statements import (
    assignments,
    branches,
    events,
    questions,
    secrets,
    showing,
    testing,
    values,
)
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, NOTHING, TEXT, UNKNOWN, Type

_CANNOT_RETURN = (Role.VALUE, Role.HANDLER, Role.QUESTION, Role.OPTION)


class CodeScope(Scope):
    """A scope that can check all of the language."""

    def infer_any(self, node: s.Expression, hint: Type | None = None) -> t.Expression:
        return expressions.infer_any(self, node, hint)

    def statement(self, node: s.Statement) -> t.Block:
        return _statement(self, node)


def routine_body(scope: Scope, nodes: s.Block) -> t.Block:
    """A whole body, which ends in a `Return` on every path."""
    routine = scope.routine
    body = scope.part_body(nodes)
    if not t.falls_through(body):
        return body
    if routine.result not in (NOTHING, UNKNOWN) and not scope.doubtful:
        message = f"this can reach its end without giving {routine.result}"
        scope.error(Code.MISSING_RETURN, message, routine.span, "end every path with `return`")
    return (*body, t.Return(routine.span, build.constant(routine.span, None)))


def _statement(scope: Scope, node: s.Statement) -> t.Block:
    match node:
        case s.Let():
            return assignments.let(scope, node)
        case s.Assign():
            return assignments.assign(scope, node)
        case s.Evaluate():
            return _evaluate(scope, node)
        case s.If():
            return branches.check(scope, node)
        case s.For() | s.While() | s.Repeat():
            return _loop(scope, node)
        case s.Secretly():
            return secrets.check(scope, node)
        case s.Return():
            return _return(scope, node)
        case s.Jump():
            return _jump(scope, node)
        case s.Send(verb="go"):
            return _go(scope, node)
        case s.Send():
            return showing.show(scope, node) if node.verb == "show" else showing.log(scope, node)
        case s.Phrase(verb="say"):
            return showing.say(scope, node)
        case s.Phrase() | s.Option() | s.Number() | s.Several() | s.TypedAnswer() | s.Preview():
            return questions.statement(scope, node)
        case s.Add():
            return values.add(scope, node)
        case s.Apply():
            return conditions.apply(scope, node)
        case s.Remove():
            return conditions.remove(scope, node)
        case s.Demand():
            return _demand(scope, node)
        case s.ScriptDice() | s.ScriptAnswers() | s.Use() | s.Expect() | s.ExpectOdds():
            return testing.statement(scope, node)
        case s.Broken():
            scope.doubtful.update(node.words, [""])
            for inner in node.blocks if node.words[:1] in (("if",), ("elif",), ("else",)) else ():
                scope.inner().block(inner)
            return ()
        case _:
            assert_never(node)


def _evaluate(scope: Scope, node: s.Evaluate) -> t.Block:
    value = scope.infer_any(node.value)
    runs = isinstance(node.value, s.FieldCall | s.Invoke | s.Roll) or (
        isinstance(node.value, s.Call) and calls.find_routine(scope, node.value.name)
    )
    if not runs and value.type is not UNKNOWN:
        compares = isinstance(node.value, s.Binary) and node.value.operator == "=="
        hint = "write `=` to change it" if compares else "keep it with `let`, or `return` it"
        scope.error(Code.UNUSED_RESULT, "this result is never used", node.span, hint)
    return (t.Evaluate(node.span, value),)


def _loop(scope: Scope, node: s.For | s.While | s.Repeat) -> t.Block:
    scope.forget(name for name, _ in s.assigned(node.body))
    if isinstance(node, s.For):
        inside, loop = comprehensions.clause(scope, node.clause)
        return loop(inside.block(node.body))
    inside = scope.in_loop(node.span)
    if isinstance(node, s.Repeat):
        # A counter, not a list, so that the number of times is bounded by steps alone.
        left = Local("", INT, node.span)
        start = t.Set(node.span, left, scope.expect(node.times, INT))
        done = t.If(node.span, build.less(left, 1), (t.Break(node.span),))
        count = t.Set(node.span, left, build.op(P.SUBTRACT, INT, left, 1))
        return start, t.Loop(node.span, (done, count, *inside.block(node.body)))
    condition = scope.expect(node.condition, BOOL)
    body = inside.assuming(condition).block(node.body)
    if isinstance(condition, t.Const) and condition.value:
        return (t.Loop(node.span, body),)
    leave = t.If(node.condition.span, build.negated(condition), (t.Break(node.span),))
    if not t.breaks(body):
        scope.facts |= facts_if(condition, False)
    return (t.Loop(node.span, (leave, *body)),)


def _return(scope: Scope, node: s.Return) -> t.Block:
    wanted = scope.routine.result
    value: t.Expression = build.constant(node.span, None)
    if scope.role in _CANNOT_RETURN:
        message = f"`return` cannot be used in a {scope.role}, since mods may add to what follows"
        scope.error(Code.MISPLACED, message, node.span, "use `if` and `else`")
    elif node.value is None:
        if wanted not in (NOTHING, UNKNOWN):
            scope.error(Code.TYPE, f"expected {wanted} after `return`", node.span)
    elif wanted is not NOTHING:
        value = scope.expect(node.value, wanted)
    elif (value := scope.infer_any(node.value)).type not in (NOTHING, UNKNOWN):
        hint = f"declare it with `-> {value.type}`"
        scope.error(Code.TYPE, f"`{scope.routine}` gives no result", node.value.span, hint)
    return (t.Return(node.span, value),)


def _go(scope: Scope, node: s.Send) -> t.Block:
    routine = calls.find_routine(scope, node.call.name)
    if routine is None:
        return (t.Return(node.span, calls.unknown_routine(scope, node.call)),)
    if not scope.placed(node, "a rule", Role.RULE):
        return (t.Return(node.span, abandon(scope, node.call)),)
    if routine.role is not Role.RULE:
        scope.error(
            Code.TYPE, f"`go` leads to a rule, but `{routine}` is a {routine.role}", node.span
        )
    elif not types.fits(routine.result, scope.routine.result):
        here = scope.routine
        message = f"`{routine}` gives {routine.result}, but `{here}` gives {here.result}"
        scope.error(Code.TYPE, message, node.span, "the rule gone to gives this rule's result")
    call = call_of(scope, node.call, routine)
    before, call = (call.body, call.result) if isinstance(call, t.Do) else ((), call)
    assert isinstance(call, t.Call)
    bounded = (
        build.op(P.BOUNDED, INT, argument) if argument.type is INT else argument
        for argument in call.arguments
    )
    return (*before, t.Go(node.span, routine, tuple(bounded)))


def _jump(scope: Scope, node: s.Jump) -> t.Block:
    if node.word == "pass":
        return ()
    if node.word == "cancel":
        is_placed = scope.placed(node, "an `on` handler", Role.HANDLER)
        return (events.finish(scope.routine, node.span, cancelled=True),) if is_placed else ()
    if not scope.loops:
        scope.error(Code.MISPLACED, f"`{node.word}` can only be used in a loop", node.span)
    return (t.Break(node.span) if node.word == "break" else t.Continue(node.span),)


def _demand(scope: Scope, node: s.Demand) -> t.Block:
    """`require` stops a rule, disables an option, or reports an error; `advise` only warns."""
    condition = scope.expect(node.condition, BOOL)
    message = scope.assuming(condition, False).expect(node.message, TEXT)
    culprit = node.culprit and scope.expect(node.culprit, types.RECORD)
    if node.culprit:
        scope.placed(node.culprit, "a check", Role.CHECK, word="at")
    unmet: t.Block
    if scope.role is Role.OPTION:
        unmet = questions.unmet(scope, node, message)
    elif scope.role is Role.CHECK:
        severity = build.constant(node.span, "error" if node.verb == "require" else "warning")
        culprit = culprit or build.constant(node.span, None)
        unmet = (build.tell(Request.REPORT, node.span, severity, message, culprit),)
    else:
        if node.verb != "require":
            scope.placed(node, "an option or a check")
        unmet = (t.Fail(node.span, message),)
    if node.verb == "require" and scope.role is not Role.CHECK:
        scope.facts |= facts_if(condition, True)
    return (t.If(node.span, build.negated(condition), unmet),)
