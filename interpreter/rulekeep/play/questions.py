"""A question as plain data, which is all that a host needs to draw it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulekeep.play.log import participant_at
from rulekeep.play.seats import Seats
from rulekeep.runtime import events, several
from rulekeep.runtime.events import NumberRange
from rulekeep.runtime.phrases import description
from rulekeep.runtime.run import Pause
from rulekeep_dsl.typed import types


@dataclass(frozen=True)
class Event:
    """Something shown. `text` is enough to follow the game; `data` depends on `type`."""

    type: str
    text: str
    data: Mapping[str, Any] = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Option:
    """One answer on a menu. `refusal` says why it cannot be chosen, and is None if it can."""

    id: str
    label: str
    details: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    refusal: str | None = None
    is_hopeless: bool = False
    previews: tuple[tuple[str, int], ...] = field(default=(), repr=False)
    """The label of each, and how many of the details come before it."""


@dataclass(frozen=True)
class Question:
    """What a game waits on. `participant` is the id of its first argument, if that is a record."""

    id: str
    prompt: str
    participant: str | None
    options: tuple[Option, ...]
    numbers: tuple[NumberRange, ...]
    default: str | None
    events: tuple[Event, ...]
    """What is shown above the prompt."""
    longest_text: int = 0
    """More than 0 if any line of text up to that length is an answer."""
    is_numeric: bool = False
    """Whether its answers are numbers, so that no option may be picked by its place."""
    about: str = field(default="", repr=False)
    several: NumberRange | None = None
    """How many options it takes, if it takes several. An answer's id is then as in `[a, b]`."""
    seat: str = ""
    """The id of the seat that it belongs to."""
    default_label: str = field(default="", repr=False)
    """The default as a player reads it."""

    @property
    def allowed(self) -> list[Option]:
        return [option for option in self.options if option.refusal is None]

    def option(self, id_: str) -> Option | None:
        return next((option for option in self.options if option.id == id_), None)

    def chosen(self, id_: str) -> Option:
        """The option with this id. A number or a typed text stands for itself."""
        if self.several:
            return Option(id_, several.label_of(each.label for each in self.taken_by(id_)))
        return self.option(id_) or Option(id_, self.default_label if id_ == self.default else id_)

    def taken_by(self, id_: str) -> list[Option]:
        """The options that the answer with this id takes, be they one or several."""
        known = [option.id for option in self.options]
        ids = several.ids_in(id_, known) if self.several else [id_]
        return list(filter(None, map(self.option, ids)))


def question_at(pause: Pause, seats: Seats) -> Question:
    seat = seats.asked(pause)
    menu, participant = pause.menu, participant_at(pause)
    return Question(
        pause.question.name,
        menu.prompt,
        participant[0] if participant else None,
        tuple(map(_plain_option, menu.options)),
        tuple(menu.numbers),
        menu.default,
        plain_events(event for event in menu.events if seats.is_shown(seat, event)),
        menu.longest_text,
        bool(menu.numbers) or types.present(pause.question.option_type) is types.INT,
        description(pause.question.doc.text, pause.question.span),
        menu.several,
        seat.id,
        "" if menu.default is None else menu.label_of(menu.default),
    )


def _plain_option(option: events.Option) -> Option:
    labels = (label for label, _ in option.previews)
    return Option(
        option.id,
        option.label,
        tuple(option.details),
        tuple(option.cautions),
        option.refusal,
        option.is_hopeless,
        tuple(zip(labels, option.details_before, strict=True)),
    )


def plain_events(shown: Iterable[events.Event]) -> tuple[Event, ...]:
    written = (event.as_json() for event in shown)
    return tuple(Event(data.pop("type"), data.pop("text"), data) for data in written)
