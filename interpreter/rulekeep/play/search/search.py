"""The policy `search`, and hints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from operator import sub
from random import Random
from typing import NamedTuple

from rulekeep.chance.distribution import Distribution
from rulekeep.loading import Misuse
from rulekeep.play.log import Choice, choice_for
from rulekeep.play.search.rollouts import Ending
from rulekeep.play.search.trials import Plan, Results, Trials
from rulekeep.play.session import Session
from rulekeep.runtime.run import Pause
from rulekeep.simulate.sampler import Engine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, INT

_MOST_NUMBERS = 24
_MOST_FOLLOWING = 60
_ROUNDS = 4
_FIRST_ROLLOUTS = range(6, 201)
"""For each plan. Every later round has twice as many, for half as many plans."""
_MOVES_PER_ROUND = 12_000
_DISCOUNT = 0.02
"""What share of a win is given up for one that takes an ordinary number of rolls longer."""
_CONFIDENCE = 0.99
"""By how many standard errors a plan must beat the usual answer."""

_HINT_MOVES = {Engine.NATIVE: 1_500_000, Engine.PYTHON: 40_000}
_HINT_ROLLOUTS = range(20, 4_001)


class Hint(NamedTuple):
    """The scores after each answer, by id. `goal` is none if they are the game's results."""

    goal: str | None
    scores: dict[str, Distribution[int]]
    is_chance: bool


@dataclass
class _Candidate:
    plan: Plan
    value: Value
    worths: list[float] = field(default_factory=list)

    @property
    def total(self) -> float:
        return fsum(self.worths)


