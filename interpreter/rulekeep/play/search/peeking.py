"""Finds the answers of a policy that may read what the seat that is asked has not seen."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import TypeAlias

from rulekeep.play.knowledge.guarding import offered_by
from rulekeep.play.knowledge.places import Place
from rulekeep.play.setup import STATUS, Playable
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Question, Routine

Reading: TypeAlias = tuple[int | None, Place]
"""A variable or a field. With a number, it is the field of that argument of the question."""
Given: TypeAlias = Mapping[Local, int]
"""The parameters that stand for the question's arguments."""


def peeked_at(game: Playable, changing: Container[Place]) -> set[Question]:
    """The questions at which the default policy reads something `changing` that is not in view."""
    program, found = game.program, set()
    for question in program.questions:
        answer = program.default_policy and program.default_policy.answer_to(question)
        if isinstance(answer, Routine) and answer is not question.usual:
            read = _read_by(game, question, answer) - _in_view(game, question)
            if any(place in changing for _, place in read):
                found.add(question)
    return found


def _argument(node: t.Expression, given: Given) -> int | None:
    return given.get(node.local) if isinstance(node, t.Get) else None


def _reading(node: object, given: Given) -> Reading | None:
    if isinstance(node, t.GetField):
        return _argument(node.record, given), node.field
    return (None, node.variable) if isinstance(node, t.GetVariable) else None


def _read_by(game: Playable, question: Question, answer: Routine) -> set[Reading]:
    """The question's own choices and default are in view, whatever they read."""
    program, found = game.program, set[Reading]()
    whole: tuple[int | None, ...] = tuple(range(len(question.parameters)))
    waiting, met = [(answer, whole)], {(question.choices, whole), (question.usual, whole)}
    while waiting:
        routine, arguments = waiting.pop()
        nodes = list(t.walk(*program.bodies[routine]))
        changed = {node.local for node in nodes if isinstance(node, t.Set)}
        pairs = zip(routine.parameters, arguments, strict=False)
        given = {local: at for local, at in pairs if at is not None and local not in changed}
        for node in nodes:
            if reading := _reading(node, given):
                found.add(reading)
            for callee in program.callees(node):
                call = callee, tuple(_argument(each, given) for each in node.arguments)
                if call not in met:
                    met.add(call)
                    waiting.append(call)
    return found


def _in_view(game: Playable, question: Question) -> set[Reading | None]:
    """What its menu and the `status` line always show whole."""
    bodies, status = game.program.bodies, game.commands.get(STATUS)
    shown = [
        *_always_shown(bodies[question.menu]),
        *_always_shown(bodies[status] if status else ()),
    ]
    given = {local: at for at, local in enumerate(question.parameters)}
    return {
        _reading(node, given)
        for node in shown
        if not isinstance(node, t.GetField) or _argument(node.record, given) is not None
    }


def _always_shown(block: t.Block) -> Iterator[t.Expression]:
    for statement in block:
        match statement:
            case t.Aside(body=[t.Evaluate(value=t.HostCall(request=Request.BEGIN_SECRET))]):
                return
            case t.Aside(body=[t.Evaluate(value=t.HostCall(arguments=[text]))]):
                yield from t.written_in(text)
            case t.For(body=[t.Aside(body=[t.Evaluate(value=t.HostCall() as call)]), *_]):
                value = offered_by(call) if call.request is Request.OPTION else None
                is_whole = isinstance(value, t.Get) and value.local is statement.local
                if is_whole and not t.breaks(statement.body):
                    yield statement.items
        if any(t.each(t.Return, statement)):
            return
