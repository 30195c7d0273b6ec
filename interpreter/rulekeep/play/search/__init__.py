"""Judges a question's answers by *rollouts*: many plays of the rest of the game from each."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulekeep.play.search.search import Search
    from rulekeep.simulate.sampler import Engine

NAME = "search"


def player(engine: Engine | None = None) -> Search:
    """A new search. It brings in both engines, and so is imported only when it is wanted."""
    from rulekeep.play.search.search import Search

    return Search(engine)
