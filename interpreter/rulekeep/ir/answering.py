"""How a policy answers a question, written once as code that every back end and host runs."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.runtime.errors import no_way_on
from rulekeep.runtime.several import not_offered
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.participants import is_played_by
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Policy, Question, Routine, SeatedPolicy
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT


def answerer(
    program: Program, question: Question, policy: Policy | None, refusal: Routine | None
) -> tuple[Routine, t.Block]:
    """A routine that gives an allowed answer or fails, and its body.

    With no `refusal` to call, its failure leaves out the option's reason.
    """
    body: list[t.Statement] = []
    if isinstance(policy, SeatedPolicy):
        for entry, own in policy.seated.items() if question.parameters else ():
            if is_theirs := is_played_by(program, build.get(question.parameters[0]), entry):
                body.append(t.If(question.span, is_theirs, _answering(question, own, refusal)))
        policy = policy.parent
    routine = replace(question.usual, role=Role.ASKING)
    return routine, (*body, *_answering(question, policy, refusal))


def _answering(question: Question, policy: Policy | None, refusal: Routine | None) -> t.Block:
    span, several = question.span, question.several
    call = partial(build.call_for, question)
    body: list[t.Statement] = []

    def require(condition: t.Expression, *message: str | t.Expression) -> None:
        failure = t.Fail(span, build.text(span, *message))
        body.append(t.If(span, build.negated(condition), (failure,)))

    way = policy and policy.answer_to(question)
    if way is None:
        return (t.Fail(span, build.constant(span, unanswered(policy, question))),)
    if isinstance(way, Routine):
        answer = build.held(call(way), body)
        message: list[str | t.Expression] = [
            f"the policy `{policy}` answered `{question}` with `",
            build.op(P.ID_OF, TEXT, answer),
            "`, which is not allowed",
        ]
        if refusal:
            message += ": ", call(refusal, answer)
        require(call(question.allows, answer), *message)
        answer = call(several.ordered, answer) if several else answer
    else:
        count, answer_at = build.answers_to(question, body)
        count, first = build.held(count, body) if several else count, build.constant(span, 1)
        require(build.op(P.AT_MOST, BOOL, first, count), no_way_on(question))
        answer = answer_at(t.Lot(span, INT, count) if way == "random" else first)
    return (*body, t.Return(span, answer))


def refusal_of(program: Program, question: Question) -> tuple[Routine, t.Block]:
    """A routine that says why an answer is not allowed, as the menu would, and its body."""
    routine = replace(question.allows, role=Role.ASKING, result=TEXT)
    code = build.Writer(question.span)
    answer, is_answer = routine.parameters[-1], code.local(BOOL)

    def change(node: Any) -> Any:
        match node:
            case t.Aside(body=[t.Evaluate(value=t.HostCall(request=Request.OPTION) as option)]):
                test = P.CONTAINS if question.several else P.EQUAL
                return code.store(is_answer, build.op(test, BOOL, answer, option.arguments[0]))
            case t.Aside(body=[t.Evaluate(value=t.HostCall(request=Request.DISABLE) as reason)]):
                return code.when(is_answer, code.give(*reason.arguments))
            case t.Aside():
                return ()
            case t.Return():
                return t.Return(node.span, build.constant(node.span, not_offered(question)))
        return None

    return routine, t.rewrite(program.bodies[question.menu], change)


def unanswered(policy: Policy | None, question: Question) -> str:
    if policy is None:
        hint = "name one, such as `usual`"
        return f"the question `{question}` is asked, and there is no policy to answer it; {hint}"
    return f"the policy `{policy}` has no answer to the question `{question}`"


def without_pauses(
    flat: ir.FlatProgram, policy: Policy | None, kept: Container[Question] = ()
) -> ir.FlatProgram:
    """Each question goes straight to the policy, which has steps of its own as it does in play."""

    def change(node: Any) -> Any:
        match node:
            case ir.Perform(action=ir.Ask() as ask) if ask.question not in kept:
                routine = flat.answerers[policy, ask.question]
                call = replace(node, action=ir.Call(ask.span, ask.type, routine, ask.arguments))
                return ir.Renew(ask.span, True), call, ir.Renew(ask.span, False)
        return None

    return flat.rewritten(change)
