"""A game as its page receives it: checked and compiled, and naming no folder of its author's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulekeep.play.setup import Playable, Setup
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.source import Fragment


@dataclass(frozen=True)
class PageSetup(Setup):
    """A page has no folders, so its `packs` are already written as a save names them."""

    @cached_property
    def folders(self) -> list[Path]:
        return []

    def packs_from(self, folder: Path) -> list[str]:
        return list(map(str, self.packs))


@dataclass(frozen=True)
class Exported:
    game: Playable
    files: Sequence[PackFiles]

    def played_with(self, start: Fragment, assignments: Sequence[Assignment]) -> Playable:
        """A save from a terminal may have a start or settings of its own.

        If the packs no longer take its settings, resuming says that they are left out.
        """
        setup = replace(self.game.setup, start=start.text)
        if assignments:
            from rulekeep_dsl.checker import check
            from rulekeep_dsl.packs.pack import parse

            problems = Problems()  # The manifests were validated at export.
            program = check([parse(pack, problems) for pack in self.files], problems, assignments)
            if not problems.has_errors:
                return Playable.of(program, replace(setup, assignments=assignments), start)
        if setup == self.game.setup:
            return self.game
        return Playable.of(self.game.program, setup, start)
