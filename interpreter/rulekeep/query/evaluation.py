"""Evaluates an expression once, with its narration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulekeep.backends.python.module import compile_module
from rulekeep.loading import SEARCH
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.dice import Die, SeededDice
from rulekeep.runtime.errors import (
    Origin,
    RuleError,
)
from rulekeep.runtime.events import Event
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.run import Pause, Run, unattended
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import id_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.tree import Value


@dataclass(frozen=True)
class Outcome:
    """Values are written as ids."""

    result: str
    watch: dict[str, str]


def evaluate(
    query: CheckedQuery, seed: int, faces: Sequence[int | str], show: Callable[[Event], None]
) -> Outcome:
    """`faces` are rolled first, and must all be used."""
    dice = ScriptedDice(faces, SeededDice(seed))
    module = compile_module(query.program, query.routines)
    play = _answering if query.is_compiled else _searching
    machine, result = play(query, module, seed, dice, show)
    if message := dice.unused():
        raise RuleError(Code.SCRIPT, message, [Origin(query.main, query.main.span)])
    watch = {
        text: id_of(machine.call(watched), watched.result)
        for text, watched in query.watched.items()
    }
    return Outcome(id_of(result, query.main.result), watch)


def _answering(
    query: CheckedQuery, module: Module, seed: int, dice: Die, show: Callable[[Event], None]
) -> tuple[Machine, Value]:
    host, random = Host(module, dice), Random(seed)
    query.prepare(host.machine)

    def flush() -> None:
        for event in host.take_events():
            show(event)

    def answer(pause: Pause) -> Value:
        flush()
        return pause.ask_policy(query.policy, random)

    try:
        return host.machine, Run(host, query.main).finish(answer)
    finally:
        flush()


def _searching(
    query: CheckedQuery, module: Module, seed: int, dice: Die, show: Callable[[Event], None]
) -> tuple[Machine, Value]:
    from rulekeep.play.search import answering
    from rulekeep.play.session import Session
    from rulekeep.play.setup import Playable, Setup

    session, answer = Session(Playable(Setup(()), query.main, module), seed), answering(SEARCH)
    session.supply = dice

    def flush() -> None:
        for traced in session.take_traced():
            show(traced.event)

    try:
        session.begin(query.asked.start)
        for _ in unattended(session):
            flush()
            session.answer(answer(session))
    finally:
        flush()
    return session.machine, session.final_value
