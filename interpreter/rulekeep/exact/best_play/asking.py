"""Rewrites a program so that it stops wherever a player chooses, or is shown anything."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Question, Routine, Variable
from rulekeep_dsl.typed.types import NOTHING

MENU = "menu"
"""Shown before what only the one who is asked need see."""


def with_choices(
    program: Program, chosen: Container[Question], showing: Question | None
) -> Program:
    """A chosen question gains a last argument: the answers that it allows.

    With `showing`, all narration becomes that question, whose arguments are what is shown.
    """

    def show(*values: t.Expression) -> t.Evaluate:
        assert showing is not None
        span = values[0].span
        return t.Evaluate(span, t.Ask(span, NOTHING, showing, values))

    def ask(node: t.Ask) -> t.Expression:
        span, question = node.span, node.question
        body: list[t.Statement] = []
        arguments = tuple(build.held(argument, body) for argument in node.arguments)
        if showing:
            for command in program.commands:
                nobody = tuple(build.constant(span, None) for _ in command.parameters)
                body.append(t.Evaluate(span, t.Call(span, NOTHING, command, nobody)))
            body.append(show(build.constant(span, MENU)))
            body.append(t.Evaluate(span, t.Call(span, NOTHING, question.menu, arguments)))
        choices = t.Call(span, question.choices.result, question.choices, arguments)
        return build.do(body, replace(node, arguments=(*arguments, choices)))

    def change(node: Any) -> Any:
        if isinstance(node, t.Aside) and not showing:
            return ()
        node = t.rebuild(node, change)
        match node:
            case t.Ask() if node.question in chosen:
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

    bodies = {routine: t.rebuild_all(body, change) for routine, body in program.bodies.items()}
    return replace(program, bodies=bodies)


def shuffling_first(program: Program, main: Routine, decks: Sequence[Variable]) -> Program:
    span = main.span
    shuffles = (
        t.SetVariable(span, deck, t.Shuffle(span, deck.type, build.variable(deck, span)))
        for deck in decks
    )
    return replace(program, bodies=program.bodies | {main: (*shuffles, *program.bodies[main])})
