"""Rewrites a program so that it stops wherever a player chooses, or is shown anything."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rulekeep.exact.open_questions import openness_of, refusing_open_lists
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Policy, Question, Routine, Variable
from rulekeep_dsl.typed.types import NOTHING

MENU = "menu"
"""Shown before what only the one who is asked need see."""


def with_choices(
    program: Program,
    policy: Policy | None,
    chosen: Collection[Question],
    showing: Question | None,
    *,
    has_sides: bool,
) -> tuple[Program, Policy | None]:
    """Gives each chosen question two more arguments: whether it is open, and its listed answers.

    With `showing`, all narration becomes that question, whose arguments are what is shown. So do
    the policy's answers to the other questions, and their menus unless the game `has_sides`.
    """
    added: dict[Routine, t.Block] = {}
    listings = {question: replace(question.choices) for question in chosen}
    openness: dict[Question, Routine] = {}
    for question, listing in listings.items():
        added[listing] = program.bodies[question.choices]
        if found := openness_of(program, question):
            openness[question], added[found[0]] = found
    program, policy = refusing_open_lists(program, policy)

    def show(*values: t.Expression) -> t.Evaluate:
        assert showing is not None
        span = values[0].span
        return t.Evaluate(span, t.Ask(span, NOTHING, showing, values))

    def ask(node: t.Ask) -> t.Expression:
        span, question = node.span, node.question
        body: list[t.Statement] = []
        arguments = tuple(build.held(argument, body) for argument in node.arguments)

        def call(routine: Routine) -> t.Call:
            return t.Call(span, routine.result, routine, arguments)

        if showing and (question in chosen or not has_sides):
            for command in program.commands:
                nobody = tuple(build.constant(span, None) for _ in command.parameters)
                body.append(t.Evaluate(span, t.Call(span, NOTHING, command, nobody)))
            body.append(show(build.constant(span, MENU)))
            body.append(t.Evaluate(span, call(question.menu)))
        if question not in chosen:
            answer = build.held(replace(node, arguments=arguments), body)
            return build.do(
                [*body, show(answer) if has_sides else show(*arguments, answer)], answer
            )
        is_open = call(openness[question]) if question in openness else build.constant(span, False)
        more = is_open, call(listings[question])
        return build.do(body, replace(node, arguments=(*arguments, *more)))

    def change(node: Any) -> Any:
        if isinstance(node, t.Aside) and not showing:
            return ()
        node = t.rebuild(node, change)
        match node:
            case t.Ask() if showing or node.question in chosen:
                return ask(node)
            case t.Aside():
                return node.body
            case t.Evaluate(value=t.HostCall(request=Request.PREVIEW | Request.DEFAULT)):
                return ()
            case t.Evaluate(value=t.HostCall(request=Request.OPTION, arguments=[_, *names])):
                return show(*names)
            case t.Evaluate(value=t.HostCall(arguments=[_, *_] as arguments)) if showing:
                return show(*arguments)
            case t.Roll() if showing:
                body: list[t.Statement] = []
                rolled = build.held(node, body)
                return build.do([*body, show(node.title, rolled)], rolled)
        return node

    bodies = (program.bodies | added).items()
    return replace(program, bodies={to: t.rebuild_all(body, change) for to, body in bodies}), policy


def shuffling_first(program: Program, main: Routine, decks: Sequence[Variable]) -> Program:
    """The program with these decks shuffled as `main` begins, so that nobody knows their order."""
    span = main.span
    shuffles = (
        t.SetVariable(span, deck, t.Shuffle(span, deck.type, build.variable(deck, span)))
        for deck in decks
    )
    return replace(program, bodies=program.bodies | {main: (*shuffles, *program.bodies[main])})
