"""Which game is played, as a command line, a script or a save names it; and that game compiled."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rulekeep import loading
from rulekeep.runtime.machine import Module
from rulekeep.runtime.phrases import marked
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.types import Kind

CAMPAIGN = "campaign()"
STATUS = "status"
"""The packs' command that a host keeps in view."""


@dataclass(frozen=True)
class Setup:
    """Which game is played. `packs` are bundled names or folders.

    `bundled` names the packs that come with Rulekeep, so that a page knows them too.
    """

    packs: Sequence[loading.PackName]
    start: str = CAMPAIGN
    assignments: Sequence[Assignment] = ()
    bundled: Sequence[str] = field(default_factory=loading.bundled_names)

    @cached_property
    def folders(self) -> list[Path]:
        return [loading.folder_of(pack).resolve() for pack in self.packs]

    def packs_from(self, folder: Path) -> list[str]:
        """The packs as a file in that folder names them."""
        return [_reference(pack, folder) for pack in self.folders]


def _reference(pack: Path, folder: Path) -> str:
    if pack.parent == loading.BUNDLED.resolve():
        return pack.name
    try:
        relative = Path(os.path.relpath(pack, folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        return pack.as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def pack_named_in(folder: Path, reference: str) -> Path:
    """The folder of a pack that a file in `folder` names."""
    if reference in loading.bundled_names():
        return loading.BUNDLED / reference
    whole = os.path.realpath(folder / reference)
    try:
        return Path(os.path.relpath(whole))
    except ValueError:  # On another drive.
        return Path(whole)


@dataclass(frozen=True, eq=False)
class Playable:
    """A compiled game. It holds no state, so any number of sessions can share it."""

    setup: Setup
    main: Routine
    module: Module

    @classmethod
    def of(cls, program: Program, setup: Setup, start: Fragment | None = None) -> Playable:
        """`start` is where the setup's expression is written, if that is in a file."""
        if setup.start == CAMPAIGN and not program.routines.called("campaign"):
            names = ", ".join(f"`{pack.name}`" for pack in program.manifests)
            where = f" in {names}" if names else "; name a game with -p"
            raise loading.Misuse(f"there is no `rule campaign()` to play{where}")
        _ = setup.folders  # Found now, so that saving does not depend on their staying put.
        problems = Problems()
        start = start or Fragment.whole(Source("--start", setup.start))
        program, [main] = loading.check_expressions(program, [(start, Role.RULE)], problems)
        problems.raise_errors()
        return cls(setup, main, _compile(program, [main]))

    def including(self, routine: Routine) -> Playable:
        """A save may rest at a rule that the start no longer leads to."""
        if routine in self.module.names:
            return self
        return replace(self, module=_compile(self.program, [self.main, routine]))

    @property
    def program(self) -> Program:
        return self.module.program

    @cached_property
    def spawned_kinds(self) -> set[Kind]:
        """Those whose entries the game makes copies of."""
        return {node.kind for node in self.each(t.New) if node.original}

    @cached_property
    def has_secrets(self) -> bool:
        """Whether it can draw a lot or do anything `secretly`."""
        return self.keeps_secrets or any(self.each(t.Lot))

    @cached_property
    def keeps_secrets(self) -> bool:
        """Whether it can shuffle or do anything `secretly`."""
        return any(map(is_secret, self.each(t.Typed)))

    @cached_property
    def names_turns(self) -> bool:
        """Whether its rules say whose turn it is."""
        return any(call.request is Request.SPOTLIGHT for call in self.each(t.HostCall))

    @cached_property
    def routines(self) -> list[Routine]:
        """Those of the program that the game can run."""
        return [routine for routine in self.program.bodies if routine in self.module.names]

    def each(self, sort: type[t.AnyNode]) -> Iterator[t.AnyNode]:
        return self.program.each(sort, self.routines)

    @cached_property
    def shuffles(self) -> bool:
        suspects = (rule for rule in self.routines if "shuffle" in rule.span.source.text)
        return any(self.program.each(t.Shuffle, suspects))

    @property
    def commands(self) -> dict[str, Routine]:
        """The packs' player commands. Of two with one name, the later pack's is used."""
        return {command.name: command for command in self.program.commands}

    @property
    def manifest(self) -> Manifest | None:
        """That of the game itself, as against its libraries and mods."""
        owners = {rule.pack for rule in self.program.routines.called("campaign")}
        manifests = self.program.manifests
        games = [pack for pack in manifests if pack.name in owners] or manifests
        return games[-1] if games else None


def title_of(pack: Manifest) -> str:
    return marked(pack.text("title"), "title", pack.name, pack.span("title")) or pack.name


def is_secret(node: object) -> bool:
    """Whether it is a shuffle, or begins `secretly`."""
    begins = isinstance(node, t.HostCall) and node.request is Request.BEGIN_SECRET
    return begins or isinstance(node, t.Shuffle)


def _compile(program: Program, roots: Iterable[Routine]) -> Module:
    from rulekeep.backends.python.module import compile_for_players

    roots = [*roots, *program.commands, *program.invariants]
    roots += (carrier.rule for carrier in program.carriers)
    return compile_for_players(program, roots)
