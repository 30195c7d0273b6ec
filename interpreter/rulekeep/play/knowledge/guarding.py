"""Says which figures the game as it is may give, where its worlds cannot be followed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from rulekeep import loading
from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import declaration_of
from rulekeep.play.knowledge.flows import Flows, Mark, Place
from rulekeep.play.seats import Seat
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.values import Deferred, Record
from rulekeep_dsl.source import Source
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.tree import Value

_FLOWS: WeakKeyDictionary[Playable, Flows] = WeakKeyDictionary()


def flows_of(game: Playable) -> Flows:
    if game not in _FLOWS:
        own = [routine for routine in game.program.bodies if routine in game.module.names]
        bundled = game.setup.bundled or loading.bundled_names()
        if not any(
            _may_draw(source)
            for source in {each.span.source for each in own if each.span.pack not in bundled}
        ):
            own = []
        _FLOWS[game] = Flows(game.program, own, bundled)
    return _FLOWS[game]


def _may_draw(source: Source) -> bool:
    return any(word in source.text for word in ("pick", "shuffle", "secretly"))


def may_open_with_secret(session: Session) -> bool:
    """Whether the checkpoint that the session began at may hold something that nobody has seen."""
    flows, rule = (
        flows_of(session.game),
        restoring.rule_of(session.opening or {}, session.game.program),
    )
    played = set(map(declaration_of, session.baseline.played))
    marked = flows.places(Mark.SECRET | Mark.SPAWNED)
    is_made = bool((session.opening or {}).get("records"))
    if any(place in played or (is_made and not isinstance(place, Variable)) for place in marked):
        return True
    return any(flows.marks[parameter] for parameter in (rule.parameters if rule else ()))


class Guard:
    """It serves one question."""

    def __init__(self, session: Session, seat: Seat | None) -> None:
        self._session, self._flows = session, flows_of(session.game)
        told = (traced.event for _, traced in session.told)
        words = [str(event) for event in told if session.seats.is_shown(seat, event)]
        self._shown: list[Value] = []
        if (pause := session.pause) and session.seats.sees_menu(seat, pause):
            words += (option.label for option in pause.menu.options)
            self._shown = [*pause.arguments, *(option.value for option in pause.menu.options)]
        self._words = "\n".join(words).casefold()

    def allows(self, call: Deferred, read: set[Place]) -> bool:
        """Whether a call that reads these places can depend on nothing that is unseen."""
        if read & self._flows.places(Mark.SECRET):
            return False
        spawned = read & self._flows.places(Mark.SPAWNED)
        if not all(self._is_named(value) for place in spawned for value in self._values(place)):
            return False
        marks = self._marks_of_arguments(call.routine)
        return all(
            value in self._shown or (not mark & Mark.SECRET and (not mark or self._is_named(value)))
            for value, mark in zip(call.arguments, marks, strict=True)
        )

    def allows_rules(self, chain: Sequence[Origin]) -> bool:
        """Whether these rules were running whatever the secrets are."""
        return not any(
            fork.source is span.source and fork.start <= span.start < fork.end
            for _, span in chain
            for fork in self._flows.forks
        )

    def _marks_of_arguments(self, routine: Routine) -> list[Mark]:
        pause, program = self._session.pause, self._session.game.program
        menu = program.bodies[pause.question.menu] if pause else ()
        for node in t.walk(*menu):
            if isinstance(node, t.Deferred) and node.routine is routine:
                return list(map(self._flows.mark_of, node.arguments))
        return [Mark.SECRET] * len(routine.parameters)

    def _values(self, place: Place) -> Iterator[Value]:
        machine = self._session.machine
        if isinstance(place, Variable):
            yield machine[place]
        else:
            yield from (machine.get(record, place) for record in machine.owners_of(place))

    def _is_named(self, value: Value) -> bool:
        if isinstance(value, tuple | dict):
            return all(map(self._is_named, value.items() if isinstance(value, dict) else value))
        if not isinstance(value, Record) or value in self._session.machine.entries:
            return True
        return value in self._shown or value.label().casefold() in self._words
