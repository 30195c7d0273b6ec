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
from rulekeep.query.sweep import assigning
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
    as_played = replace(query, files=wanted.files, assignments=played_with, played_with=played_with)
    query = replace(assigning(as_played, query.assignments), start=game.session.state())
    return replace(query, unseen=unseen_in(game.session)), game.notices
