"""One game in progress. It pauses at each question, and can go back to any earlier one.

Everything that goes back (undo, resuming, a die that the player rolls) works one way: a fresh
machine is given the last checkpoint, and the log since then is played into it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from random import Random
from typing import Protocol

from rulekeep.play.checkpoints import restoring, snapshots
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.history import Checkpoint, History, Past, Story
from rulekeep.play.checkpoints.reading import Losses
from rulekeep.play.checkpoints.restoring import Restored
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.listener import DieWanted, SessionHost, TracedEvent, line_of
from rulekeep.play.log import Answer, AnswerContext, Choice, Face, Move, choice_for
from rulekeep.play.lots import Lot
from rulekeep.play.seats import Seats
from rulekeep.play.setup import Playable
from rulekeep.play.subjects import arguments_for
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Audience, Event
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.run import BadAnswer, Pause, Run
from rulekeep.runtime.traps import refuse_trap
from rulekeep.runtime.values import id_of
from rulekeep_dsl.typed.symbols import Local, Policy, Routine
from rulekeep_dsl.typed.tree import Value

_MOST_CHECKPOINTS_IN_A_ROW = 100
"""Skipping a checkpoint only lengthens the tail, and lets an endless `go` meet its budget soon."""
_MOST_DECLINED = 1_000
_MOST_TOLD = 2_000
_LONGEST_STORY = 20
MOST_UNSEEN = 200
"""How many lines are kept for people who have yet to be shown them."""

Supply = Callable[[int], int | None]
"""Given a die's sides, its face; or None to leave it to the seed."""


class Diverged(Exception):
    """The packs no longer ask or roll what the log has."""


class Memory(Protocol):
    """Something that is worked out from a session's log, and kept with it."""

    def forget_after(self, moves: int) -> None: ...


