"""Lowers the typed tree to its flat form, which the Python back end and the odds solver share.

A flat expression is made only of `READS` nodes, so it can do nothing but read. Every other
expression is an *action*: it is the whole value of a `Set` or an `Evaluate`, with flat operands.

When nobody listens there is no `Aside`, `Log` or `Roll` (that becomes a `Throw`), and each `Ask`
has become calls to the policy. The one `Host` request left is `asked`, which renews the steps.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rulekeep.runtime.run import no_way_on, unanswered
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Policy, Question, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, ListOf, Struct

THROWN = Struct("thrown", (("natural", INT), ("faces", ListOf(INT))))
Bodies = dict[Routine, t.Block]
Out = list[t.Statement]


@dataclass(frozen=True, slots=True)
class Mode:
    """A run that somebody listens to pauses at each question. A quiet one asks its policy."""

    listening: bool
    policy: Policy | None = None


def lower(program: Program, roots: Iterable[Routine], mode: Mode) -> Bodies:
    """The flat body of every routine that the roots can reach."""
    bodies: Bodies = {}
    waiting = list(roots)
    while waiting:
        if (routine := waiting.pop()) not in bodies:
            body = bodies[routine] = _Lowering(program, mode).block(program.bodies[routine])
            for node in t.walk(*body):
                waiting += (
                    _needed_to_ask(program, node.question)
                    if isinstance(node, t.Ask)
                    else program.callees(node)
                )
    return bodies


def _needed_to_ask(program: Program, question: Question) -> list[Routine]:
    """The host may put the question to a person or to any policy."""
    answers = (
        policy.answers[question] for policy in program.policies if question in policy.answers
    )
    return [question.menu, question.choices, question.allows, *answers]


def start_up(program: Program) -> list[Routine]:
    """The routines that work out entries' defaults before anything runs."""
    return [one.routine for one in program.defaults.values() if isinstance(one, Computed)]


