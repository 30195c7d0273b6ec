"""Judges a question's answers by *rollouts*: many plays of the rest of the game from each."""

from __future__ import annotations

from collections.abc import Callable

from rulekeep.loading import SEARCH
from rulekeep.play.session import Session
from rulekeep_dsl.typed.symbols import Policy


def answering(policy: Policy | None) -> Callable[[Session], str]:
    """What gives the id of that policy's answer to the question that is waiting."""
    if policy is not SEARCH:
        return lambda session: session.choice_of(policy)
    from rulekeep.play.search.search import Search

    return Search().choose