class Session:
    """A game and its log. Once begun, it waits on `pause` or on `wanted`, or else is over.

    A checkpoint is a snapshot with the counts of `dice` and `answers` before it. One with no `rule`
    is the start of the game.
    """

    def __init__(self, game: Playable, seed: int, *, own_dice: bool = False) -> None:
        self.game = game
        self.seed = seed
        self.own_dice = own_dice
        self.seats = Seats.of(game.program)
        self.told: deque[tuple[int, TracedEvent]] = deque(maxlen=_MOST_TOLD)
        """The latest events, whoever saw them, each with how many answers came before it."""
        self.supply: Supply = lambda sides: None
        self.on_machine: Callable[[Machine], None] = lambda machine: None
        self.log: list[Move] = []
        self.contexts: dict[int, AnswerContext] = {}
        """Those of each answer, by its place in the log."""
        self.secret_moves: list[int] = []
        """The places in the log of each lot, and of each roll and answer inside `secretly`."""
        self._witnesses: dict[int, Audience] = {}
        """Those of each move, by its place in the log."""
        self.past = Past()
        self.memory: Memory | None = None
        self.pause: Pause | None = None
        self.wanted: DieWanted | None = None
        self.result: str | None = None
        """Its id, once the game is over."""
        self.answers = 0
        self.scenes = 0
        """It grows at each checkpoint that play passes, whether or not that is kept."""
        self.losses = Losses()
        """What the packs no longer have room for, of the checkpoint that it began at."""
        self.opening: Snapshot | None = None
        """The checkpoint that the log begins at, if that is not the start of the game."""
        self._dice = SeededDice(seed)
        self.unnamed_lots: list[Lot] = []
        """Those replayed by their place, since what was drawn is not known or no longer there."""
        self._history: History | None = None
        self._in_a_row = self._may_decline = 0
        self._coming: deque[Move] = deque()
        self._is_retelling = False

    def begin(
        self,
        checkpoint: Snapshot | None = None,
        tail: Sequence[Move] = (),
        story: Story = (),
        *,
        forgiving: bool = False,
    ) -> None:
        """Starts play, and shows again what happened after the tail's last answer.

        The checkpoint may be from other versions of the packs, so it is taken anew under these.
        Raises `Unusable` or `Diverged`; if it is `forgiving`, only where play cannot go on.
        """
        start = self._restore(checkpoint or {}, forgiving=forgiving)
        self.opening = self._snapshot(start.rule, start.arguments) if checkpoint else None
        self._history = History(Checkpoint(self.opening or {}, story))
        self.log, self.losses = [], start.losses
        self.secret_moves, self.past, self.memory = [], Past(is_lost=bool(checkpoint)), None
        self._may_decline = _MOST_DECLINED if forgiving else 0
        self._play_again(start, tail)

    def decline(self) -> bool:
        """Answers `none` to a question that has been added since a save, if it offers that."""
        option = self.pause.menu.offering(None) if self.pause and self._may_decline else None
        if option is None or option.refusal is not None:
            return False
        self._may_decline -= 1
        self.answer(option.id)
        return True

    @property
    def machine(self) -> Machine:
        return self._host.machine

    @property
    def spotlight(self) -> str:
        """The name of the one whose turn it is, if the rules have said."""
        return self._host.in_spotlight if self.has_begun else ""

    @property
    def final_value(self) -> Value:
        return self._run.result

    @property
    def has_begun(self) -> bool:
        return self._history is not None

    @property
    def is_settled(self) -> bool:
        """False once a rule has failed or been interrupted, until `rewind`."""
        return bool(self.pause or self.wanted or self.is_over)

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def history(self) -> History:
        assert self._history is not None
        return self._history

    def is_asking(self, key: str | None) -> bool:
        """Whether the question that waits has this key, or had it. None is for no question."""
        question = self.pause and self.pause.question
        return key in (question.key, *question.former_keys) if question else key is None

    def has_result(self, id_: str | None) -> bool:
        renamed = self.game.program.renames.present_ids(id_ or "")
        return self.result == id_ or (self.result is not None and self.result in renamed)

    def since_checkpoint(self) -> tuple[Snapshot, list[Move]]:
        return self.history.last.snapshot, self.log[self.history.last.moves :]

    def as_played(self, start: int, stop: int | None = None) -> Iterator[Face | Choice]:
        """That part of the log, as any machine can take it."""
        for at, move in enumerate(self.log[start:stop], start):
            yield self.contexts[at].choice if isinstance(move, Answer) else move

    def place_after(self, answers: int) -> int:
        """The place in the log of the answer that followed so many."""
        places = [at for at, move in enumerate(self.log) if isinstance(move, Answer)]
        return places[answers - self.answers]

    def seen_moves(self) -> Iterator[int]:
        """The places in the log of those that the seat which is asked saw, the latest first.

        Nobody sees a lot, except the only seat of a game that keeps no secrets.
        """
        seat = self.seats.asked(self.pause) if self.pause else None
        places = reversed(range(len(self.log)))
        if not (self.seats.are_several or self.game.keeps_secrets):
            return places
        return (at for at in places if self.seats.sees(seat, self._witnesses[at]))

    def locals(self) -> Iterable[tuple[Routine, Local, Value]]:
        """The variables of the rules that are waiting for an answer, each with its rule."""
        return self._run.variables() if self.pause else ()

    def state(self) -> Snapshot:
        """As it is now, with nothing of the rules that are waiting."""
        return snapshots.take(self.baseline)

    def take_traced(self) -> list[TracedEvent]:
        taken = self._host.take_traced() if hasattr(self, "_host") else []
        self.told += ((self.answers, traced) for traced in taken)
        return taken

    # Going on

    def answer(self, id_: str) -> None:
        """Raises `BadAnswer`, with nothing changed, if the question does not allow it."""
        if self.pause is None:
            raise BadAnswer("the game is over" if self.is_over else "no question is waiting")
        value, id_ = self.pause.value_of(id_), self.pause.present_id(id_)
        context = AnswerContext.of(self.pause, id_)
        self.contexts[len(self.log)] = context._replace(choice=choice_for(self.pause, value))
        self._witnesses[len(self.log)] = context.audience
        if context.audience is not None:
            self.secret_moves.append(len(self.log))
        self.log.append(Answer(self.pause.question.key, id_))
        self.answers += 1
        if self.seats.are_several:
            self._host.tell_of_answer(self.pause, value)
        with self._running():
            self._run.answer(value)

    def choice_of(self, policy: Policy | None) -> str:
        """The id of the answer that the policy gives."""
        assert self.pause is not None
        random = Random(f"{self.seed}:{self.answers}")
        return self.pause.id_of(self.pause.ask_policy(policy, random))

    def usual_answer(self) -> str | None:
        """That of the packs' default policy, or failing that the question's own default."""
        policy = self.game.program.default_policy
        if self.pause and policy and policy.answer_to(self.pause.question):
            return self.choice_of(policy)
        return self.pause.menu.default if self.pause else None

    def give_die(self, face: str | None) -> None:
        """The face of the die that is wanted, as printed on it. None leaves it to the seed."""
        assert self.wanted is not None
        sides = int(self.wanted.sides)
        if not (side := self._dice(sides) if face is None else self.wanted.die.side_showing(face)):
            raise self.wanted.refusal
        self.log.append(Face(sides, side))
        self._replay(retell=False)

    # Going back

    def rewind(self, moves: int) -> None:
        """Takes back all that came after so many moves."""
        del self.log[moves:]
        self.history.forget_after(len(self.log))
        self._replay()

    # Looking

    def view(self, command: Routine, subject: str = "") -> list[Event]:
        """Raises `BadAnswer` if the command can show nothing of that name."""
        arguments = arguments_for(command, subject, self.machine)
        with self._host.apart() as shown:
            self.machine.call(command, *arguments)
        return shown

    def check_invariants(self) -> None:
        for invariant in self.game.program.invariants:
            self.machine.call(invariant)

    def check_way_on(self) -> None:
        """Fails if the game only goes round from here. It tries the answers in a twin."""
        twin = Session(self.game, self.seed)
        twin.begin(*self.since_checkpoint())
        refuse_trap(twin._run, twin.answer, twin.log)

    def value_of(self, routine: Routine, module: Module) -> str:
        """The id of what a routine from outside the packs gives, on a copy of the present state."""
        baseline = self.fresh_baseline(module)
        restoring.restore(baseline, self.state())
        return id_of(baseline.machine.call(routine), routine.result)

    def fresh_baseline(self, module: Module | None = None) -> Baseline:
        """That of a new machine, in which nothing has run."""
        return Baseline(Host(module or self.game.module, SeededDice(self.seed)).machine)

    # Running

    def _replay(self, *, retell: bool = True) -> None:
        checkpoint, tail = self.since_checkpoint()
        if self.memory:
            self.memory.forget_after(len(self.log))
        del self.log[len(self.log) - len(tail) :]
        del self.secret_moves[bisect_left(self.secret_moves, len(self.log)) :]
        self._play_again(self._restore(checkpoint), tail, retell=retell)

    def _restore(self, checkpoint: Snapshot, *, forgiving: bool = False) -> Restored:
        """Gives the checkpoint to a fresh machine."""
        self._dice.position, self.answers = checkpoint.get("dice", 0), checkpoint.get("answers", 0)
        rule = restoring.rule_of(checkpoint, self.game.program)
        self.game = self.game.including(rule) if rule else self.game
        self._host = SessionHost(self.game.module, self._die)
        self.on_machine(self.machine)
        self.baseline = Baseline(self.machine)
        return restoring.restore(self.baseline, checkpoint, rule, forgiving=forgiving)

    def _play_again(self, start: Restored, tail: Sequence[Move], *, retell: bool = True) -> None:
        self._coming, self._is_retelling, self.unnamed_lots = deque(tail), retell, []
        self._host.take_traced()  # A rule of `carried` may have said something.
        while self.told and self.told[-1][0] >= self.answers:
            self.told.pop()
        self._host.retell(self.history.last.story, Origin(self.game.main, self.game.main.span))
        with self._running():
            self._run = Run(self._host, start.rule or self.game.main, start.arguments, self._keep)
        while self._coming:
            move = self._coming[0]
            if not (isinstance(move, Answer) and self.is_asking(move.question)):
                if self.decline():
                    continue
                raise Diverged
            self._coming.popleft()
            self.take_traced()
            try:
                self.answer(move.id)
            except BadAnswer:
                raise Diverged from None

    @contextmanager
    def _running(self) -> Iterator[None]:
        self.pause = self.wanted = self.result = None
        self._in_a_row = 0
        try:
            yield
        except DieWanted as wanted:
            self.wanted = wanted
            return
        self.baseline.note_changes()
        if pause := self._run.pause:
            self.machine.meter.renew()
            _ = pause.menu  # A question that cannot be put is the fault of the answer before it.
            self.pause = pause
        else:
            self.result = id_of(self._run.result, self.game.main.result)

    def _keep(self, rule: Routine, arguments: tuple[Value, ...]) -> None:
        self.scenes += 1
        self._in_a_row += 1
        if self._in_a_row <= _MOST_CHECKPOINTS_IN_A_ROW and self.history.is_due(len(self.log)):
            snapshot = self._snapshot(rule, arguments)
            self.history.add(Checkpoint(snapshot, self._story(), len(self.log)))

    def _story(self) -> Story:
        """What has been shown since the last answer. Other seats may have yet to see it all."""
        taken = takewhile(lambda told: told[0] == self.answers, reversed(self.told))
        events = [*reversed([traced.event for _, traced in taken]), *self._host.events]
        seen = [event for event in events if event.audience != frozenset()]
        most = MOST_UNSEEN if self.seats.are_several and self.game.has_secrets else _LONGEST_STORY
        return [line_of(event, event.audience) for event in seen[-most:]]

    def _snapshot(self, rule: Routine | None, arguments: Sequence[Value]) -> Snapshot:
        counts = {"dice": self._dice.position, "answers": self.answers} if rule else {}
        return counts | snapshots.take(self.baseline, rule, arguments)

    def _die(self, sides: int) -> int:
        lot = self._host.drawing
        if self._coming:
            face: int | None = self._replayed(self._coming.popleft(), sides, lot)
            if not self._is_retelling:
                self.take_traced()
        elif self.own_dice and self._host.rolling and self._is_rolled_in_view():
            raise DieWanted(*self._host.rolling, sides)
        else:
            face = self.supply(sides)
        fated = self._dice(sides)
        face = face or fated
        if lot or self._host.audience is not None:
            self.secret_moves.append(len(self.log))
        self._witnesses[len(self.log)] = frozenset() if lot else self._host.audience
        self.log.append(Face(int(sides), face, lot.name_of(face) if lot else None))
        return face

    def _is_rolled_in_view(self) -> bool:
        """Whether real dice would give nothing away."""
        audience = self._host.audience
        return all(self.seats.sees(seat, audience) for seat in self.seats.people)

    def _replayed(self, move: Move, sides: int, lot: Lot | None) -> int:
        if not isinstance(move, Face) or (move.drawn is not None and not lot):
            raise Diverged
        if lot and move.drawn is not None and (face := lot.face_for(move, sides)):
            return face
        if move.sides != sides:
            raise Diverged
        if lot:
            self.unnamed_lots.append(lot)
        return move.face
