"""Questions whose answers cannot all be listed: a number with no upper bound, or typed text.

For those, `choices` is only a sample that lets a bot play on. No exact figure may rest on it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Policy, Question, Routine, SeatedPolicy
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL


def openness_of(program: Program, question: Question) -> tuple[Routine, t.Block] | None:
    """A routine that says whether the question is open this time, and its body, if it ever is."""

    def change(node: Any) -> Any:
        if isinstance(node, t.Aside):
            return t.Return(node.span, build.constant(node.span, True)) if _opens(node) else ()
        if isinstance(node, t.Return):
            return t.Return(node.span, build.constant(node.span, False))
        return None

    menu = program.bodies[question.menu]
    if not any(map(_opens, t.walk(*menu))):
        return None
    return replace(question.choices, result=BOOL), t.rewrite(menu, change)


def _opens(node: Any) -> bool:
    match node:
        case t.Aside(body=[t.Evaluate(value=t.HostCall(request=request, arguments=[*_, most]))]):
            has_no_most = isinstance(most, t.Const) and most.value is None
            return request is Request.TYPED or (request is Request.NUMBER and has_no_most)
    return False


def refusing_open_lists(program: Program, policy: Policy | None) -> tuple[Program, Policy | None]:
    """A program in which `choices` and `random` fail at an open question, and the policy for it.

    `usual` and `first` want only the first answer, so they still have the sample.
    """
    bodies: dict[Routine, t.Block] = {}
    firsts: dict[Question, Routine] = {}
    for question in program.questions:
        if not (openness := openness_of(program, question)):
            continue
        span, (is_open, bodies[openness[0]]) = question.span, openness
        sample, listing = replace(question.choices), program.bodies[question.choices]
        message = (
            f"the answers to `{question}` cannot all be listed, so `choices` and `random` have no "
            "exact odds; give it a `number` with a `to`, or name a policy that answers it"
        )
        failure = t.Fail(span, build.constant(span, message))
        refusal = t.If(span, build.call_for(question, is_open), (failure,))
        bodies[sample], bodies[question.choices] = listing, (refusal, *listing)
        bodies[question.usual] = _calling(sample, question.choices, program.bodies[question.usual])
        firsts[question] = replace(question.usual)
        first = build.op(P.ITEM, question.result, build.call_for(question, sample), 1)
        bodies[firsts[question]] = (t.Return(span, first),)
    if not bodies:
        return program, policy
    return replace(program, bodies=program.bodies | bodies), _with_firsts(policy, firsts)


def _with_firsts(policy: Policy | None, firsts: dict[Question, Routine]) -> Policy | None:
    """The policy, with these routines wherever it would take the first answer."""
    if isinstance(policy, SeatedPolicy):
        seated = {entry: _with_firsts(own, firsts) for entry, own in policy.seated.items()}
        return replace(policy, parent=_with_firsts(policy.parent, firsts), seated=seated)
    if policy is None:
        return None
    answers = {asked: way for asked, way in firsts.items() if policy.answer_to(asked) == "first"}
    return replace(policy, parent=policy, answers=answers) if answers else policy


def _calling(new: Routine, old: Routine, body: t.Block) -> t.Block:
    def change(node: Any) -> Any:
        return replace(node, routine=new) if getattr(node, "routine", None) is old else None

    return t.rewrite(body, change)
