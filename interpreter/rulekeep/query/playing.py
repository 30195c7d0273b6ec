"""Runs that pause at each question, so that it can be searched or taken note of.

They roll the dice that quiet runs of the same numbers would.
"""

from __future__ import annotations

from functools import cached_property
from random import Random

from rulekeep.backends.python.module import compile_module
from rulekeep.ir import Mode
from rulekeep.play.search.search import Search
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable, Setup
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.run import Pause, Run, unattended
from rulekeep.runtime.snapshots import Snapshot
from rulekeep.simulate.details import Observer
from rulekeep.simulate.job import Job
from rulekeep.simulate.sampler import Engine
from rulekeep_dsl.typed.tree import Value


class Playing:
    def __init__(self, query: CheckedQuery, job: Job, engine: Engine) -> None:
        self.search = None if query.is_compiled else Search(engine)
        self.questions = 0
        self._query = query
        self._roots = job.roots
        self._module = compile_module(
            job.rewritten, job.roots, Mode(True, leaving=job.mode.leaving)
        )
        self._random = Random()
        self._watched: Observer | None = None

    @property
    def is_native(self) -> bool:
        return bool(self.search and self.search.is_native)

    def run(self, seed: int, observer: Observer | None) -> list[str]:
        """The outcome of each of the job's roots."""
        self._random.seed(seed)
        if self.search:
            machine, result = self._searching(self.search, seed, observer)
        else:
            assert observer is not None
            machine, result = self._observing(observer)
        main, *later = self._roots
        outcomes = (outcome_of(machine, machine.call(root), root.result) for root in later)
        return [outcome_of(machine, result, main.result), *outcomes]

    def _die(self, sides: int) -> int:
        return int(self._random.random() * sides) + 1

    @cached_property
    def _host(self) -> Host:
        host = Host(self._module, self._die)
        self._query.prepare(host.machine)
        host.machine.start_here(Snapshot(host.machine).fields)
        return host

    def _observing(self, observer: Observer) -> tuple[Machine, Value]:
        host = self._host
        if self._watched is not observer:
            observer.watch(host.machine)
            self._watched = observer

        def answer(pause: Pause) -> Value:
            host.events.clear()
            value = pause.ask_policy(self._query.policy, None)
            observer.answered(pause, value)
            self.questions += 1
            return value

        host.machine.reset()
        host.events.clear()
        return host.machine, Run(host, self._query.main).finish(answer)

    def _searching(
        self, search: Search, seed: int, observer: Observer | None
    ) -> tuple[Machine, Value]:
        session = Session(Playable(Setup(()), self._query.main, self._module), seed)
        session.supply = self._die
        if observer:
            session.on_machine = observer.watch
        session.begin(self._query.asked.start)
        for pause in unattended(session):
            id_ = search.choose(session)
            if observer:
                observer.answered(pause, pause.value_of(id_))
            session.take_traced()
            session.answer(id_)
        return session.machine, session.final_value
