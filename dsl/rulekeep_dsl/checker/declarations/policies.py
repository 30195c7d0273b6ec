"""Policies: named sets of answers, each a routine with its question's parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rulekeep_dsl.checker import conflicts, statements
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.symbols import Policy, Question, Routine

_BUILT_IN = {
    "usual": "Takes each question's default, or else its first allowed answer.",
    "first": "Takes the first answer that is allowed.",
    "random": "Takes any answer that is allowed, by even lot.",
}


def declare(checker: Checker, declarations: Sequence[s.Declaration]) -> dict[s.Policy, Policy]:
    policies = checker.program.policies
    for name, description in _BUILT_IN.items():
        policies.add(Policy(name, Span(Source("<built in>", ""), 0, 0), s.Doc(description)))
    [usual] = policies.called("usual")
    usual.answers = {question: question.usual for question in checker.program.questions}
    declared = {node: Policy(*node.named) for node in s.only(s.Policy, declarations)}
    for policy in declared.values():
        checker.declare(policies, policy)
    for node, policy in declared.items():
        parent = ancestor = node.parent and checker.look_up(policies, node.parent)
        while ancestor and ancestor is not policy:
            ancestor = ancestor.parent
        if node.parent and ancestor:
            message = f"`{policy}` cannot extend itself, even through others"
            checker.error(Code.CYCLE, message, node.parent.span)
        else:
            policy.parent = parent
    _choose_default(checker)
    return declared


def _choose_default(checker: Checker) -> None:
    """A pack's choice overrules those of the packs that it requires."""
    names = []
    for manifest in checker.program.manifests:
        if text := manifest.text("policy"):
            names.append(s.Name(manifest.owned(manifest.span("policy")), text))
    chosen = {name: checker.look_up(checker.program.policies, name) for name in names}
    known, message = [name for name in names if chosen[name]], "each names a default policy"
    standing = conflicts.settled(checker, known, message, lambda a, b: chosen[a] != chosen[b])
    checker.program.default_policy = chosen[standing[-1]] if standing else None


def check_answers(
    checker: Checker, declarations: Sequence[s.Declaration], declared: dict[s.Policy, Policy]
) -> None:
    given: dict[tuple[Policy, Question], list[Routine]] = defaultdict(list)
    for node in declarations:
        if not isinstance(node, s.Policy | s.ExtendPolicy):
            continue
        if isinstance(node, s.Policy):
            policy: Policy | None = declared[node]
        else:
            policy = checker.look_up(checker.program.policies, node.name)
        for answer in s.only(s.PolicyAnswer, node.answers):
            if policy and (question := checker.look_up(checker.program.questions, answer.name)):
                policy.answers[question] = _answer(checker, policy, question, answer)
                given[policy, question].append(policy.answers[question])
    for (policy, question), answers in given.items():
        conflicts.settled(checker, answers, f"`{policy}` answers `{question}` twice")


def _answer(checker: Checker, policy: Policy, question: Question, node: s.PolicyAnswer) -> Routine:
    named = f"{policy}.{question}", node.name.span, node.doc
    routine = Routine(*named, Role.ANSWER, question.parameters, question.result)
    checker.program.bodies[routine] = statements.routine_body(
        CodeScope.of(checker, routine), node.body
    )
    return routine
