"""Policies: named sets of answers, each a routine with its question's parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rulekeep_dsl.checker import conflicts, statements
from rulekeep_dsl.checker.context import Checker, Scope
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.symbols import Policy, Question, Routine

_BUILT_IN = {
    "first": "Takes the first answer that is allowed.",
    "random": "Takes any answer that is allowed, by even lot.",
}


def declare(checker: Checker, declarations: Sequence[s.Declaration]) -> dict[s.Policy, Policy]:
    policies = checker.program.policies
    for name, description in _BUILT_IN.items():
        policies.add(Policy(name, Span(Source("<built in>", ""), 0, 0), s.Doc(description)))
    nodes = [node for node in declarations if isinstance(node, s.Policy)]
    declared = {node: Policy(node.name.text, node.name.span, node.doc) for node in nodes}
    for policy in declared.values():
        checker.declare(policies, policy)
    for node, policy in declared.items():
        parent = ancestor = node.parent and checker.look_up(policies, node.parent)
        while ancestor and ancestor is not policy:
            ancestor = ancestor.parent
        if node.parent and ancestor:
            checker.error(
                "cycle", f"`{policy}` cannot extend itself, even through others", node.parent.span
            )
        else:
            policy.parent = parent
    _choose_default(checker)
    return declared


def _choose_default(checker: Checker) -> None:
    """The last pack to name one wins."""
    for manifest in checker.program.manifests:
        if text := manifest.text("policy"):
            _, start, end = span = manifest.span("policy")
            name = s.Name(
                Span(Source(span.source.path, span.source.text, manifest.name), start, end), text
            )
            checker.program.default_policy = checker.look_up(checker.program.policies, name)


def check_answers(
    checker: Checker, declarations: Sequence[s.Declaration], declared: dict[s.Policy, Policy]
) -> None:
    given: dict[tuple[Policy, Question], list[Routine]] = defaultdict(list)
    for node in (one for one in declarations if isinstance(one, s.Policy | s.ExtendPolicy)):
        policy = (
            declared[node]
            if isinstance(node, s.Policy)
            else checker.look_up(checker.program.policies, node.name)
        )
        for answer in (one for one in node.answers if isinstance(one, s.PolicyAnswer)):
            if policy and (question := checker.look_up(checker.program.questions, answer.name)):
                name = f"{policy}.{question}"
                routine = Routine(
                    name,
                    answer.name.span,
                    answer.doc,
                    "answer",
                    question.parameters,
                    question.result,
                )
                checker.program.bodies[routine] = statements.routine_body(
                    Scope.of(checker, routine), answer.body
                )
                policy.answers[question] = routine
                given[policy, question].append(routine)
    for (policy, question), answers in given.items():
        for first, second in conflicts.unsettled(
            checker, answers, lambda one: one.span, lambda *_: True
        ):
            hint = "keep one of them" if first.pack == second.pack else conflicts.SETTLE
            other = ("the other answer is", first.span)
            checker.error(
                "conflict", f"`{policy}` answers `{question}` twice", second.span, hint, other
            )
