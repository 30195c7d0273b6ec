"""Who has the screen, where several seats share one, and what each seat has been shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from rulekeep.play.checkpoints.history import Story
from rulekeep.play.knowledge.minds import Effort, minds_of
from rulekeep.play.listener import TracedEvent, line_of
from rulekeep.play.log import Answer
from rulekeep.play.seats import Seat
from rulekeep.play.session import MOST_UNSEEN, Session
from rulekeep.play.setup import STATUS
from rulekeep.runtime.events import Answered, Event
from rulekeep.runtime.phrases import all_of, phrase
from rulekeep_dsl.typed.symbols import Routine


class Table:
    """The seats of one session, as a host meets them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._holder: Seat | None = None
        self._views: dict[int, set[tuple[Seat | None, Routine, str]]] = defaultdict(set)
        """Who used which command on what, by how many answers had been given."""
        self._resumed_at = session.answers

    @property
    def asked(self) -> Seat | None:
        """The seat whose question is waiting."""
        session = self._session
        return session.seats.asked(session.pause) if session.pause else None

    @property
    def hides(self) -> bool:
        """Whether there may be something to keep from a person who is playing."""
        seats = self._session.seats
        return seats.are_several and bool(seats.people) and self._session.game.has_secrets

    @property
    def viewer(self) -> Seat | None:
        """The person who has the screen. Among several it is nobody's, until it is handed over."""
        people = self._session.seats.people
        return people[0] if len(people) == 1 else self._holder

    @property
    def handover(self) -> Seat | None:
        """The person who must be given a cleared screen before the waiting question is shown."""
        asked = self.asked
        is_another = asked in self._session.seats.people and asked != self.viewer
        return asked if self.hides and is_another else None

    def hand_over(self) -> None:
        self._holder = self.handover or self._holder

    def name_of(self, seat: Seat) -> str:
        """As people read it."""
        records = self._session.machine.records
        names = [records[entry].label() for entry in seat.entries]
        return all_of(names) if names else phrase("the other players")

    def shows(self, event: Event) -> bool:
        """Whether the screen may show it. If nothing is hidden, answers are told in full."""
        seats = self._session.seats
        if self.hides:
            return seats.is_shown(self.viewer, event)
        return event.audience != frozenset() and not isinstance(event, Answered)

    @property
    def shows_menu(self) -> bool:
        """Whether the screen may show the question that is waiting."""
        pause, seats = self._session.pause, self._session.seats
        return bool(pause and (not self.hides or seats.sees_menu(self.viewer, pause)))

    def view(self, command: Routine, subject: str, seat: Seat | None) -> list[Event]:
        """What a player command shows the seat, or else the screen."""
        session = self._session
        shown = session.view(command, subject)
        if self.hides and command.name != STATUS:
            self._views[session.answers].add((seat or self.viewer, command, subject))
        if seat:
            return [event for event in shown if session.seats.is_shown(seat, event)]
        return list(filter(self.shows, shown))

    def forget_later_views(self) -> None:
        """Answers have been taken back."""
        for answers in [each for each in self._views if each > self._session.answers]:
            del self._views[answers]

    def story_of(self, seat: Seat | None) -> list[TracedEvent]:
        """What the seat has been shown since it last answered. None is for an onlooker."""
        session, since = self._session, self._last_answer_of(seat)
        told = (traced for answers, traced in session.told if answers >= since)
        return [traced for traced in told if session.seats.is_shown(seat, traced.event)]

    def story_to_save(self) -> Story:
        """That of the last checkpoint, after any earlier lines that are still in a person's story.

        Those have only such people as witnesses, so that nobody else is shown them again.
        """
        session, seats, last = self._session, self._session.seats, self._session.history.last
        since = {seat: self._last_answer_of(seat) for seat in seats.people if self.hides}
        earlier = []
        for answers, (event, _) in session.told if since else ():
            due = [seat for seat in since if since[seat] <= answers and seats.is_shown(seat, event)]
            if due and answers < last.snapshot.get("answers", 0):
                paths = event.audience or {"", *(it.name for seat in due for it in seat.entries)}
                witnesses = frozenset(path for path in paths if seats.of_participant(path) in due)
                earlier.append(line_of(event, witnesses))
        return [*earlier[-MOST_UNSEEN:], *last.story]

    def _last_answer_of(self, seat: Seat | None) -> int:
        return next((number for number, giver in self.givers() if seat in (giver, None)), 0)

    def givers(self) -> Iterator[tuple[int, Seat]]:
        """The number of each answer in the log, and the seat that gave it, the latest first."""
        session, number = self._session, self._session.answers
        for at in reversed(range(len(session.log))):
            if isinstance(session.log[at], Answer):
                yield number, session.seats.of_participant(session.contexts[at].path)
                number -= 1

    def has_shown_secret(self, answers: int) -> bool:
        """Whether a person may have learnt something hidden since so many answers were given."""
        if not self.hides:
            return False
        session = self._session
        later = [giver for _, giver in islice(self.givers(), session.answers - answers)]
        people = {giver for giver in later if giver in session.seats.people}
        seat = next(iter(people), self.viewer)
        if len(people) > 1 or self._has_viewed_secret(seat):
            return True
        if self.handover and seat and seat == self.viewer:
            told = (traced.event for number, traced in session.told if number > answers)
            return any(session.seats.is_shown(seat, event) for event in told)
        if self.asked in session.seats.people and self.asked != seat:
            return True
        minds, since = minds_of(session), session.place_after(answers)
        return minds.is_lost or minds.of(seat, Effort.QUICK).may_have_learnt(since)

    def _has_viewed_secret(self, seat: Seat | None) -> bool:
        """Whether a command may have shown one at this question.

        A save does not say which commands were used, so any may have been before it was made.
        """
        session = self._session
        views = self._views.get(session.answers, set())
        minds = minds_of(session)
        if session.answers <= self._resumed_at:
            commands = [each for each in session.game.commands.values() if each.name != STATUS]
            if any(command.parameters for command in commands):
                return not minds.knows_all(seat, Effort.QUICK)
            views = views | {(seat, command, "") for command in commands}
        return not all(minds.foresees(*view) for view in views)
