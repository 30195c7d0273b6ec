"""Runs rollouts from the question that a session is waiting on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.log import Choice, Face
from rulekeep.play.search.rollouts import Rollouts, starts_of, token
from rulekeep.play.search.secrets import Secrets
from rulekeep.play.session import Session
from rulekeep.runtime.machine import Machine
from rulekeep.simulate.in_python import tape_of
from rulekeep.simulate.sampler import Engine, Sampler

Plan = tuple[Choice, ...]
"""Answers to this question and to those straight after it."""


class Results(NamedTuple):
    """Each has an item for every rollout."""

    scores: list[int]
    endings: list[int]
    rolls: list[int]


class Trials:
    """It serves one game, in any number of sessions. The same number of rollout has the same
    world and the same dice whatever the plan, so that plans differ by less luck.
    """

    def __init__(self, session: Session, engine: Engine, *, by_goals: bool) -> None:
        program, main = session.game.program, session.game.main
        starts = starts_of(program, main, restoring.rule_of(session.opening or {}, program) or main)
        self.rollouts = Rollouts(program, main, starts, by_goals=by_goals)
        self.sampler = Sampler(self.rollouts.job, engine)
        self.sampler.expect(float("inf"))
        self._secrets = Secrets(self.rollouts.decks)
        self._start: tuple[Snapshot, list[object]] | None = None

    def move_to(self, session: Session, plans: Sequence[Plan]) -> None:
        """Only these plans may have answers that are not places."""
        random = Random(f"{session.seed}:{session.answers}:{len(session.log)}")
        self._seed = random.getrandbits(64)
        checkpoint, worlds = self._secrets.worlds(session, random)
        choices = [*worlds[0].moves, *(choice for plan in plans for choice in plan)]
        values = (move.value for move in choices if isinstance(move, Choice) and not move.place)
        snapshot, needed = checkpoint.snapshot, list(dict.fromkeys(values))
        if not self._start or self._start[0] != snapshot or {*needed} - {*self._start[1]}:
            self._start = snapshot, list(dict.fromkeys([*needed, *_USUAL_NUMBERS]))
            self.sampler.start_from(partial(self._prepare, *self._start))
        rule = restoring.rule_of(snapshot, session.game.program) or session.game.main
        first = token(self.rollouts.starts.index(rule))
        self._tapes = [[first, *map(self._taped, world.moves)] for world in worlds]

    @property
    def replay_length(self) -> int:
        return len(self._tapes[0])

    def run(self, plan: Plan, numbers: range) -> Results:
        ending = [*map(self._taped, plan[:-1]), self._taped(plan[-1], is_last=True)]
        tapes = [tape + ending for tape in self._tapes]
        _, *columns = self.sampler.sample(self._seed, numbers, tapes)
        return Results(*(list(map(int, column)) for column in columns))

    def _taped(self, move: Face | Choice, *, is_last: bool = False) -> int:
        if isinstance(move, Face):
            return tape_of(move.sides, move.face)
        assert self._start is not None
        return self.rollouts.token_of(move, self._start[1], is_last=is_last)

    def _prepare(self, snapshot: Snapshot, literals: Sequence[object], machine: Machine) -> None:
        rule, arguments, _ = restoring.restore(Baseline(machine), snapshot)
        for variable, value in zip(
            self.rollouts.arguments[rule] if rule else (), arguments, strict=True
        ):
            machine[variable] = value
        machine[self.rollouts.literals] = tuple(literals)


_USUAL_NUMBERS = (None, *range(-50, 101))
"""With these among the literals, the state seldom has to be made again for a new one."""
