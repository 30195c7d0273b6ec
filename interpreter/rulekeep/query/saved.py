"""The packs, settings and state of a save, for a measurement to start from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rulekeep.play.game import Game
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import BadSave, Save
from rulekeep.play.setup import Setup
from rulekeep.query.query import Query
from rulekeep.query.unseen import unseen_in


def from_save(query: Query, path: Path, packs: Sequence[str]) -> tuple[Query, Sequence[str]]:
    """The query as it starts from a save, and the notices of resuming that.

    The save is resumed as it was played, so further packs and assignments cannot change its past.
    """
    save, folder = Save.read(path), path.resolve().parent
    wanted = Rulebook.of_save(save, folder, Setup(packs))
    try:
        own = Rulebook.of_save(save, folder, Setup(())) if packs else wanted
    except BadSave:  # A pack has moved, and is among those named.
        own = wanted
    game = Game.resume(save, own)
    played_with = game.session.game.setup.assignments
    places = {each.place for each in query.assignments}
    assignments = [*(each for each in played_with if each.place not in places), *query.assignments]
    query = replace(query, files=wanted.files, assignments=assignments)
    query = replace(query, start=game.session.state(), played_with=played_with)
    return replace(query, unseen=unseen_in(game.session)), game.notices
