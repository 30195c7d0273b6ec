"""What happened inside some runs: the answers that they were offered and gave, and their events."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, fields
from functools import partial
from typing import NamedTuple

from rulekeep.runtime.machine import Machine
from rulekeep.runtime.run import Pause
from rulekeep.runtime.values import id_of
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, Enumeration, Type

_MOST_OPTIONS = 200


class Offer(NamedTuple):
    question: str
    option: str


class Measure(NamedTuple):
    """The total of an event's `amount`, or with none its count, where its field `by` is `value`."""

    event: str
    amount: str = ""
    by: str = ""
    value: str = ""


@dataclass(frozen=True)
class Details:
    """`takers` are the runs in which an option was taken. They and `totals` are by result."""

    runs: Counter[str] = field(default_factory=Counter)
    offered: Counter[Offer] = field(default_factory=Counter)
    taken: Counter[Offer] = field(default_factory=Counter)
    takers: Counter[tuple[Offer, str]] = field(default_factory=Counter)
    totals: Counter[tuple[Measure, str]] = field(default_factory=Counter)

    def __add__(self, other: Details) -> Details:
        both = Details()
        for part in fields(self):  # Adding counters would lose the totals that are negative.
            getattr(both, part.name).update(getattr(self, part.name))
            getattr(both, part.name).update(getattr(other, part.name))
        return both


def _is_category(type_: Type) -> bool:
    inner = types.present(type_)
    return inner is BOOL or isinstance(inner, Enumeration) or types.is_record(inner)


class Observer:
    """It takes note of one run at a time."""

    def __init__(self) -> None:
        self.details = Details()
        self._offers: Counter[tuple[str, tuple[str, ...], str]] = Counter()
        self._events: Counter[tuple[Routine, tuple[Value, ...]]] = Counter()

    def watch(self, machine: Machine) -> None:
        for event in (event for event in machine.program.events if event in machine.module.names):
            machine.intercept(event, partial(self._announced, event))

    def _announced(self, event: Routine, *arguments: Value) -> None:
        kept = (
            id_of(value, part.type)
            if _is_category(part.type)
            else value
            if part.type is INT
            else None
            for value, part in zip(arguments, event.parameters, strict=True)
        )
        self._events[event, tuple(kept)] += 1

    def answered(self, pause: Pause, value: Value) -> None:
        question, type_ = pause.question, pause.question.result
        if types.present(type_) is not TEXT or not pause.menu.longest_text:
            options = tuple(id_of(option, type_) for option in pause.first_choices(_MOST_OPTIONS))
            self._offers[question.name, options, id_of(value, type_)] += 1

    def end_run(self, result: str | None) -> None:
        """With no result, the run is not counted."""
        if result is not None:
            self.details.runs[result] += 1
            self._count_answers(result)
            self._count_events(result)
        self._offers.clear()
        self._events.clear()

    def _count_answers(self, result: str) -> None:
        for (question, options, answer), times in self._offers.items():
            for option in dict.fromkeys((*options, answer)):
                self.details.offered[Offer(question, option)] += times
            self.details.taken[Offer(question, answer)] += times
        taken = {Offer(question, answer) for question, _, answer in self._offers}
        self.details.takers.update((offer, result) for offer in taken)

    def _count_events(self, result: str) -> None:
        for (event, values), times in self._events.items():
            named = [
                (part.name, value) for part, value in zip(event.parameters, values, strict=True)
            ]
            groups = [("", ""), *(pair for pair in named if isinstance(pair[1], str))]
            for amount, size in [("", 1), *(pair for pair in named if isinstance(pair[1], int))]:
                for group in groups:
                    self.details.totals[Measure(event.name, amount, *group), result] += size * times
