"""A game as its page receives it: checked and compiled, and naming no folder of its author's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rulekeep.loading import Loaded
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.setup import Setup
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.locales import KNOWN_PLURALS, plurals_of
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.typed.program import Program


@dataclass(frozen=True)
class PageSetup(Setup):
    """A page has no folders, so its `packs` are already written as a save names them."""

    @cached_property
    def folders(self) -> list[Path]:
        return []

    def packs_from(self, folder: Path) -> list[str]:
        return list(map(str, self.packs))


class PageRulebook(Rulebook):
    """The packs in a page. Their manifests were validated at export, and there is no cache."""

    def __init__(self, setup: Setup, files: Sequence[PackFiles], program: Program) -> None:
        super().__init__(setup, files, program)
        self._plurals = {pack.locale: plurals_of(pack.locale) for pack in program.manifests}

    def check(self, assignments: Sequence[Assignment]) -> Loaded:
        from rulekeep_dsl.checker import check
        from rulekeep_dsl.packs.pack import parse

        KNOWN_PLURALS.update(self._plurals)
        problems = Problems()
        program = check([parse(pack, problems) for pack in self.files], problems, assignments)
        return Loaded(self.files, program, list(problems))
