"""Plays one run after another, and keeps the shortest way to each failure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Literal

from rulekeep.play.log import Answer, Move
from rulekeep.play.setup import Playable
from rulekeep.runtime.errors import NoWayOn, RuleError
from rulekeep.runtime.machine import Module
from rulekeep.runtime.run import Player, Run, Stop, play
from rulekeep.runtime.traps import refuse_trap
from rulekeep.runtime.values import id_of
from rulekeep.verify.playtest import bots
from rulekeep.verify.playtest.frontier import Frontier
from rulekeep.verify.playtest.observer import PlaytestHost
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed.symbols import Routine

MOST_FRUITLESS = 150
"""A run is called off after this many questions in a row that lead to nothing new."""
MOST_QUESTIONS = 1_000
_EXPLORATION_RATES = (0.02, 0.1, 0.3)
_RANDOM_EVERY = 4
_FROM_START_EVERY = 5
_COMMANDS_EVERY = 25
_MOST_LIMITS = 2


@dataclass(frozen=True)
class Failure:
    """`log` leads to it, or to where `command` fails or the game begins to go round."""

    kind: Literal["error", "invariant", "dead-end"]
    error: RuleError
    log: Sequence[Move]
    command: Routine | None = None

    @property
    def last_step(self) -> dict[str, str]:
        """What a script must do after the log, to fail in the same way."""
        if self.command:
            return {"command": self.command.name}
        return {"way_on": "true"} if self.error.code is Code.DEAD_END else {}

    @property
    def answers(self) -> int:
        return sum(isinstance(move, Answer) for move in self.log)


class Explorer:
    """Sends a bot on each run, and lets it play for as long as it finds anything new."""

    def __init__(self, module: Module, game: Playable, seed: int) -> None:
        self._program = module.program
        self._main = game.main
        self._commands = game.commands.values()
        self._random = Random(seed)
        self.host = PlaytestHost(module, self._random)
        self._frontier = Frontier(self.host, self._random)
        self._taken: Counter[Hashable] = Counter()
        self.failures: dict[Hashable, Failure] = {}
        self.endings: Counter[str] = Counter()
        self.questions = self.called_off = 0
        self.is_worth_going_on = True
        self._limits_met = self._asked = self._found = self._found_at = 0
        self._bot: Player[Run, bots.Action]

    def run(self, number: int) -> None:
        point = self._frontier.start_run(from_start=number % _FROM_START_EVERY == 0)
        rule, arguments = (point.rule, point.arguments) if point else (self._main, ())
        try:
            run = Run(self.host, rule, arguments, self._frontier.arrive)
            self._arrive(run)
            self._bot, self._asked = self._bot_for(number), 0
            play(run, self, partial(self._answer, run))
            self._refuse_trap(run)
        except RuleError as error:
            self._keep(error)
            # With no die or answer on its way, every run meets it. And each limit takes long to.
            self._limits_met += error.code is Code.LIMIT
            self.is_worth_going_on = bool(self.host.log) and self._limits_met < _MOST_LIMITS
            return
        if run.pause:
            self.called_off += 1
        else:
            self.endings[id_of(run.result, self._main.result)] += 1

    def _bot_for(self, number: int) -> Player[Run, bots.Action]:
        random = self._random
        if (number + 1) % _RANDOM_EVERY == 0:
            return bots.RandomBot(random)
        own = [policy for policy in self._program.policies if policy.pack]
        policy = self._program.default_policy or (random.choice(own) if own else None)
        return bots.NoveltyBot(random, self._taken, policy, random.choice(_EXPLORATION_RATES))

    def choose(self, run: Run) -> bots.Action:
        """The answer of this run's bot, unless the run is to be called off."""
        found = len(self.host.reached) + len(self.host.read) + self._frontier.gains
        if found > self._found or not self._asked:
            self._found, self._found_at = found, self._asked
        if self._asked >= MOST_QUESTIONS or self._asked - self._found_at >= MOST_FRUITLESS:
            raise Stop
        if self._asked % _COMMANDS_EVERY == 0:
            self._call_up_commands()
        self._asked += 1
        return self._bot.choose(run)

    def _answer(self, run: Run, choice: bots.Action) -> None:
        assert run.pause is not None
        self.host.log.append(Answer(run.pause.question.key, choice.id))
        self.questions += 1
        run.answer(choice.value)
        self._arrive(run)

    def _arrive(self, run: Run) -> None:
        """Looks at a question, or the end, in the same order as a script does."""
        self.host.take_events()
        if run.pause:
            self.host.machine.meter.reset()  # A bot is held to `MOST_QUESTIONS` instead.
            _ = run.pause.menu
        for invariant in self._program.invariants:
            self.host.inspect(invariant)

    def _call_up_commands(self) -> None:
        for command in self._commands:
            try:
                self.host.inspect(command)
            except RuleError as error:
                self._keep(error, command)

    def _refuse_trap(self, run: Run) -> None:
        def answer(id_: str) -> None:
            assert run.pause is not None
            self._answer(run, bots.Action(id_, run.pause.value_of(id_)))

        log = self.host.log
        start = len(log)
        try:
            refuse_trap(run, answer, log)
        except RuleError as error:
            if error.code is Code.DEAD_END:
                self.host.log = log[:start]  # Save points share the whole of it.
            raise

    def _keep(self, error: RuleError, command: Routine | None = None) -> None:
        failure = Failure(self._kind_of(error), error, tuple(self.host.log), command)
        place = error.code, error.chain[-1].span
        if place not in self.failures or len(failure.log) < len(self.failures[place].log):
            self.failures[place] = failure

    def _kind_of(self, error: RuleError) -> Literal["error", "invariant", "dead-end"]:
        if error.chain[0].routine.role is Role.INVARIANT:
            return "invariant"
        is_stuck = isinstance(error, NoWayOn)
        return "dead-end" if is_stuck or error.code is Code.DEAD_END else "error"
