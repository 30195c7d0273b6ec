"""The packs, settings and state of a save, for a measurement to start from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rulekeep.loading import PackName
from rulekeep.play.saves import BadSave, Save
from rulekeep.play.setup import Playable
from rulekeep.query.query import Start
from rulekeep_dsl.packs.assignments import Assignment


def saved_start(
    path: Path, packs: Sequence[str], assignments: Sequence[Assignment]
) -> tuple[Start, list[str]]:
    """And the notices of resuming it. The further packs and assignments cannot change its past."""
    save = Save.read(path)
    try:
        own: Sequence[PackName] = save.packs(path.resolve().parent)
    except BadSave:
        if not packs:
            raise
        own, packs = packs, ()
    setup = replace(save.setup(), packs=own)
    session, notices = save.resume(Playable.load(setup, save.start()))
    places = {each.place for each in assignments}
    kept = [each for each in setup.assignments if each.place not in places]
    return Start([*own, *packs], [*kept, *assignments], session.state(), setup.assignments), notices
