"""Who sees what is shown, as the marks among the narration say."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from rulekeep.exact.best_play.asking import BEGIN, END_SECRET, WIDEN
from rulekeep.exact.emit import ASK, END, LOT, WEIGHTED
from rulekeep.exact.runner import Step
from rulekeep_dsl.typed.symbols import Question

Audiences = tuple[tuple[bool, bool], ...]
"""For each secret that is being kept, the innermost last: whether we see it, and if they do."""


class Seen(NamedTuple):
    """What each side is shown on the way from one node to the next. Each thing has a number."""

    ours: tuple[int, ...] = ()
    theirs: tuple[int, ...] = ()

    @lru_cache(maxsize=4096)  # noqa: B019 - It keeps only numbers alive.
    def then(self, later: Seen) -> Seen:
        return Seen(self.ours + later.ours, self.theirs + later.theirs)


UNSEEN = Seen()


class Sights:
    """`showing` is the question that stands for narration."""

    def __init__(self, showing: Question, *, has_sides: bool) -> None:
        self.showing = showing
        self.has_sides = has_sides
        self._open = True, has_sides
        self._things: dict[Hashable, int] = {}

    def is_narration(self, step: Step) -> bool:
        return step[0] == ASK and step[2][0] is self.showing

    def is_hidden(self, step: Step, audiences: Audiences) -> bool:
        """Whether it is a lot, or a roll that somebody does not see."""
        if step[0] in (ASK, END):
            return False
        return step[0] in (LOT, WEIGHTED) or self._audience(audiences) != self._open

    def after(self, narration: Step, audiences: Audiences, seen: Seen) -> tuple[Audiences, Seen]:
        shown: Any = narration[2][1:]
        ours, theirs = self._audience(audiences)
        if shown[0] == BEGIN:
            return (*audiences, (shown[1], shown[2] and self.has_sides)), seen
        if shown[0] == WIDEN:
            return (*audiences, (ours or shown[1], theirs or shown[2])), seen
        if shown[0] == END_SECRET:
            return audiences[:-1], seen
        return audiences, self.showing_to((ours, theirs), shown, seen)

    def showing_to(self, audience: tuple[bool, bool], thing: Hashable, seen: Seen) -> Seen:
        number = (self._things.setdefault(thing, len(self._things)),)
        return Seen(seen.ours + number * audience[0], seen.theirs + number * audience[1])

    def _audience(self, audiences: Audiences) -> tuple[bool, bool]:
        return audiences[-1] if audiences else self._open
