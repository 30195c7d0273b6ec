"""What decides a game besides its packs: each answer and each die, in the order that they came."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from rulekeep.runtime.events import Audience
from rulekeep.runtime.run import Pause
from rulekeep.runtime.values import Record
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.tree import Value


class Answer(NamedTuple):
    """A move that answers a question, by its key `pack::name`, with an option's id or a number."""

    question: str
    id: str


class Face(NamedTuple):
    """A die, or a lot, which also names what was `drawn`."""

    sides: int
    face: int
    drawn: str | None = None

    def __str__(self) -> str:
        return f"d{self.sides}={self.face}"


Move: TypeAlias = Answer | Face


class Choice(NamedTuple):
    """An answer as any machine can take it: a number or a text, or else a `place` from 1 among
    those allowed. If it is an `entry`, that finds it sooner.
    """

    place: int = 0
    value: int | str | None = None
    entry: Entry | None = None

    def value_at(self, pause: Pause) -> Value:
        if self.entry:
            return pause.host.machine.records[self.entry]
        return pause.choice_at(self.place) if self.place else self.value


class AnswerContext(NamedTuple):
    """Who an answer was for, if the question's first argument is a record, and how it was put."""

    participant: tuple[str, str] | None
    label: str
    cautions: frozenset[str]
    choice: Choice = Choice()
    path: str | None = None
    """That of the participant, which decides whose seat gave the answer."""
    audience: Audience = None

    @classmethod
    def of(cls, pause: Pause, id_: str) -> AnswerContext:
        who, option = participant_at(pause), pause.menu.option(id_)
        label, cautions = pause.menu.label_of(id_), frozenset(option.cautions if option else ())
        return cls(who, label, cautions, path=pause.participant, audience=pause.audience)


def participant_at(pause: Pause | None) -> tuple[str, str] | None:
    """The id and the name of whoever is asked. They outlast a replay, which makes new records."""
    who = next(iter(pause.arguments), None) if pause else None
    return (who.id, who.label()) if isinstance(who, Record) else None


def choice_for(pause: Pause, value: Value) -> Choice:
    if types.present(pause.question.result) in (types.INT, types.TEXT):
        return Choice(value=value)
    entry = pause.host.machine.entries.get(value) if isinstance(value, Record) else None
    return Choice(pause.place_of(value), entry=entry)
