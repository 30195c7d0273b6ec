"""A *seat* is one mind at the table: whom it plays, who plays it, and what it may see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rulekeep.loading import Misuse
from rulekeep.runtime.events import Answered, Audience, Event
from rulekeep.runtime.run import Pause
from rulekeep_dsl.diagnostics import either, suggest
from rulekeep_dsl.typed import participants, types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry

PERSON = "person"
"""The player of a seat that a person sits in."""


@dataclass(frozen=True)
class Seat:
    """It plays these entries and their copies. The one with none plays all who have no seat.

    `player` is the name that it was given. With none, it is played as the game is: by the policy,
    or by a person.
    """

    entries: tuple[Entry, ...] = ()
    player: str | None = None

    @property
    def is_person(self) -> bool:
        """Whether a person plays it, in a game that people can play."""
        return self.player in (None, PERSON)

    @property
    def id(self) -> str:
        """Its participants as `--seat` names them."""
        return ",".join(entry.name for entry in self.entries)


@dataclass(frozen=True)
class Seats:
    """Those of one game: the packs' rivals in their order, any others that were named, and `rest`.

    Where there are rivals, or everyone has a seat, `rest` is no mind of its own. What is put to
    it is put to the whole table.
    """

    own: tuple[Seat, ...] = ()
    rest: Seat = Seat()
    is_full: bool = False

    @classmethod
    def of(cls, program: Program, written: Iterable[str] = (), rest: str | None = None) -> Seats:
        """`written` are as `--seat` takes them. `rest` plays every seat that they do not name."""
        if rest == PERSON and (namesakes := program.policies.called(PERSON)):
            rest = namesakes[-1].key
        named = [_seat(program, text) for text in written]
        entries = [entry for seat in named for entry in seat.entries]
        for entry in entries:
            if entries.count(entry) > 1:
                raise Misuse(f"`{entry.name}` is given two seats")
        sides = [tuple(entry for entry in side if entry not in entries) for side in program.rivals]
        seats = [*(Seat(side, rest) for side in sides if side), *named]
        rivals = [entry for side in program.rivals for entry in side]
        order = {entry: place for place, entry in enumerate(rivals)}
        seats.sort(key=lambda seat: min(order.get(entry, len(order)) for entry in seat.entries))
        is_full = bool(rivals or (entries and {*entries} >= {*_askable(program)}))
        return cls(tuple(seats), Seat((), rest), is_full)

    def __iter__(self) -> Iterator[Seat]:
        return iter((*self.own, self.rest))

    @property
    def are_several(self) -> bool:
        return bool(self.own)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self if seat.is_person and not self.is_whole_table(seat)]

    @property
    def written(self) -> list[str]:
        """Those that have a player of their own, as `--seat` takes them."""
        return [f"{seat.id}={seat.player}" for seat in self.own if seat.player]

    def overruled_by(self, program: Program, written: Sequence[str], rest: str | None) -> Seats:
        """These seats, but for the participants that are given others."""
        moved = {entry for text in written for entry in _seat(program, text).entries}
        kept = (
            replace(seat, entries=tuple(entry for entry in seat.entries if entry not in moved))
            for seat in self.own
        )
        earlier = Seats(tuple(seat for seat in kept if seat.entries)).written
        return Seats.of(program, [*earlier, *written], rest or self.rest.player)

    def of_participant(self, path: str | None) -> Seat:
        own = (seat for seat in self.own for entry in seat.entries if entry.name == path)
        return next(own, self.rest)

    def asked(self, pause: Pause) -> Seat:
        """The seat that a question belongs to."""
        return self.of_participant(pause.participant)

    def sees(self, seat: Seat | None, audience: Audience) -> bool:
        """Whether the seat is in the audience. None is an onlooker, who sees only what is open."""
        return audience is None or any(self.of_participant(path) == seat for path in audience)

    def sees_menu(self, seat: Seat | None, pause: Pause) -> bool:
        """Whether the seat is shown the question's menu and arguments."""
        asked = self.asked(pause)
        return asked == seat or self.is_whole_table(asked)

    def is_whole_table(self, seat: Seat) -> bool:
        return self.is_full and seat == self.rest

    def is_shown(self, seat: Seat | None, event: Event) -> bool:
        """Whether the seat is shown the event. It is not told of its own answers."""
        is_own = isinstance(event, Answered) and self.of_participant(event.participant) == seat
        return self.sees(seat, event.audience) and not is_own

    def plays_against(self, program: Program, seat: Seat, among: Sequence[Seat]) -> bool:
        """Whether the seat wants a no, or a low number. The first rival wants a yes.

        With no rivals, `rest` wants it if it is `among` those that think, or else the first does.
        """
        if program.rivals:
            return any(entry in side for side in program.rivals[1:] for entry in seat.entries)
        minds = [each for each in among if not self.is_whole_table(each)]
        return seat in minds and seat != min(minds, key=lambda each: bool(each.entries))

    def called(self, program: Program, name: str) -> Seat:
        """The seat that has this id, or that plays the participant of this name."""
        found = next((seat for seat in self if seat.id == name), None)
        return found or self.of_participant(entry_called(program, name).name)


def entry_called(program: Program, name: str) -> Entry:
    found = participants.called(program, name)
    if len(found) > 1:
        raise Misuse(f"`{name}` could mean {either(f'`{entry.name}`' for entry in found)}")
    if not found:
        hint = suggest(name, (entry.name for entry in program.content))
        raise Misuse(f"there is no entry called `{name}`", hint)
    return found[0]


def _askable(program: Program) -> list[Entry]:
    """The entries that some question could be put to."""
    asked = {question.parameters[0].type for question in program.questions if question.parameters}
    kinds = {kind for kind in program.kinds if any(types.fits(kind, type_) for type_ in asked)}
    return [entry for entry in program.content if entry.kind in kinds]


def _seat(program: Program, written: str) -> Seat:
    names, _, player = (part.strip() for part in written.partition("="))
    if not (names and player):
        example = "`players.bob=usual`"
        raise Misuse(f"a seat is PARTICIPANT=POLICY, as in {example}, and `{written}` is not")
    entries = tuple(entry_called(program, name.strip()) for name in names.split(","))
    allowed = {*_askable(program), *(entry for side in program.rivals for entry in side)}
    for entry in entries:
        if entry not in allowed:
            raise Misuse(
                f"`{entry.name}` cannot have a seat, since no question has a {entry.kind} as its "
                "first parameter"
            )
    return Seat(entries, player)
