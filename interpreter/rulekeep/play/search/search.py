"""The policy `search`, and hints. They use only what the seat that is asked has seen."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from rulekeep.loading import Misuse
from rulekeep.play.knowledge.knowledge import Knowledge, Worlds
from rulekeep.play.knowledge.minds import LOST, TOO_MANY, CannotTell, Effort, minds_of
from rulekeep.play.log import Answer, Choice, choice_for
from rulekeep.play.search.hints import Hint, hint_from
from rulekeep.play.search.race import Candidate, Race
from rulekeep.play.search.trials import Trials
from rulekeep.play.seats import Seat, Seats
from rulekeep.play.session import Session
from rulekeep.runtime.run import Pause
from rulekeep.simulate.sampler import Engine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, INT

_ANSWERS_PER_SEED = 8
"""So many decisions in a row have the same luck, and can share their rollouts."""
_MOST_NUMBERS = 24
_MOST_SETS = 64
"""Of the answers to a question that takes several options."""
_WALKS = {Effort.QUICK: 2, Effort.THOROUGH: 8}
_SAMPLING = {Effort.QUICK: 8_000, Effort.THOROUGH: 40_000}
"""The work that goes into drawing worlds, once the walks have found their first."""


class Search:
    """A bot that plays by rollouts: for a result that is a number or a truth, or else for goals."""

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine = engine or Engine.AUTO
        self._made: dict[tuple[bool, bool, Seats], Trials] = {}

    def __str__(self) -> str:
        return "search"

    @property
    def is_native(self) -> bool:
        engines = (trials.sampler.engine for trials in self._made.values())
        return next(engines, self._engine) is Engine.NATIVE

    def _trials(self, session: Session, *, by_goals: bool, is_fair: bool = False) -> Trials:
        if (key := (by_goals, is_fair, session.seats)) not in self._made:
            self._made[key] = Trials(session, self._engine, by_goals=by_goals, is_fair=is_fair)
        return self._made[key]

    def hint(self, session: Session) -> Hint | CannotTell | None:
        """None if there is nothing here to play for. Later questions get the usual answers."""
        pause, game = session.pause, session.game
        if not pause or not (game.program.goals or game.main.result in (INT, BOOL)):
            return None
        if minds_of(session).is_lost:
            return CannotTell(LOST)
        seat, random = session.seats.asked(pause), Random(0)
        knowledge = minds_of(session).reading_rivals(seat, Effort.THOROUGH)
        if not (found := _worlds(knowledge, Effort.THOROUGH, random)):
            return CannotTell(TOO_MANY)
        trials = self._trials(session, by_goals=bool(game.program.goals), is_fair=True)
        trials.move_to(session, found, random)
        answers = [*_answers(pause, _default(pause), random), *_default(pause)]
        plans = {pause.id_of(value): (choice_for(pause, value),) for value in answers}
        hint = hint_from(trials, found, plans, is_yes_or_no=game.main.result is BOOL)
        left_out = max(0, pause.how_many() - len(plans))
        is_against = session.seats.plays_against(game.program, seat, [seat])
        return hint and hint._replace(is_against=is_against, left_out=left_out)

    def choose(self, session: Session) -> str:
        pause, main, program = session.pause, session.game.main, session.game.program
        assert pause is not None
        by_goals = main.result not in (INT, BOOL)
        if by_goals and not program.goals:
            raise Misuse(
                f"`search` plays for a number or a yes or no, and `{main}` is neither; "
                f"compare it with what is wanted, as in `{main} == ...`, or give the pack a `goal`"
            )
        if pause.how_many() == 1:
            return pause.id_of(pause.choice_at(1))
        seat = session.seats.asked(pause)
        answers = _answers_seen(session, seat)
        random = Random(f"{session.seed}:{answers}")
        knowledge = minds_of(session).reading_rivals(seat, Effort.QUICK)
        is_lost = minds_of(session).is_lost
        if is_lost or not (found := _worlds(knowledge, Effort.QUICK, random)):
            return pause.id_of((_default(pause) or [_by_lot(pause, random)])[0])
        trials = self._trials(session, by_goals=by_goals)
        usual = _usual(pause, trials, knowledge, random)
        values = [usual, *(value for value in _answers(pause, [usual], random) if value != usual)]
        seed = Random(f"{session.seed}/{answers // _ANSWERS_PER_SEED}").getrandbits(64)
        is_sure = knowledge.is_certain and pause.question in trials.rollouts.finishing.answers
        sure = choice_for(pause, usual) if is_sure and seat not in minds_of(session).fixed else None
        trials.move_to(session, found, random, seed=seed, usual=sure)
        searching = [each for each in session.seats if each.player == seat.player]
        is_against = session.seats.plays_against(
            program, seat, searching if seat.player else [seat]
        )
        race = Race(trials, is_chance=main.result is not INT, is_against=is_against)
        winner = race.winner([Candidate((choice_for(pause, value),), value) for value in values])
        return pause.id_of(winner.value)


def _worlds(knowledge: Knowledge, effort: Effort, random: Random) -> Worlds | None:
    return knowledge.worlds(random, _WALKS[effort], _SAMPLING[effort])


def _answers_seen(session: Session, seat: Seat) -> int:
    """How many have been given, but for any that the seat knows nothing of."""
    if not session.seats.are_several:
        return session.answers
    places = (place for place in session.secret_moves if isinstance(session.log[place], Answer))
    sealed = (session.contexts[place].audience for place in places)
    return session.answers - sum(not session.seats.sees(seat, audience) for audience in sealed)


def _answers(pause: Pause, liked: Sequence[Value], random: Random) -> list[Value]:
    """Those that are allowed, with no more than a spread of a long range of numbers."""
    if pause.menu.several:
        return _sets(pause, liked, random)
    choices = pause.choices()
    offered = [option.value for option in pause.menu.allowed]
    numbers = [value for value in choices if value not in offered]
    stride = -(-len(numbers) // _MOST_NUMBERS) or 1
    return [*offered, *dict.fromkeys([*numbers[::stride], *numbers[-1:]])]


def _sets(pause: Pause, liked: Sequence[Value], random: Random) -> list[Value]:
    """Of too many: the liked, the two ends, those one option away from these, and some by lot."""
    if (count := pause.how_many()) <= _MOST_SETS:
        return [pause.choice_at(place) for place in range(1, count + 1)]
    menu = pause.menu
    found = [*liked, pause.choice_at(1), pause.choice_at(count)]
    near: list[Value] = []
    for answer in found:
        fewer = [answer[:at] + answer[at + 1 :] for at in range(len(answer))]
        more = ((*part, option.value) for part in (answer, *fewer) for option in menu.allowed)
        taken = filter(None, map(menu.taking, [*fewer, *more]))
        near += (tuple(option.value for option in options) for options in taken)
    near = list(dict.fromkeys(near))
    found += random.sample(near, min(len(near), _MOST_SETS * 2 // 3))
    found += (_by_lot(pause, random) for _ in range(_MOST_SETS - len(found)))
    return list(dict.fromkeys(found))


def _by_lot(pause: Pause, random: Random) -> Value:
    return pause.choice_at(random.randint(1, pause.how_many()))


def _default(pause: Pause) -> list[Value]:
    """The menu's own answer, if it has one."""
    return [] if pause.menu.default is None else [pause.value_of(pause.menu.default)]


def _usual(pause: Pause, trials: Trials, knowledge: Knowledge, random: Random) -> Value:
    """The packs' policy may read anything, so it is asked in a world and not in the game."""
    routine = trials.rollouts.finishing.answers.get(pause.question)
    policy = pause.host.machine.program.default_policy
    if routine is None:
        return _by_lot(pause, random)
    if routine is pause.question.usual:
        return (_default(pause) or [pause.choice_at(1)])[0]
    if knowledge.is_certain:
        return pause.ask_policy(policy, random)
    return (knowledge.answer_of(policy, random) or Choice(1)).value_at(pause)
