"""The host that compiled code calls while somebody is listening. Each method is one request."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partialmethod
from typing import Any

from rulekeep.runtime import events, several
from rulekeep.runtime.dice import Die, Thrown, throw
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Audience, Event, Menu, NumberRange, Option, Parts
from rulekeep.runtime.helpers import is_typable, parts_of
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.meter import ITEMS_PER_STEP
from rulekeep.runtime.phrases import phrase, together
from rulekeep.runtime.values import Deferred, Labelled, Record, id_of, stock_prompt
from rulekeep_dsl import limits
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.participants import is_known_by_id
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type

_STEPS_PER_EVENT = 10
_FLOOD = 100
_KEPT_AT_EACH_END = 6


class Host:
    def __init__(self, module: Module, die: Die) -> None:
        self.events: list[Event] = []
        self._menu: Menu
        self._defaults: list[Value] = []
        self.audiences: list[frozenset[str]] = []
        """That of each `secretly` that is running, the innermost last."""
        self.in_spotlight = ""
        self.rolling: tuple[str, Dice] | None = None
        """The title and the dice of the roll that is being made."""
        self.machine = Machine(module, die, self)

    def take_events(self) -> list[Event]:
        taken, self.events = self.events, []
        return taken

    def abridge(self) -> None:
        """Leaves out the middle of a flood, which would bury the error that ends it."""
        if len(flood := self.events[_KEPT_AT_EACH_END:-_KEPT_AT_EACH_END]) > _FLOOD:
            gap = events.Say(flood[0].origin, f"({len(flood):,} more lines are left out.)")
            self.events[_KEPT_AT_EACH_END:-_KEPT_AT_EACH_END] = [gap]

    def _show(self, event: Event) -> None:
        # A roll has paid for its dice, in quiet code too, so only a long account of it costs more.
        price = 0 if isinstance(event, events.Rolled) else _STEPS_PER_EVENT
        self.machine.meter.spend_narrating(price + len(str(event)) // ITEMS_PER_STEP)
        if self.audiences or self.in_spotlight:
            event = replace(event, audience=self.audience, spotlight=self.in_spotlight)
        self.events.append(event)

    # Secrets

    @property
    def audience(self) -> Audience:
        """Who sees what is shown, rolled or answered now."""
        return self.audiences[-1] if self.audiences else None

    def begin_secret(self, origin: Origin, witnesses: Sequence[Record | None]) -> None:
        self.audiences.append(frozenset(self.path_of(who) for who in witnesses if who))

    def end_secret(self, origin: Origin) -> None:
        self.audiences.pop()

    @contextmanager
    def apart(self) -> Iterator[list[Event]]:
        """Collects what is shown meanwhile, as no part of the story or of any secret in it."""
        before = self.events, self.audiences, self.in_spotlight
        self.events, self.audiences = [], []
        try:
            yield self.events
        finally:
            self.events, self.audiences, self.in_spotlight = before

    def path_of(self, participant: Record) -> str:
        """That of the entry which the record is, or is a copy of. It is empty if there is none."""
        if not hasattr(self, "machine"):  # Defaults are worked out while it is being made.
            return ""
        machine, program = self.machine, self.machine.program
        if entry := machine.entries.get(participant):
            return entry.name
        originals = machine.originals(participant)
        return next((each.name for each in originals if is_known_by_id(program, each)), "")

    # Showing

    def _show_new(self, sort: Callable[..., Event], origin: Origin, *arguments: Any) -> None:
        self._show(sort(origin, *arguments))

    say = partialmethod(_show_new, events.Say)
    heading = partialmethod(_show_new, events.Heading)
    note = partialmethod(_show_new, events.Note)
    table = partialmethod(_show_new, events.Table)
    gauge = partialmethod(_show_new, events.Gauge)
    track = partialmethod(_show_new, events.Track)
    boxes = partialmethod(_show_new, events.Boxes)
    token = partialmethod(_show_new, events.Token)
    setback = partialmethod(_show_new, events.Setback)
    downfall = partialmethod(_show_new, events.Downfall)
    triumph = partialmethod(_show_new, events.Triumph)

    def spotlight(self, origin: Origin, label: str) -> None:
        """Everyone sees whose turn it is, so one that is taken in secret is not named."""
        if not self.audiences:
            self.in_spotlight = label

    def trace(self, origin: Origin, probe: Callable[..., None], *values: Value) -> None:
        if hasattr(self, "machine"):  # Defaults are worked out while it is being made.
            probe(self, origin, *values)

    # Numbers with names

    def labelled(self, origin: Origin, total: int, parts: Sequence[tuple[str, int, str]]) -> int:
        result = Labelled(total)
        result.parts = tuple(
            part for label, amount in _applying(parts) for part in parts_of(amount, label)
        )
        return result

    def roll(
        self,
        origin: Origin,
        dice: Dice,
        bonuses: Sequence[int],
        labels: Sequence[str],
        target: int | None,
        title: str,
        extra: Dice | None,
        has_total: bool,
    ) -> tuple[Value, ...]:
        natural, faces, dropped, symbols = self.throw(dice, title)
        total = natural + dice.constant + sum(bonuses)
        parts = [part for named in zip(bonuses, labels, strict=True) for part in parts_of(*named)]
        if dice.constant:
            parts.insert(0, ("", dice.constant))
        for label, amount in self._added(extra) if extra else ():
            parts.append((label, amount))
            total += amount
        notation = str(Dice(dice.terms))
        outcome = () if symbols else faces, dropped, natural, tuple(parts), total, target
        shown = tuple(map(str, symbols)), _counting(dice), has_total
        if dice.terms or bonuses or target is not None:  # A plain number is no news.
            reasons = _reasons(dice, target)
            self._show(events.Rolled(origin, title, notation, *outcome, reasons, *shown))
        result = total, natural, tuple(sorted(faces))
        return result if target is None else (*result, target)

    def throw(self, dice: Dice, title: str) -> Thrown:
        self.rolling = title, dice
        try:
            return throw(dice, self.machine.die)
        finally:
            self.rolling = None

    def _added(self, extra: Dice) -> Iterator[tuple[str, int]]:
        for weight, pool in extra.terms:
            thrown = self.throw(Dice(((weight, pool),)), pool.label)
            yield together(pool.label, f"({pool})", between=" "), thrown.natural
        if extra.constant:
            yield "", extra.constant

    def draw(self, origin: Origin, count: int, among: Value, type_: Type) -> int:
        return self.machine.lot(count)

    # Menus

    def menu(self, question: Question, arguments: Sequence[Value]) -> Menu:
        """Lists every option. Ids that would be the same are told apart by a number."""
        self._menu = menu = Menu(question, stock_prompt(question))
        self._defaults = []
        with self.apart() as menu.events, self.machine.meter.narrating():
            self.machine.function(question.menu)(*arguments)
        _number_repeated_ids(menu.options)
        if menu.several:
            least, most = menu.several
            menu.several = NumberRange(max(least, 0), min(most or 0, len(menu.allowed)))
        for value in self._defaults:
            in_range = isinstance(value, int) and any(value in span for span in menu.numbers)
            if menu.several:
                if (taken := menu.taking(value)) is not None:
                    menu.default = several.id_of(option.id for option in taken)
            elif option := menu.offering(value):
                menu.default = option.id
            elif in_range or (isinstance(value, str) and is_typable(value, menu.longest_text)):
                menu.default = id_of(value, question.result)
                menu.default_text = value if isinstance(value, str) else ""
        return menu

    def prompt(self, origin: Origin, text: str) -> None:
        self._menu.prompt = text

    def default(self, origin: Origin, value: Value) -> None:
        self._defaults.append(value)

    def number(self, origin: Origin, least: int, most: int | None) -> None:
        if most is None or least <= most:
            self._menu.numbers.append(NumberRange(least, most))

    def several(self, origin: Origin, least: int, most: int) -> None:
        self._menu.several = NumberRange(least, most)

    def typed(self, origin: Origin, longest: int) -> None:
        self._menu.longest_text = max(self._menu.longest_text, min(longest, limits.TYPED_LENGTH))

    def option(self, origin: Origin, value: Value, id_: str, label: str) -> None:
        self.machine.meter.spend_narrating(_STEPS_PER_EVENT)
        self._menu.options.append(Option(str(id_), label, value))

    def detail(self, origin: Origin, text: str) -> None:
        self._menu.options[-1].details.append(text)

    def caution(self, origin: Origin, text: str) -> None:
        self._menu.options[-1].cautions.append(text)

    def discourage(self, origin: Origin, text: str) -> None:
        self.caution(origin, text)
        self._menu.options[-1].is_hopeless = True

    def disable(self, origin: Origin, reason: str) -> None:
        self._menu.options[-1].refusal = reason

    def preview(self, origin: Origin, label: str, call: Deferred) -> None:
        option = self._menu.options[-1]
        option.previews.append((label, call))
        option.details_before.append(len(option.details))


def _number_repeated_ids(options: Sequence[Option]) -> None:
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for option in options:
        written = option.id
        while option.id in taken:
            copies[written] += 1
            option.id = f"{written}_{copies[written] + 1}"
        taken.add(option.id)


def _applying(parts: Sequence[tuple[str, int, str]]) -> Iterator[tuple[str, int]]:
    """Every part in no group, and the first best bonus and first worst penalty of each group."""
    winners: dict[tuple[str, bool], int] = {}
    for place, (_, amount, group) in enumerate(parts):
        leader = winners.setdefault((group, amount > 0), place)
        if abs(amount) > abs(parts[leader][1]):
            winners[group, amount > 0] = place
    for place, (label, amount, group) in enumerate(parts):
        if not group or (amount and place in winners.values()):
            yield label, amount


def _counting(dice: Dice) -> str:
    match dice.terms:
        case [(1, pool)] if step := pool.counting:
            if step.word == "cs>=":
                return phrase("{face} or more", face=step.amount)
            is_exact = step.word == "cs="
            return str(step.amount) if is_exact else phrase("{face} or less", face=step.amount)
    return ""


def _reasons(dice: Dice, target: int | None) -> tuple[tuple[str, Parts], ...]:
    """A lone part is news only in the number of dice, where it names what is being rolled."""
    numbers: list[tuple[str, int | None]] = []
    for _, pool in dice.terms:
        numbers += [(phrase("dice"), pool.number), (phrase("sides"), pool.high)]
        numbers += ((phrase("needs") if word[:2] == "cs" else word, at) for word, at in pool.steps)
    return tuple(
        (what, number.parts)
        for what, number in [*numbers, (phrase("target"), target)]
        if isinstance(number, Labelled) and len(number.parts) >= (1 if what == "dice" else 2)
    )
