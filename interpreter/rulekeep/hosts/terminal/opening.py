"""Decides which game `play` opens: a new one, one in a named save, or the last autosave."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rulekeep.files import content_of, keep_copy
from rulekeep.hosts.cli.options import DEFAULT_PACK
from rulekeep.hosts.terminal.keyboard import Keyboard
from rulekeep.hosts.terminal.saving import Slots
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.views import heading
from rulekeep.play.saves import BadSave, Save
from rulekeep.play.scripts.reading import Script
from rulekeep.play.session import Session
from rulekeep.play.setup import CAMPAIGN, Playable, Setup
from rulekeep_dsl.packs.assignments import Assignment, overlaid


@dataclass(frozen=True)
class Overrides:
    """What the command line says. It overrules a script or a save."""

    packs: Sequence[str]
    start: str | None
    assignments: Sequence[Assignment]
    seed: int | None

    def over(self, setup: Setup) -> Setup:
        assignments = overlaid(setup.assignments, self.assignments)
        packs = self.packs or setup.packs or [DEFAULT_PACK]
        return Setup(packs, self.start or setup.start, assignments)


class Opened(NamedTuple):
    """`found` is what the file in which the game is to be saved holds so far."""

    session: Session
    path: Path | None
    found: bytes | None = None


def new_session(overrides: Overrides, script: Script | None = None) -> Session:
    """It has not begun."""
    setup = overrides.over(script.setup if script else Setup((), CAMPAIGN))
    start = script.start.fragment() if script and script.start and not overrides.start else None
    seed = script.seed if script else secrets.randbelow(10**9)
    return Session(Playable.load(setup, start), seed if overrides.seed is None else overrides.seed)


def resumed_session(overrides: Overrides, path: Path, screen: Screen) -> Opened:
    found, save = content_of(path), Save.read(path)
    packs = () if overrides.packs else save.packs(path.resolve().parent)
    setup = replace(overrides, start=None).over(replace(save.setup(), packs=packs))
    session, notices = save.resume(Playable.load(setup, save.start()))
    if notices:
        try:
            notices.append(f"The save as it was is kept in {keep_copy(path)}.")
        except OSError as error:
            reason = f"has to change, and no copy of it can be kept: {error.strerror}"
            raise BadSave(f"{path} {reason}") from None
    screen.say(f"Resuming {path}.", "dim")
    if overrides.seed not in (None, session.seed) or overrides.start not in (None, setup.start):
        notices.append("A resumed game keeps its own seed and start.")
    for notice in notices:
        screen.say(notice, "yellow")
    screen.gap()
    return Opened(session, path, found)


def autosaved_session(overrides: Overrides, screen: Screen, keyboard: Keyboard) -> Opened:
    """Offers the newest autosave of this very game. Also gives the place to save from now on.

    One with other mods or settings is passed over, as resuming would change it for good.
    """
    fresh = new_session(overrides)
    slots = Slots(fresh.game.manifest.name if fresh.game.manifest else "")
    finished = None
    for path in slots.newest_first():
        try:
            save = Save.read(path)
            if not save.is_of(fresh.game.setup, path.parent):
                continue
            if save.is_over:
                finished = finished or Opened(fresh, path, content_of(path))
                continue
            when = datetime.fromtimestamp(path.stat().st_mtime)
            if not keyboard.confirm(f"Resume your game of {when:%d %B, %H:%M}?", default=True):
                screen.say(f"It stays in {path}.", "dim")
                break
            return resumed_session(overrides, path, screen)
        except BadSave as refusal:
            screen.say(f"{refusal}. It is left as it is.", "yellow")
    return finished or Opened(fresh, slots.free())


def welcome(screen: Screen, session: Session) -> None:
    manifest = session.game.manifest
    title = (manifest.text("title") or manifest.name) if manifest else "Rulekeep"
    screen.print(heading(screen, title))
    screen.say(f"Enter takes the answer in brackets; `help` says more. Seed {session.seed}.", "dim")
    screen.gap()
