"""Evaluates an expression once, with its narration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulekeep.codegen.module import compile_module
from rulekeep.measure.query import CheckedQuery
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import (
    Origin,
    RuleError,
)
from rulekeep.runtime.events import Event
from rulekeep.runtime.host import Host
from rulekeep.runtime.run import Pause, Run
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
    host = Host(compile_module(query.program, query.routines), dice)
    random = Random(seed)

    def flush() -> None:
        for event in host.take_events():
            show(event)

    def answer(pause: Pause) -> Value:
        flush()
        return pause.ask_policy(query.policy, random)

    try:
        result = Run(host, query.main).finish(answer)
    finally:
        flush()
    if message := dice.unused():
        raise RuleError(Code.SCRIPT, message, [Origin(query.main, query.main.span)])
    watch = {
        text: id_of(host.machine.call(watched), watched.result)
        for text, watched in query.watched.items()
    }
    return Outcome(id_of(result, query.main.result), watch)
