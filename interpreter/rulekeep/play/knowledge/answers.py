"""How a question is answered in a world: as the seat saw it, or as a rival might have."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rulekeep.play.knowledge.hidden import Allowed, Words, has_hidden
from rulekeep.play.knowledge.sights import Differs, Listing, Onlooker, Sight, answer_in_words
from rulekeep.play.log import Choice
from rulekeep.runtime import several
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.run import Pause
from rulekeep.runtime.values import freeze
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import INT, TEXT

_Found = TypeVar("_Found")

_TYPING = Request.NUMBER, Request.TYPED
_MOST_LISTED = 20_000
_MOST_REMEMBERED = 20_000


class Answers:
    """`choose` makes a secret choice by weights. A rival is taken to choose by lot."""

    def __init__(self, host: Onlooker, choose: Callable[[Sequence[int], Allowed], int]) -> None:
        self._host, self._dealer, self._choose = host, host.dealer, choose
        self._remembered: dict[Hashable, Any] = {}
        self._typed: dict[Question, bool] = {}

    def value_of(self, pause: Pause, choice: Choice) -> Value:
        if not pause.question.several:
            return choice.value_at(pause)
        return self._of_offer(pause, choice.place, lambda: pause.choice_at(choice.place))

    def choice_for(self, pause: Pause, value: Value) -> Choice:
        if pause.question.several:
            offered, (least, _) = self._offered(pause), self._listing(pause).several or (0, 0)
            place = self._of_offer(pause, value, lambda: several.place_of(value, offered, least))
            return Choice(place)
        if types.present(pause.question.result) in (INT, TEXT):
            return Choice(value=value)
        choices = enumerate(pause.choices(), 1)
        return Choice(next(at for at, each in choices if self._dealer.equal(each, value)))

    def by_lot(self, pause: Pause) -> tuple[Choice, Value]:
        choice = Choice(self._below(self._count(pause)) + 1)
        return choice, self.value_of(pause, choice)

    def as_seen(self, pause: Pause, sight: Sight) -> tuple[Choice, Value]:
        """A rival's answer with those words. Raises `Differs` if it had no such choice."""
        if pause.question.several:
            return self._several(pause, tuple(sight.texts))
        is_open = sight.gives is not None and self._may_be_typed(pause.question)
        listing = self._listing(pause) if is_open else None
        if listing and (listing.numbers or listing.takes_text):
            if not pause.allows(sight.gives):
                raise Differs("", *sight.texts)
            with suppress(RuleError):  # There are too many numbers to count.
                self._one_among(pause.how_many())
            return Choice(value=sight.gives), sight.gives
        return self._one(pause, "\n".join(sight.texts))

    def are_endless(self, pause: Pause) -> bool:
        """Whether a lot has only a sample of them, as of texts, or of numbers with no bound."""
        if not self._may_be_typed(pause.question):
            return False
        listing = self._listing(pause)
        return listing.takes_text or any(span.most is None for span in listing.numbers)

    def _may_be_typed(self, question: Question) -> bool:
        if question not in self._typed:
            calls = t.each(t.HostCall, *self._host.machine.program.bodies[question.menu])
            self._typed[question] = any(call.request in _TYPING for call in calls)
        return self._typed[question]

    def _one(self, pause: Pause, seen: str) -> tuple[Choice, Value]:
        dealer, choices = self._dealer, pause.choices()
        choices = choices if dealer.chance.is_guided else dealer.known(choices)
        texts = [dealer.text_of(each, pause.question.result) for each in choices]
        if not (
            places := [at for at, text in enumerate(texts) if text == seen or has_hidden(text)]
        ):
            raise Differs("\n".join(texts), seen)
        place = self._choose([1] * len(choices), lambda: places)
        if not dealer.reads(texts[place], seen):
            raise Differs
        return Choice(place + 1), choices[place]

    def _several(self, pause: Pause, seen: Words) -> tuple[Choice, Value]:
        offered = self._offered(pause)
        texts = answer_in_words(pause, offered)
        left, taken = list(zip(texts, offered, strict=True)), []
        for words in seen:
            if not (pair := next((pair for pair in left if pair[0] == words), None)):
                raise Differs("\n".join(texts), "\n".join(seen))
            left.remove(pair)
            taken.append(pair[1])
        places = [offered.index(value) for value in taken]
        if places != sorted(places) or len(taken) not in (self._listing(pause).several or ()):
            raise Differs("\n".join(texts[place] for place in sorted(places)), "\n".join(seen))
        self._one_among(self._count(pause))
        return self.choice_for(pause, tuple(taken)), tuple(taken)

    def _count(self, pause: Pause) -> int:
        if pause.question.several:
            return self._of_offer(pause, None, pause.how_many)
        return pause.how_many()

    def _one_among(self, count: int) -> None:
        self._choose([1, count - 1], lambda: [0])

    def _below(self, count: int) -> int:
        """A fair number below a count that may be too large to list."""
        if count <= _MOST_LISTED:
            return self._choose([1] * count, None)
        half = count // 2
        if self._choose([half, count - half], None):
            return half + self._below(count - half)
        return self._below(half)

    def _listing(self, pause: Pause) -> Listing:
        host = self._host
        return host.listing if host.listing.pause is pause else host.listed(pause)

    def _offered(self, pause: Pause) -> tuple[Value, ...]:
        return tuple(map(self._dealer.known, self._listing(pause).allowed))

    def _of_offer(self, pause: Pause, what: Value, find: Callable[[], _Found]) -> _Found:
        """Sets of options are slow to count, and many worlds offer the same."""
        key = pause.question, self._listing(pause).several, freeze((self._offered(pause), what))
        if key not in self._remembered:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = self._dealer.known(find())
        found: _Found = self._remembered[key]
        return found
