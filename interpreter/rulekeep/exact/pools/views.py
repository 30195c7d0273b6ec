"""A *view* is a way that the rules look at a list. Lists alike in every view count as equal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any


class Verb(Enum):
    # These hand a list on to further views.
    EACH = auto()
    """Each item becomes those that `source`, a routine, gives for it and for what is `given`."""
    AMONG = auto()
    """Only the items that are in the list `given`."""
    SORTED = auto()
    REVERSED = auto()
    TAKE = auto()
    DROP = auto()
    JOINED = auto()
    """With other items, which are not known."""
    OPPOSED = auto()
    """What `source`, a primitive's node and the place of this operand, makes of two lists."""
    # These are the ends.
    SUM = auto()
    COUNT = auto()
    ANY = auto()
    LEAST = auto()
    GREATEST = auto()
    SET = auto()
    WIDTHS = auto()
    """How many there are of each item, without which item that is."""
    BAG = auto()
    """Everything but the order."""
    WHOLE = auto()


@dataclass(frozen=True, slots=True)
class View:
    """`given` are expressions while code is being rewritten, and their values while solving."""

    verb: Verb
    rest: Views = ()
    given: tuple[Any, ...] = ()
    source: Any = None

    @property
    def is_blind(self) -> bool:
        """Whether it sees nothing of the order."""
        if self.verb in (Verb.SORTED, Verb.OPPOSED):
            return True
        return self.verb not in (Verb.TAKE, Verb.DROP, Verb.WHOLE) and are_blind(self.rest)


Views = tuple[View, ...]

WHOLE = (View(Verb.WHOLE),)


def only(verb: Verb, rest: Views = (), *given: Any) -> Views:
    return (View(verb, rest, given),)


def together(views: Iterable[View]) -> Views:
    found = tuple(dict.fromkeys(views))
    return WHOLE if WHOLE[0] in found else found


def are_blind(views: Views) -> bool:
    return all(view.is_blind for view in views)


def verbs_of(views: Views) -> set[Verb]:
    return {view.verb for view in views}


def walk(views: Views) -> Iterator[View]:
    for view in views:
        yield view
        yield from walk(view.rest)


def rebound(views: Views, change: Callable[[Any], Any | None]) -> Views:
    """With each thing given changed. A view that loses one must see all that it might have."""

    def changed(view: View) -> View:
        given = tuple(map(change, view.given))
        if None not in given:
            return replace(view, given=given, rest=rebound(view.rest, change))
        if view.verb is Verb.AMONG and verbs_of(view.rest) == {Verb.ANY}:
            return View(Verb.SET)
        return View(Verb.BAG if view.is_blind else Verb.WHOLE)

    return together(map(changed, views))
