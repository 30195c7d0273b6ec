"""Runs rollouts from the question that a session is waiting on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.knowledge.knowledge import Worlds
from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.log import Choice
from rulekeep.play.search.peeking import peeked_at
from rulekeep.play.search.rollouts import Rollouts, starts_of, token
from rulekeep.play.search.tapes import tape_for
from rulekeep.play.session import Session
from rulekeep.runtime.machine import Machine
from rulekeep.simulate.sampler import Engine, Sampler

Plan = tuple[Choice, ...]
"""Answers to this question and to those straight after it."""

_MOST_TAPED_AT_ONCE = 400_000
_USUAL_NUMBERS = (None, *range(-50, 101))
"""With these among the literals, the state seldom has to be made again for a new one."""


class Results(NamedTuple):
    """How some rollouts went. Each list has an item for every one."""

    scores: list[int]
    endings: list[int]
    rolls: list[int]


class _Place(NamedTuple):
    """All that a rollout depends on, but for its plan and its number."""

    checkpoint: Snapshot
    seed: int
    tape: tuple[int, ...]


class Trials:
    """The rollouts of one game, in any number of its sessions.

    The same number of rollout has the same world and the same dice whatever the plan, so plans
    differ by less luck. If it `is_fair`, the packs' policy answers only where it reads no secret.
    """

    def __init__(self, session: Session, engine: Engine, *, by_goals: bool, is_fair: bool) -> None:
        program, main, minds = session.game.program, session.game.main, minds_of(session)
        may_peek = is_fair and minds.guard.has_own_secrets
        self.peeked_at = peeked_at(session.game, minds.guard.changing) if may_peek else set()
        openings = session.opening or {}, session.past.checkpoint
        rules = (restoring.rule_of(opening, program) or main for opening in openings)
        starts = starts_of(program, main, *rules)
        self.rollouts = Rollouts(
            program,
            main,
            starts,
            session.seats,
            minds.fixed,
            by_goals=by_goals,
            peeked_at=self.peeked_at,
        )
        self.sampler = Sampler(self.rollouts.job, engine)
        self.sampler.expect(float("inf"))
        self._snapshot: Snapshot | None = None
        self._literals: dict[object, int] = {}
        self._prepared = 0
        self._place: _Place | None = None
        self._made: dict[Plan, Results] = {}
        """Those of each plan's first rollouts."""

    def move_to(
        self,
        session: Session,
        found: Worlds,
        random: Random,
        *,
        seed: int = 0,
        usual: Choice | None = None,
    ) -> None:
        """`seed` decides the dice. `usual` is the answer that a rollout is sure to give here."""
        self._random, self._seed, self._found = random, seed, found
        self._drawn: list[int] = []
        self._tapes: dict[int, tuple[int, ...]] = {}
        if found.checkpoint != self._snapshot:
            self._snapshot, self._prepared = found.checkpoint, 0
            common = *_USUAL_NUMBERS, *session.game.program.content
            self._literals = {value: place for place, value in enumerate(common, 1)}
        rule = restoring.rule_of(found.checkpoint, session.game.program) or session.game.main
        self._first = token(self.rollouts.starts.index(rule))
        is_one = len(found.worlds) == 1
        place = _Place(found.checkpoint, seed, self._tape(0)) if is_one else None
        self._made, self._place = self._still_good(place, usual), place

    def _still_good(self, place: _Place | None, usual: Choice | None) -> dict[Plan, Results]:
        """One answer further on, the rollouts that began with it would be just the same.

        Those that stop at a goal may not be, as that is the goal of their last taped answer.
        """
        if not place or place._replace(tape=place.tape[:-1]) != self._place:
            return {}
        onward = {
            tuple(rest): results
            for (first, *rest), results in self._made.items()
            if self._taped(first) == place.tape[-1]
        }
        if (results := onward.pop((), None)) and usual and not self.rollouts.goals:
            onward[usual,] = results
        return onward

    @property
    def replay_length(self) -> int:
        return len(self._tape(0))

    def run(self, plan: Plan, numbers: range) -> Results:
        """Those of the plan's rollouts that have these numbers. Each is made only once."""
        made = self._made.setdefault(plan, Results([], [], []))
        if lacking := range(len(made.scores), numbers.stop):
            for whole, more in zip(made, self._run(plan, lacking), strict=True):
                whole += more
        return Results(*(column[numbers.start : numbers.stop] for column in made))

    def _run(self, plan: Plan, numbers: range) -> Results:
        ending = (*map(self._taped, plan[:-1]), self._taped(plan[-1], is_last=True))
        results = Results([], [], [])
        is_one = len(self._found.worlds) == 1
        size = len(numbers) if is_one else max(1, _MOST_TAPED_AT_ONCE // self.replay_length)
        for first in range(0, len(numbers), size):
            batch = numbers[first : first + size]
            tapes = [self._tape(0) + ending] if is_one else self._tapes_for(batch, ending)
            if self._prepared != len(self._literals):
                self._prepared = len(self._literals)
                self.sampler.start_from(partial(self._prepare, tuple(self._literals)))
            _, *columns = self.sampler.sample(self._seed, batch, tapes)
            for whole, column in zip(results, columns, strict=True):
                whole += map(int, column)
        return results

    def _tapes_for(self, numbers: range, ending: tuple[int, ...]) -> list[tuple[int, ...]]:
        """A run takes the tape whose place is its number, modulo how many there are."""
        places = range(len(self._found.worlds))
        if self._found.chances:
            lacking = max(0, numbers.stop - len(self._drawn))
            self._drawn += self._random.choices(places, self._found.chances, k=lacking)
            drawn = self._drawn[numbers.start : numbers.stop]
        else:
            drawn = [number % len(places) for number in numbers]
        tapes = {place: self._tape(place) + ending for place in set(drawn)}
        turn = -numbers.start % len(numbers)
        return [tapes[place] for place in drawn[turn:] + drawn[:turn]]

    def _tape(self, place: int) -> tuple[int, ...]:
        if (tape := self._tapes.get(place)) is None:
            tape = (self._first, *tape_for(self._found.worlds[place], self._taped))
            if len(self._tapes) * len(tape) < _MOST_TAPED_AT_ONCE:
                self._tapes[place] = tape
        return tape

    def _taped(self, choice: Choice, *, is_last: bool = False) -> int:
        if choice.place and not choice.entry:
            return self.rollouts.token_of(choice.place, is_literal=False, is_last=is_last)
        number = self._literals.setdefault(choice.entry or choice.value, len(self._literals) + 1)
        return self.rollouts.token_of(number, is_literal=True, is_last=is_last)

    def _prepare(self, literals: Sequence[object], machine: Machine) -> None:
        rule, arguments, _ = restoring.restore(Baseline(machine), self._snapshot or {})
        for variable, value in zip(
            self.rollouts.arguments[rule] if rule else (), arguments, strict=True
        ):
            machine[variable] = value
        machine[self.rollouts.literals] = machine.bind(tuple(literals))
