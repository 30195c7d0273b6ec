"""Judges a question's answers by *rollouts*: many plays of the rest of the game from each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from rulekeep.loading import SEARCH
from rulekeep_dsl.typed.symbols import Policy

if TYPE_CHECKING:
    from rulekeep.play.search.search import Search
    from rulekeep.play.session import Session
    from rulekeep.simulate.sampler import Engine

NAME = "search"


def player(engine: Engine | None = None) -> Search:
    """A new search. It brings in both engines, and so is imported only when it is wanted."""
    from rulekeep.play.search.search import Search

    return Search(engine)


def answering(policy: Policy | None) -> Callable[[Session], str]:
    """What gives the id of that policy's answer to the question that is waiting."""
    if policy is not SEARCH:
        return lambda session: session.choice_of(policy)
    from rulekeep.play.search.search import Search

    return Search().choose
