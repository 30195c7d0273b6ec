"""Evaluates an expression once, with its narration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulekeep.ir import Mode
from rulekeep.languages import ORIGINAL, Language
from rulekeep.query.playing import Playing
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.events import Event
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import id_of
from rulekeep.simulate.job import Job
from rulekeep_dsl.codes import Code


@dataclass(frozen=True)
class Evaluation:
    """What the expression and each watched one came to, written as ids."""

    result: str
    watch: dict[str, str]
    told: str
    """The result for a person to read: the same, but with its texts in the language."""


def evaluate(
    query: CheckedQuery,
    seed: int,
    faces: Sequence[int | str],
    show: Callable[[Event], None],
    language: Language = ORIGINAL,
) -> Evaluation:
    """`faces` are rolled first, and must all be used. Events are made ready for the `language`."""
    dice = ScriptedDice(faces, SeededDice(seed))
    playing = Playing(
        query,
        Job(query.program, query.routines, Mode(True, makes_phrases=language is not ORIGINAL)),
    )
    playing.die, playing.show = dice, show
    machine, result = playing.play(seed, lots=Random(seed))
    if message := dice.unused():
        raise RuleError(Code.SCRIPT, message, [Origin(query.main, query.main.span)])
    watch = {
        text: id_of(machine.call(watched), watched.result)
        for text, watched in query.watched.items()
    }
    told = id_of(result, query.main.result, text_id=language)
    return Evaluation(id_of(result, query.main.result), watch, told)
