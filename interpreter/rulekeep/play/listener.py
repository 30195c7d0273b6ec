"""The host of a session. It notes which rules each event came from, and what is being rolled."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulekeep.play.checkpoints.history import Story
from rulekeep.play.lots import Lot
from rulekeep.runtime.dice import Die, Sides
from rulekeep.runtime.errors import GENERATED, Origin
from rulekeep.runtime.events import Answered, Audience, Event, Heading, Note, Say
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.phrases import Capitalised, any_of, captioned, phrase, together, with_remark
from rulekeep.runtime.run import BadAnswer, Pause
from rulekeep.runtime.values import Record, face_called, question_called, text_of
from rulekeep_dsl.typed.dice import Dice, Pool
from rulekeep_dsl.typed.tree import Value

_RETOLD_AS: dict[str, type[Say | Heading | Note]] = {"heading": Heading, "note": Note}


class TracedEvent(NamedTuple):
    """An event, and the rules that were running when it was shown, the innermost last."""

    event: Event
    chain: Sequence[Origin]


@dataclass
class DieWanted(Exception):
    """The player is to roll one of `dice` by hand. It unwinds the run, which is then replayed."""

    title: str
    dice: Dice
    sides: int

    @property
    def die(self) -> Pool:
        return self.sides.pool if isinstance(self.sides, Sides) else Pool(1, 1, self.sides)

    @property
    def faces(self) -> dict[str, str]:
        """The id and the name of each different face."""
        die = self.die
        return {face: face_called(face) if die.symbols else face for face in die.printed}

    @property
    def refusal(self) -> BadAnswer:
        """For a face that the die does not have."""
        if isinstance(self.sides, Sides):
            return BadAnswer(phrase("This die shows {faces}.", faces=any_of(self.faces.values())))
        return BadAnswer(phrase("This die shows 1 to {sides}.", sides=self.sides))

    @property
    def request(self) -> str:
        die, whole = self.die, str(self.dice._replace(constant=0))
        if die.symbols or die.numbers:
            order, whole = phrase("Roll a die with {faces}", faces=any_of(self.faces.values())), ""
        elif die.is_fate:
            order = phrase("Roll a Fate die")
        else:
            order = phrase("Roll a d{sides}", sides=self.sides)
        about = together(self.title, "" if whole == f"d{self.sides}" else whole, between=", ")
        # For translators: {roll_a_die} is a sentence such as "Roll a d6 (Attack, 2d6)".
        return phrase("{roll_a_die}. What does it show?", roll_a_die=with_remark(order, about))


class SessionHost(Host):
    def __init__(self, module: Module, die: Die) -> None:
        self.drawing: Lot | None = None
        self._chains: dict[int, list[Origin]] = {}
        super().__init__(module, die)

    def take_traced(self) -> list[TracedEvent]:
        traced_events = [
            TracedEvent(event, self._chains.get(id(event), ())) for event in self.take_events()
        ]
        self._chains.clear()
        return traced_events

    def draw(self, origin: Origin, count: int, among: Value, type_: Any) -> int:
        self.drawing = Lot(self.machine, origin, among, type_)
        try:
            return super().draw(origin, count, among, type_)
        finally:
            self.drawing = None

    def retell(self, story: Story, origin: Origin) -> None:
        for type_, text, *witnesses in story:
            retold = _RETOLD_AS.get(type_, Say)
            self.events.append(retold(origin, text, audience=frozenset(witnesses) or None))

    def tell_of_answer(self, pause: Pause, value: Value) -> None:
        """Adds the answer to the story, for the other seats."""
        who, words = next(iter(pause.arguments), None), question_called(pause.question)
        subject = with_remark(who.label(), words) if isinstance(who, Record) else Capitalised(words)
        text = captioned(subject, text_of(value, pause.question.result) or phrase("none"))
        self.events.append(
            Answered(pause.chain[-1], text, pause.participant, audience=pause.audience)
        )

    def _show(self, event: Event) -> None:
        super()._show(event)
        self._chains[id(self.events[-1])] = running_rules(self.machine)


def line_of(event: Event, audience: Audience) -> Sequence[str]:
    """The event as a `Story` keeps it, for these witnesses."""
    return (event.type, str(event), *sorted(audience or ()))


def running_rules(machine: Machine) -> list[Origin]:
    """Those that have called the host, the innermost last."""
    chain, frame = [], inspect.currentframe()
    while frame := frame and frame.f_back:
        is_rule = frame.f_code.co_filename == GENERATED
        if is_rule and (origin := machine.module.origins[frame.f_lineno - 1]):
            chain.append(origin)
    return chain[::-1]