def _answers(pause: Pause) -> list[Value]:
    """Those that are allowed, with no more than a spread of a long range of numbers."""
    choices = pause.choices()
    offered = [] if pause.menu.several else [option.value for option in pause.menu.allowed]
    numbers = [value for value in choices if value not in offered]
    stride = -(-len(numbers) // _MOST_NUMBERS) or 1
    return [*offered, *dict.fromkeys([*numbers[::stride], *numbers[-1:]])]


class Search:
    """It plays for the game's result if that is a number or a truth, or else for its goals."""

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine = engine or Engine.AUTO
        self._made: dict[bool, Trials] = {}

    def __str__(self) -> str:
        return "search"

    @property
    def is_native(self) -> bool:
        return self.engine is Engine.NATIVE

    @property
    def engine(self) -> Engine:
        return next((trials.sampler.engine for trials in self._made.values()), self._engine)

    def _trials(self, session: Session, *, by_goals: bool) -> Trials:
        if by_goals not in self._made:
            self._made[by_goals] = Trials(session, self._engine, by_goals=by_goals)
        return self._made[by_goals]

    def hint(self, session: Session) -> Hint | None:
        """None if there is nothing here to play for. Later questions get the usual answers."""
        pause, game = session.pause, session.game
        if not pause or not (game.program.goals or game.main.result in (INT, BOOL)):
            return None
        trials = self._trials(session, by_goals=bool(game.program.goals))
        plans = {pause.id_of(value): (choice_for(pause, value),) for value in _answers(pause)}
        trials.move_to(session, list(plans.values()))
        pilot = trials.run(next(iter(plans.values())), range(_FIRST_ROLLOUTS.start))
        if (ending := max(pilot.endings)) < Ending.RESULT:
            return None
        moves = _HINT_MOVES[trials.sampler.engine] // len(plans)
        rollouts = _within(_HINT_ROLLOUTS, moves // _length(trials, pilot))
        scores = {
            id_: Distribution.of_counts(Counter(trials.run(plan, range(rollouts)).scores))
            for id_, plan in plans.items()
        }
        goal = None if ending == Ending.RESULT else trials.rollouts.goals[ending][1].name
        return Hint(goal, scores, bool(goal) or game.main.result is BOOL)

    def choose(self, session: Session) -> str:
        pause, main = session.pause, session.game.main
        assert pause is not None
        by_goals = main.result not in (INT, BOOL)
        if by_goals and not session.game.program.goals:
            raise Misuse(
                f"`search` plays for a number or a yes or no, and `{main}` is neither; "
                f"compare it with what is wanted, as in `{main} == ...`, or give the pack a `goal`"
            )
        if len(answers := _answers(pause)) == 1:
            return pause.id_of(answers[0])
        trials = self._trials(session, by_goals=by_goals)
        usual = _usual(pause, trials, answers, Random(f"{session.seed}:{session.answers}"))
        values = [usual, *(value for value in answers if value != usual)]
        candidates = [_Candidate((choice_for(pause, value),), value) for value in values]
        trials.move_to(session, [candidate.plan for candidate in candidates])
        return pause.id_of(_Race(trials, is_chance=main.result is not INT).winner(candidates).value)


def _usual(pause: Pause, trials: Trials, answers: Sequence[Value], random: Random) -> Value:
    if (routine := trials.rollouts.policy.answers.get(pause.question)) is None:
        return random.choice(answers)
    if routine is pause.question.usual:
        return pause.value_of(pause.menu.default) if pause.menu.default else answers[0]
    return pause.ask_policy(pause.host.machine.program.default_policy, random)


def _within(bounds: range, number: int) -> int:
    return max(bounds.start, min(number, bounds[-1]))


def _length(trials: Trials, results: Results) -> int:
    """Of a rollout, roughly, in moves. A roll stands for an answer too."""
    return trials.replay_length + 2 * sum(results.rolls) // len(results.rolls) + 10


class _Race:
    """Successive halving. The first candidate is the usual answer, and wins if in doubt."""

    def __init__(self, trials: Trials, *, is_chance: bool) -> None:
        self._trials = trials
        self._is_chance = is_chance
        self._rolls = 1.0

    def winner(self, candidates: list[_Candidate]) -> _Candidate:
        usual, *rivals = candidates
        pilot = self._trials.run(usual.plan, range(_FIRST_ROLLOUTS.start))
        if Ending.NO_GOAL in pilot.endings:
            return usual
        self._rolls = 1 + sum(pilot.rolls) / len(pilot.rolls)
        affordable = _MOVES_PER_ROUND // (_length(self._trials, pilot) * len(candidates))
        numbers = range(_within(_FIRST_ROLLOUTS, affordable))
        for candidate in candidates:
            self._try(candidate, numbers)
        rivals = [
            each for rival in rivals for each in self._following(rival, usual, numbers) or [rival]
        ]
        for _ in range(_ROUNDS - 1):
            rivals = [rival for rival in rivals if _lead(rival, usual) > -2 * _CONFIDENCE]
            rivals = sorted(rivals, key=lambda rival: -rival.total)[: max(2, len(rivals) // 3)]
            numbers = range(numbers.stop, numbers.stop + 2 * len(numbers))
            for candidate in (usual, *rivals) if rivals else ():
                self._try(candidate, numbers)
        better = (rival for rival in rivals if _lead(rival, usual) > _CONFIDENCE)
        return max(better, key=lambda rival: rival.total, default=usual)

    def _following(self, rival: _Candidate, usual: _Candidate, numbers: range) -> list[_Candidate]:
        """An answer that changes nothing may open a menu whose default goes back. Its own options
        are then tried in its place.
        """
        found: list[_Candidate] = []
        for place in range(1, _MOST_FOLLOWING) if rival.worths == usual.worths else ():
            later = _Candidate((*rival.plan, Choice(place)), rival.value)
            if Ending.NO_SUCH_ANSWER in self._try(later, numbers).endings:
                break
            found.append(later)
        return found

    def _try(self, candidate: _Candidate, numbers: range) -> Results:
        results = self._trials.run(candidate.plan, numbers)
        discount = _DISCOUNT / self._rolls if self._is_chance else 0
        candidate.worths += (
            score / (1 + discount * rolls) if ending >= Ending.RESULT else min(0, *results.scores)
            for score, ending, rolls in zip(*results, strict=True)
        )
        return results


def _lead(rival: _Candidate, usual: _Candidate) -> float:
    """In standard errors."""
    differences = list(map(sub, rival.worths, usual.worths))
    if not (squares := fsum(difference**2 for difference in differences)):
        return 0
    return fsum(differences) / sqrt(squares)
