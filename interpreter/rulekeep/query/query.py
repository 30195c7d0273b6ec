"""What every measuring command is asked: an expression, in some packs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rulekeep import loading
from rulekeep.backends.python.module import compile_module, starting_machine
from rulekeep.play.enrolling import enrol
from rulekeep.play.players import Bot, PolicyPlayer, policy_of
from rulekeep.play.seating import player_for
from rulekeep.play.seats import Seats
from rulekeep.runtime.machine import Machine
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.containers import is_zip
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import COMMAND_LINE
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.types import BOOL, INT

if TYPE_CHECKING:
    from rulekeep.play.checkpoints.snapshots import Snapshot
    from rulekeep.play.habits.course import Course, Lessons
    from rulekeep.query.resumed import Resumed
    from rulekeep.query.unseen import Unseen
    from rulekeep.simulate.sampler import Sampler


@dataclass(frozen=True)
class Query:
    """An expression and all that it is measured with. It can be sent to another process.

    `start` is the state of a saved game, and `played_with` are the assignments that came with it.
    A run stops once all of `until` hold, each a condition or the name of a rule that it has come
    to. It is counted if it ends with `only` true. Each run begins with the statements of `setup`.
    `seats` are as `--seat` takes them. `lessons` are what its players have learnt by practice.
    `unseen` is what the save's player has not seen, which a search must not know.
    """

    files: Sequence[PackFiles]
    expression: str
    watched: Sequence[str] = ()
    policy: str | None = None
    assignments: Sequence[Assignment] = ()
    start: Snapshot | None = None
    until: Sequence[str] = ()
    only: str | None = None
    played_with: Sequence[Assignment] = ()
    setup: Sequence[str] = ()
    seats: Sequence[str] = ()
    lessons: Lessons | None = None
    unseen: Unseen | None = None

    @property
    def packs(self) -> list[Path]:
        """The folders and zips of the packs that were named, for reading them again."""
        folders = (pack.manifest.folder for pack in self.files if pack.named)
        return [next(filter(is_zip, folder.parents), folder) for folder in folders]

    @property
    def further(self) -> list[Assignment]:
        """The assignments that did not come with the save."""
        return [each for each in self.assignments if each not in self.played_with]

    def resumed(self) -> Resumed:
        """Its save, with the packs as they are without the further assignments."""
        from rulekeep.query.resumed import Resumed  # Only a query with a save needs checkpoints.

        program = loading.load_files(self.files, self.played_with).runnable()
        return Resumed(self.start or {}, program)

    def refuse_hidden(self, program: Program) -> None:
        """Raises `Misuse` if the save would hide what a further assignment does to the program."""
        if self.start and self.further:
            self.resumed().refuse_hidden(compile_module(program, []), self.further)

    def check(self, program: Program | None = None, *, enrols: bool = True) -> CheckedQuery:
        """`program` is that of the files and assignments, if it is already loaded.

        Unless it `enrols`, a player that practises is not yet given its course.
        """
        program = program or loading.load_files(self.files, self.assignments).runnable()
        self.refuse_hidden(program)
        program, (main, *watched) = loading.expressions(program, self.expression, self.watched)
        program = loading.with_setup(program, main, self.setup)
        rules = {text: _rule_called(program, text) for text in self.until}
        if len(places := [rule for rule in rules.values() if rule]) > 1:
            raise loading.Misuse("a run cannot be at two rules at once; give `--until` one of them")
        texts = [text for text, rule in rules.items() if not rule]
        program, conditions = loading.conditions(program, "--until", texts)
        program, only = loading.conditions(program, "--only", [self.only] if self.only else [])
        seats = Seats.of(program, self.seats, self.policy)
        player = player_for(program, seats)
        if self.unseen and not isinstance(player, PolicyPlayer):
            program = self.unseen.dealt_first(program, main, program.default_policy)
        by_text = dict(zip(self.watched, watched, strict=True))
        stop = Stop(next(iter(places), None), conditions) if self.until else None
        checked = CheckedQuery(
            self, program, main, by_text, seats, player, stop, next(iter(only), None)
        )
        return checked.enrolled() if enrols else checked


def _rule_called(program: Program, text: str) -> Routine | None:
    found = program.visibility.nearest(program.routines.called(text), text, COMMAND_LINE)
    return next((routine for routine in found if routine.role is Role.RULE), None)


@dataclass(frozen=True)
class Stop:
    """With no rule, the conditions are tested before each question and each `go`."""

    rule: Routine | None
    conditions: Sequence[Routine]


@dataclass(frozen=True)
class CheckedQuery:
    """A query whose packs and expression have been checked."""

    asked: Query
    program: Program
    main: Routine
    watched: dict[str, Routine]
    seats: Seats
    player: Bot
    stop: Stop | None = None
    only: Routine | None = None
    course: Course | None = None

    def enrolled(self) -> CheckedQuery:
        """With each player that practises made into a policy, which has the query's lessons."""
        if not (found := enrol(self.program, self.main, self.seats)):
            return self
        course, seats = found
        player = player_for(course.program, seats)
        enrolled = replace(self, program=course.program, seats=seats, player=player, course=course)
        return enrolled.taught(self.asked.lessons) if self.asked.lessons else enrolled

    def taught(self, lessons: Lessons) -> CheckedQuery:
        assert self.course is not None
        asked = replace(self.asked, lessons=lessons)
        return replace(self, asked=asked, program=self.course.taught(lessons))

    def practised(self, seed: int, engine: str = "auto") -> CheckedQuery:
        """Once its players have done any practising. No run of that has the dice of the seed."""
        if not self.course or self.asked.lessons:
            return self
        lessons, _ = self.course.learn(self.practice_sampler(engine), seed)
        return self.taught(lessons)

    def practice_sampler(self, engine: str) -> Sampler:
        from rulekeep.simulate.sampler import Engine, Sampler

        assert self.course is not None
        sampler = Sampler(self.course.job(is_under_way=bool(self.asked.start)), Engine(engine))
        sampler.start_from(self.prepare if self.asked.start else None)
        return sampler

    @property
    def habits(self) -> list[str] | None:
        """What its players have learnt, in words. None if none of them practises."""
        lessons = self.asked.lessons
        return self.course.described(lessons) if self.course and lessons else None

    @property
    def is_compiled(self) -> bool:
        """Whether the player is made of rules, so that runs need not pause for it."""
        return isinstance(self.player, PolicyPlayer)

    @property
    def policy(self) -> Policy | None:
        """The rules that the player follows. Raises `Misuse` if it is not made of rules."""
        return policy_of(self.player)

    @property
    def routines(self) -> list[Routine]:
        return [self.main, *self.watched.values()]

    def require_figure(self, command: str) -> None:
        """Raises `Misuse` unless its result has a mean or a chance."""
        if self.main.result not in (INT, BOOL):
            raise loading.Misuse(
                f"`{command}` needs a number or a yes or no, and `{self.main}` is neither; "
                f"compare it with what is wanted, as in `{self.main} == ...`"
            )

    def machine(self) -> Machine:
        """A new one in the state that the query starts from, with no rule to run."""
        self.prepare(machine := starting_machine(self.program))
        return machine

    def prepare(self, machine: Machine) -> None:
        """Puts a new machine in the state that the query starts from."""
        if self.asked.start:
            from rulekeep.play.checkpoints.baseline import Baseline
            from rulekeep.query.resumed import put_back

            put_back(Baseline(machine), self.asked.start)