class _Lowering:
    def __init__(self, program: Program, mode: Mode) -> None:
        self._program = program
        self._mode = mode

    def block(self, block: t.Block) -> t.Block:
        out: Out = []
        for statement in block:
            self._statement(statement, out)
        return tuple(out)

    def _statement(self, node: t.Statement, out: Out) -> None:
        match node:
            case t.Aside() | t.Log() if not self._mode.listening:
                pass
            case t.Aside():
                out += self.block(node.body)
            case t.Set() | t.Evaluate():
                out.append(replace(node, value=self._action(node.value, out)))
            case t.If():
                condition = self._flat(node.condition, out)
                out.append(
                    t.If(node.span, condition, self.block(node.then), self.block(node.otherwise))
                )
            case t.For():
                items = self._flat(node.items, out)
                out.append(t.For(node.span, node.local, items, self.block(node.body)))
            case t.Loop():
                out.append(t.Loop(node.span, self.block(node.body)))
            case _:
                out.append(self._with_flat_operands(node, out))

    def _with_flat_operands(self, node: t.AnyNode, out: Out) -> t.AnyNode:
        """An operand is kept in a variable if a later one runs statements that might change it."""
        operands: list[t.Expression] = []
        for child in t.children(node):
            before: Out = []
            operand = self._flat(child, before)
            if before:
                operands = [_kept(one, out) for one in operands]
            out += before
            operands.append(operand)
        flat = iter(operands)
        return t.rebuild(node, lambda _: next(flat))

    def _flat(self, node: t.Expression, out: Out) -> t.Expression:
        value = self._action(node, out)
        return value if isinstance(value, t.READS) else build.held(value, out)

    def _action(self, node: t.Expression, out: Out) -> t.Expression:
        """A flat expression, or an action on flat operands."""
        match node:
            case t.Do():
                out += self.block(node.body)
                return self._action(node.result, out)
            case t.Choose():
                return self._choose(node, out)
            case t.GetPart(struct=t.Roll() as roll, place=0) if not self._mode.listening:
                return self._quiet_roll(roll, out, keeps_faces=False)[0]
            case t.Roll() if not self._mode.listening:
                return build.struct(
                    node.type, node.span, *self._quiet_roll(node, out, keeps_faces=True)
                )
            case t.HostCall(request=Request.LABELLED) if not self._mode.listening:
                return self._action(node.arguments[0], out)
            case t.Ask() if not self._mode.listening:
                return self._action(self._answered(self._with_flat_operands(node, out)), out)
        return self._with_flat_operands(node, out)

    def _choose(self, node: t.Choose, out: Out) -> t.Expression:
        condition = self._flat(node.condition, out)
        yes: Out = []
        no: Out = []
        then, otherwise = self._action(node.then, yes), self._action(node.otherwise, no)
        if not (yes or no) and isinstance(then, t.READS) and isinstance(otherwise, t.READS):
            return t.Choose(node.span, node.type, condition, then, otherwise)
        result = Local("", node.type, node.span)
        branches = (
            (*yes, t.Set(then.span, result, then)),
            (*no, t.Set(otherwise.span, result, otherwise)),
        )
        out.append(t.If(node.span, condition, *branches))
        return build.get(result)

    def _quiet_roll(self, node: t.Roll, out: Out, *, keeps_faces: bool) -> list[t.Expression]:
        """The parts of the roll's struct."""
        span = node.span
        node = self._with_flat_operands(replace(node, title=build.constant(span, "")), out)
        dice = _kept(node.dice, out)
        thrown = build.held(t.Throw(span, THROWN if keeps_faces else INT, dice), out)
        natural = t.GetPart(span, INT, thrown, 0) if keeps_faces else thrown
        total = natural
        if isinstance(dice, t.Const):
            total = build.op(P.ADD, INT, total, build.constant(span, dice.value.constant))
        elif not isinstance(dice, t.Op):
            total = build.op(P.ADD, INT, total, build.op(P.DICE_CONSTANT, INT, dice))
        for bonus in node.bonuses:
            total = build.op(P.ADD, INT, total, bonus)
        faces = t.GetPart(span, ListOf(INT), thrown, 1)
        return [total, natural, faces, *([node.target] if node.target else [])]

    def _answered(self, node: t.Ask) -> t.Expression:
        span, question, policy = node.span, node.question, self._mode.policy
        out: Out = [build.tell(Request.ASKED, span)]
        arguments = tuple(build.held(one, out) for one in node.arguments)
        answerer = policy and policy.answer_to(question)
        if isinstance(answerer, Routine):
            answer = build.held(t.Call(span, question.result, answerer, arguments), out)
            allowed = t.Call(span, BOOL, question.allows, (*arguments, answer))
            refusal = build.text(
                span,
                f"the policy `{policy}` answered `{question}` with `",
                build.op(P.ID_OF, TEXT, answer),
                "`, which is not allowed",
            )
            return build.do([*out, _unless(allowed, refusal, span)], answer)
        if answerer is None:
            return build.do(
                [t.Fail(span, build.constant(span, unanswered(policy, question)))],
                t.Const(span, types.NONE, None),
            )
        choices = build.held(
            t.Call(span, question.choices.result, question.choices, arguments), out
        )
        count = build.op(P.COUNT, INT, choices)
        out.append(
            _unless(
                build.op(P.LESS, BOOL, build.constant(span, 0), count),
                build.constant(span, no_way_on(question)),
                span,
            )
        )
        place = t.Lot(span, INT, count) if answerer == "random" else build.constant(span, 1)
        return build.do(out, build.op(P.ITEM, question.result, choices, place))


def _kept(value: t.Expression, out: Out) -> t.Expression:
    """A pool stays spelt out, so that a back end can roll it without making it."""
    if isinstance(value, t.Op) and value.primitive is P.DICE:
        return replace(value, operands=tuple(build.held(one, out) for one in value.operands))
    return build.held(value, out)


def _unless(condition: t.Expression, message: t.Expression, span: Span) -> t.If:
    return t.If(span, build.negated(condition), (t.Fail(span, message),))
