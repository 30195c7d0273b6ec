"""Packs, loaded together, and what can be asked of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf

from rulekeep import loading
from rulekeep.exact import Limits
from rulekeep.hosts.api.balancing import (
    BestPlay,
    Tuned,
    Worths,
    public_best_play,
    public_tuned,
    public_worths,
)
from rulekeep.hosts.api.data import (
    Diagnostic,
    Odds,
    Outcome,
    Tally,
    public_diagnostics,
)
from rulekeep.hosts.api.defaults import WorkedOutDefaults
from rulekeep.hosts.api.errors import BadSave, Error, public_errors
from rulekeep.hosts.api.game import Game
from rulekeep.languages import ORIGINAL, Language, language_for
from rulekeep.play import game as core
from rulekeep.play.questions import plain_events
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import Save
from rulekeep.play.seeds import seed_or_any
from rulekeep.play.setup import CAMPAIGN, Setup
from rulekeep.query import evaluation, sampling
from rulekeep.query.best_play import find_best_play
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep.query.sweep import Axis
from rulekeep.runtime.events import Event
from rulekeep.runtime.phrases import phrase
from rulekeep.simulate.plan import Plan
from rulekeep.verify.checking import diagnose
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.source import Fragment, Source


def check(*packs: str | os.PathLike[str]) -> tuple[Diagnostic, ...]:
    """Everything that `rulekeep check` reports. A pack is a bundled name or a folder."""
    with public_errors():
        return public_diagnostics(diagnose(loading.load(packs)))


def load(
    *packs: str | os.PathLike[str],
    set: Mapping[str, object] | None = None,
    locale: str | None = None,
) -> Rules:
    """`set` maps paths to values, as `--set` does. Raises `Error` if the packs have mistakes.

    `locale` is the language of each game and run that does not name its own.
    """
    assignments = [Assignment.of(path, value) for path, value in (set or {}).items()]
    with public_errors():
        return Rules(Rulebook.load(Setup(packs, CAMPAIGN, assignments)), locale)


class Rules:
    """Packs as `load` read them. They are not read again, and many games can share them."""

    def __init__(self, rulebook: Rulebook, locale: str | None = None) -> None:
        self._rulebook = rulebook
        self._setup, self._files, self._program = rulebook.setup, rulebook.files, rulebook.program
        self._languages: dict[str | None, Language] = {}
        if locale is not None:
            self._languages[None] = self._language(locale)

    def run(
        self,
        expression: str,
        *,
        policy: str | None = None,
        watch: Sequence[str] = (),
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        seed: int | None = None,
        dice: Sequence[int | str] = (),
        locale: str | None = None,
    ) -> Outcome:
        """Evaluates it once. `dice` are the first faces rolled, and must all be used."""
        shown: list[Event] = []
        seed, language = seed_or_any(seed), self._language(locale)
        with public_errors():
            query = self._query(expression, policy, setup, seats, watch).check(self._program)
            query = query.practised(seed)
            if language is ORIGINAL:  # Defaults that are worked out beforehand are plain texts.
                query = replace(query, program=self._defaults.written_into(query.program))
            found = evaluation.evaluate(query, seed, dice, shown.append, language)
        return Outcome(found.result, found.watch, language.within(plain_events(shown)), seed)

    def odds(
        self,
        expression: str,
        *,
        policy: str | None = None,
        watch: Sequence[str] = (),
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        tolerance: float | Fraction = 1e-9,
        seconds: float = 30,
    ) -> Odds:
        """What is left when the tolerance is met, or the time is up, is `unresolved`."""
        limits = _limits(tolerance, seconds)
        with public_errors():
            query = self._query(expression, policy, setup, seats, watch).check(self._program)
            found = solve(query.practised(1), limits)
        return Odds(
            found.result.chances_by_id,
            {quantity.title: quantity.chances_by_id for quantity in found.watch},
            found.unresolved,
        )

    def simulate(
        self,
        expression: str,
        runs: int,
        *,
        policy: str | None = None,
        watch: Sequence[str] = (),
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        seed: int | None = None,
        jobs: int = 1,
    ) -> Tally:
        """More than one job starts that many processes, which changes no count."""
        if runs < 1 or jobs < 1:
            raise Error("`runs` and `jobs` must be at least 1")
        seed = seed_or_any(seed)
        with public_errors():
            query = self._query(expression, policy, setup, seats, watch).check(self._program)
            query = query.practised(seed)
            *_, total = sampling.simulate(query, Plan(runs, seed, jobs=jobs))
        watch_counts = {text: dict(counts) for text, counts in total.watch.items()}
        return Tally(dict(total.result), watch_counts, runs, seed, tuple(query.habits or ()))

    def solve(
        self,
        expression: str,
        *,
        policy: str | None = None,
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        minimise: bool = False,
        opponent: str | None = None,
        choose: str | Sequence[str] = (),
        tolerance: float | Fraction = 1e-9,
        seconds: float = 240,
    ) -> BestPlay:
        """The answers that give the best chance or mean; and with a `policy`, what that loses."""
        limits, chosen = _limits(tolerance, seconds), _listed(choose)
        with public_errors():
            query = self._query(expression, policy, setup, seats).check(self._program).practised(1)
            solution = find_best_play(
                query, limits, lambda _: None, minimises=minimise, opponent=opponent, chosen=chosen
            )
        return public_best_play(solution)

    def tune(
        self,
        expression: str,
        vary: Mapping[str, Iterable[object]],
        target: tuple[float | Fraction, float | Fraction],
        *,
        policy: str | None = None,
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        runs: int = 2_000,
        candidates: int = 200,
        seed: int | None = None,
        jobs: int = 1,
        cluster: str | None = None,
    ) -> Tuned:
        """Looks among each path's values for those that bring the chance or the mean into range."""
        from rulekeep.query.tuning import Tuning
        from rulekeep.simulate.tuning import Target

        values = {path: _values(path, each) for path, each in vary.items()}
        if not values:
            raise Error("`vary` needs a path and its values")
        if min(runs, candidates, jobs) < 1:
            raise Error("`runs`, `candidates` and `jobs` must be at least 1")
        if not -inf < target[0] <= target[1] < inf:
            raise Error("`target` must be two numbers, the lower first")
        axes = [Axis.of_values(path, each) for path, each in values.items()]
        aim = Target(Fraction(str(target[0])), Fraction(str(target[1])), False)
        query = self._query(expression, policy, setup, seats)
        with public_errors():
            tuning = Tuning(
                query, axes, aim, Plan(runs, seed_or_any(seed), jobs=jobs, cluster=cluster)
            )
            with closing(tuning):
                list(tuning.run(candidates))
        return public_tuned(tuning, values)

    def worth(
        self,
        expression: str,
        *,
        policy: str | None = None,
        setup: str | Sequence[str] = (),
        seats: Mapping[str, str] | None = None,
        runs: int = 10_000,
        seed: int = 1,
        jobs: int = 1,
        cluster: str | None = None,
    ) -> Worths:
        """What each entry adds to the chance or the mean, of the packs that `load` was given."""
        from rulekeep.query.worth import Appraisal, mods_in

        if runs < 1 or jobs < 1:
            raise Error("`runs` and `jobs` must be at least 1")
        query, mods = self._query(expression, policy, setup, seats), mods_in(self._files)
        with public_errors():
            appraisal = Appraisal(query, mods, Plan(runs, seed, jobs=jobs, cluster=cluster))
            with closing(appraisal):
                list(appraisal.run())
        return public_worths(appraisal)

    def play(
        self,
        start: str = CAMPAIGN,
        *,
        seed: int | None = None,
        seats: Mapping[str, str] | None = None,
        policy: str | None = None,
        locale: str | None = None,
    ) -> Game:
        """A new game, played until a person is asked. `policy` plays those who have no seat."""
        with public_errors():
            playable = self._rulebook.playable(Fragment.whole(Source("EXPR", start)))
            game = core.Game.new(playable, seed)
            game.language = self._language(locale)
            game.give_seats(_seated(seats), policy)
        return Game(game)

    def resume(self, save: str | bytes, *, locale: str | None = None) -> Game:
        """The game that `Game.save` wrote. It is played with these packs, whichever it names.

        It keeps its own settings, apart from those that `load` was given.
        """
        with public_errors(language := self._language(locale)):
            try:
                game = core.Game.resume(Save.parse(save, phrase("this save")), self._rulebook)
                game.language = language
                return Game(game, save)
            except InvalidInput as error:
                raise BadSave(str(error), public_diagnostics(error.diagnostics)) from None

    def _language(self, locale: str | None) -> Language:
        if locale not in self._languages:
            with public_errors():
                self._languages[locale] = language_for(self._program.manifests, locale)
        return self._languages[locale]

    @cached_property
    def _defaults(self) -> WorkedOutDefaults:
        return WorkedOutDefaults(self._program)

    def _query(
        self,
        expression: str,
        policy: str | None,
        setup: str | Sequence[str],
        seats: Mapping[str, str] | None,
        watch: Sequence[str] = (),
    ) -> Query:
        texts = tuple(dict.fromkeys(_listed(watch)))
        query = Query(self._files, expression, texts, policy, self._setup.assignments)
        return replace(query, setup=_listed(setup), seats=_seated(seats))


def _seated(seats: Mapping[str, str] | None) -> list[str]:
    return [f"{participant}={player}" for participant, player in (seats or {}).items()]


def _limits(tolerance: float | Fraction, seconds: float) -> Limits:
    if not 0 <= tolerance < 1:
        raise Error("`tolerance` must be at least 0 and less than 1")
    if not seconds > 0:
        raise Error("`seconds` must be more than 0")
    return Limits(Fraction(str(tolerance)), seconds)


def _values(path: str, given: Iterable[object]) -> Sequence[object]:
    values = given if isinstance(given, range) else list(given)
    if isinstance(given, str) or not values:
        raise Error(f"`vary` needs a range or a list of values for `{path}`")
    return values


def _listed(texts: str | Sequence[str]) -> Sequence[str]:
    return (texts,) if isinstance(texts, str) else texts
