"""Runs that pause at each question, so that any player can answer, and the run be followed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random
from typing import TYPE_CHECKING

from rulekeep.backends.python.module import compile_for_players, compile_module
from rulekeep.ir import Mode
from rulekeep.play.seating import player_for
from rulekeep.play.setup import STATUS, Playable, Setup
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.dice import Die
from rulekeep.runtime.events import Event
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run, play
from rulekeep.simulate.job import Job
from rulekeep_dsl.typed.tree import Value

if TYPE_CHECKING:
    from rulekeep.simulate.details import Observer
    from rulekeep.simulate.plan import Engine


class Playing:
    """Makes a query's runs one at a time. `show` is given their events, and `die` rolls for them.

    A policy needs only the question, so it answers a bare run. Other players are given a session.
    """

    def __init__(self, query: CheckedQuery, job: Job, engine: Engine | None = None) -> None:
        self.questions = 0
        self.show: Callable[[Event], None] = lambda event: None
        self._random = Random()
        self.die: Die = lambda sides: int(self._random.random() * sides) + 1
        self._query, self._roots = query, job.roots
        self._player = player_for(query.program, query.seats, engine)
        compiled = compile_for_players if job.mode.makes_phrases else compile_module
        # A player with a session knows what the status line shows.
        seen = (each for each in query.program.commands if each.name == STATUS)
        roots = job.roots if query.is_compiled else [*job.roots, *seen]
        module = compiled(job.rewritten, roots, Mode(True, leaving=job.mode.leaving))
        self._playable = Playable(Setup((), bundled=()), query.main, module)
        self._host: Host | None = None
        self._observer: Observer | None = None

    @property
    def is_native(self) -> bool:
        return self._player.is_native

    def run(self, seed: int, observer: Observer | None) -> list[str]:
        """The outcome of each of the job's roots, with the dice of the quiet run of that seed."""
        self._random.seed(seed)
        machine, result = self.play(seed, observer=observer)
        main, *later = self._roots
        outcomes = (outcome_of(machine, machine.call(root), root.result) for root in later)
        return [outcome_of(machine, result, main.result), *outcomes]

    def play(
        self, seed: int, lots: Random | None = None, observer: Observer | None = None
    ) -> tuple[Machine, Value]:
        """The state and the result of one run. A policy draws from `lots`, or else the dice."""
        if self._query.is_compiled:
            return self._in_run(lots, observer)
        return self._in_session(seed, observer)

    def _in_run(self, lots: Random | None, observer: Observer | None) -> tuple[Machine, Value]:
        if self._host is None:
            self._host = Host(self._playable.module, self.die)
            if self._query.asked.start:
                self._query.prepare(self._host.machine)
                self._host.machine.start_here(RestorePoint(self._host.machine).fields)
        else:
            self._host.machine.reset()
        host = self._host
        if observer and observer is not self._observer:
            observer.watch(host.machine)
            self._observer = observer

        def answer(pause: Pause) -> Value:
            self._show_each(host.take_events())
            value = pause.ask_policy(self._query.policy, lots)
            if observer:
                observer.answered(pause, value)
            self.questions += 1
            return value

        try:
            return host.machine, Run(host, self._query.main).finish(answer)
        finally:
            self._show_each(host.take_events())

    def _in_session(self, seed: int, observer: Observer | None) -> tuple[Machine, Value]:
        from rulekeep.play.checkpoints.history import Past
        from rulekeep.play.session import Session

        session = Session(self._playable, seed)
        session.supply, session.seats = self.die, self._query.seats
        if observer:
            session.on_machine = observer.watch

        def give(id_: str) -> None:
            if observer and session.pause:
                observer.answered(session.pause, session.pause.value_of(id_))
            self._show_each(traced.event for traced in session.take_traced())
            session.answer(id_)

        try:
            session.begin(self._query.asked.start)
            session.past = Past()  # The query has drawn the save's secrets again.
            play(session, self._player, give)
        finally:
            self._show_each(traced.event for traced in session.take_traced())
        return session.machine, session.final_value

    def _show_each(self, events: Iterable[Event]) -> None:
        for event in events:
            self.show(event)
