"""How bots choose among the answers that a menu allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import NumberRange
from rulekeep.runtime.run import Pause, Run
from rulekeep.runtime.values import Record
from rulekeep_dsl import limits
from rulekeep_dsl.typed.symbols import Policy
from rulekeep_dsl.typed.tree import Value

_NUMBERS_TRIED = 10
_AWKWARD_TEXTS = ("x", '{Zo\u00eb}: "[b]" #1', "W" * limits.TYPED_LENGTH)


class Action(NamedTuple):
    """An answer, as the log names it and as the run takes it."""

    id: str
    value: Value


def choices(pause: Pause, random: Random) -> list[Action]:
    menu = pause.menu
    if menu.several:
        values = map(pause.choice_at, _places(pause.how_many(), random))
        return [Action(pause.id_of(value), value) for value in values]
    allowed = [Action(option.id, option.value) for option in menu.allowed]
    if longest := menu.longest_text:
        texts = (text[:longest] for text in (menu.default or "Bot", *_AWKWARD_TEXTS))
        allowed += (Action(text, text) for text in dict.fromkeys(texts) if not menu.option(text))
    return allowed + [Action(str(n), n) for span in menu.numbers for n in _numbers(span)]


def _places(count: int, random: Random) -> list[int]:
    """All of a few answers. Of many, the shortest, the longest and some by lot."""
    if count <= _NUMBERS_TRIED:
        return list(range(1, count + 1))
    return sorted({1, count, *(random.randint(1, count) for _ in range(_NUMBERS_TRIED))})


def _numbers(span: NumberRange) -> list[int]:
    """The first few, and the last: faults gather at the ends."""
    first = [n for n in range(span.least, span.least + _NUMBERS_TRIED) if n in span]
    return first if span.most is None or span.most in first else [*first, span.most]


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, run: Run) -> Action:
        assert run.pause is not None
        return self._random.choice(choices(run.pause, self._random))


class NoveltyBot:
    """Takes any answer that no run has taken. Otherwise it mostly plays sensibly, to get far.

    `taken` is shared by all runs, and `exploration` is how often it takes a rare answer instead.
    """

    def __init__(
        self, random: Random, taken: Counter[Hashable], policy: Policy | None, exploration: float
    ) -> None:
        self._random = random
        self._taken = taken
        self._policy = policy
        self._exploration = exploration

    def choose(self, run: Run) -> Action:
        pause = run.pause
        assert pause is not None
        allowed = choices(pause, self._random)
        times = [self._taken[_identity(pause, choice)] for choice in allowed]
        if untried := [choice for choice, count in zip(allowed, times, strict=True) if not count]:
            chosen = self._random.choice(untried)
        else:
            sensible = self._random.random() >= self._exploration and self._sensible(pause, allowed)
            chosen = sensible or self._random.choices(allowed, [1 / count for count in times])[0]
        self._taken[_identity(pause, chosen)] += 1
        return chosen

    def _sensible(self, pause: Pause, allowed: list[Action]) -> Action | None:
        """The policy's answer; else the default."""
        # A policy is not written for every corner that a bot gets into, so its faults are let be.
        with suppress(RuleError):
            value = pause.ask_policy(self._policy, self._random)
            return Action(pause.id_of(value), value)
        return next((choice for choice in allowed if choice.id == pause.menu.default), None)


def _identity(pause: Pause, choice: Action) -> Hashable:
    """Entries in different places may share an id, and a number is only a number.

    Several options can be taken in more ways than a bot could try, so only their count tells.
    """
    if pause.menu.several:
        return pause.question, len(choice.value)
    if isinstance(choice.value, Record):
        return pause.question, pause.host.machine.entries.get(choice.value, choice.id)
    return pause.question, "number" if choice.id.lstrip("-").isdecimal() else choice.id
