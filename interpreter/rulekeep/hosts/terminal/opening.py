"""Decides which game `play` opens: a new one, one in a named save, or the last autosave."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rulekeep.files import content_of, keep_copy
from rulekeep.hosts.terminal.keyboard import Keyboard, is_attended
from rulekeep.hosts.terminal.saving import Slots
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.languages import ORIGINAL, Language, language_for
from rulekeep.loading import Misuse
from rulekeep.play.game import Game
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import BadSave, Save, notices
from rulekeep.play.scripts.reading import Script
from rulekeep.play.seats import PERSON, Seats
from rulekeep.play.setup import Playable, Setup
from rulekeep.runtime.phrases import phrase
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.packs.assignments import Assignment, overlaid


@dataclass(frozen=True)
class Request:
    """What the command line asks of `play`. It overrules a script, and adds to a save."""

    packs: Sequence[str]
    without: Sequence[str]
    start: str | None
    assignments: Sequence[Assignment]
    seed: int | None
    save: Path | None
    script: Path | None
    record: Path | None
    policy: str | None
    seats: Sequence[str]
    own_dice: bool
    locale: str | None
    default_pack: str

    @property
    def is_by_hand(self) -> bool:
        has_person = any(seat.partition("=")[2].strip() == PERSON for seat in self.seats)
        return not self.script and (has_person or not self.policy)


class Opened(NamedTuple):
    """A game, the file that it is to be saved in, and what that file holds so far."""

    game: Game
    path: Path | None
    found: bytes | None = None


def open_game(asked: Request, script: Script | None, screen: Screen, keyboard: Keyboard) -> Opened:
    """Raises `Misuse` if something that was asked for cannot take effect in that game."""
    with suppress(Misuse):  # Until the packs are loaded, only Rulekeep's own words are known.
        screen.language = language_for((), asked.locale)
    own = script.setup if script else Setup(())
    assignments = overlaid(own.assignments, asked.assignments)
    setup = Setup(asked.packs or own.packs, asked.start or own.start, assignments)
    if script:
        _refuse_what_script_overrules(asked, script)
    if asked.save and os.path.lexists(asked.save):
        wanted = replace(asked, start=setup.start) if script and script.start else asked
        return _resumed(wanted, setup, asked.save, screen)
    if asked.without:
        raise Misuse("--without drops a mod from a saved game, so --save must name one")
    setup = replace(setup, packs=setup.packs or [asked.default_pack])
    seed = script.seed if script and asked.seed is None else asked.seed
    playable = _playable(asked, setup, script)
    game = Game.new(playable, seed)
    _choose_language(asked, game, screen)
    for notice in notices.of_setup((), setup.assignments, playable):
        screen.say(notice, "yellow")
    if asked.save or not (asked.is_by_hand and is_attended()):
        return Opened(game, asked.save)
    return _autosaved(asked, game, screen, keyboard)


def _playable(asked: Request, setup: Setup, script: Script | None) -> Playable:
    """A recording goes without any setting that the packs now refuse, as a save does.

    It holds every answer and roll, so it fails at the step where that makes a difference.
    """
    start = script.start.fragment() if script and script.start and not asked.start else None
    try:
        return Rulebook.load(setup).playable(start)
    except InvalidInput:
        if not (script and script.all_dice and script.setup.assignments):
            raise
    rulebook = Rulebook.load(replace(setup, assignments=asked.assignments))
    return rulebook.playable(start, script.setup.assignments)


def _choose_language(asked: Request, game: Game, screen: Screen) -> None:
    game.language = language_for(game.session.game.program.manifests, asked.locale)
    screen.language = game.language


def _refuse_what_script_overrules(asked: Request, script: Script) -> None:
    if script.checkpoint and asked.start not in (None, script.setup.start):
        raise Misuse(f"{asked.script} begins at a checkpoint, so --start cannot take effect")
    if script.checkpoint and asked.save and os.path.lexists(asked.save):
        raise Misuse(f"{asked.script} begins at a checkpoint, so it cannot go on from {asked.save}")
    if (asked.policy or asked.seats) and script.steps and script.steps[-1].result:
        option = "--policy" if asked.policy else "--seat"
        raise Misuse(f"{asked.script} plays to the end, so {option} has nothing to answer")


def _resumed(asked: Request, more: Setup, path: Path, screen: Screen) -> Opened:
    found, save = content_of(path), Save.read(path)
    game = Game.resume(save, Rulebook.of_save(save, path.resolve().parent, more, asked.without))
    _choose_language(asked, game, screen)
    kept = {"seed": (asked.seed, game.session.seed), "start": (asked.start, save.setup().start)}
    for option, (given, own) in kept.items():
        if given not in (None, own):
            raise Misuse(
                f"{path} keeps its own {option}, `{own}`, so `{given}` cannot take effect; "
                "leave that out, or give --save a new file"
            )
    if further := [each for each in more.assignments if each not in save.setup().assignments]:
        from rulekeep.query.resumed import Resumed

        playable, (checkpoint, _) = game.session.game, game.session.since_checkpoint()
        Resumed(checkpoint, playable.program).refuse_hidden(playable.module, further)
    if game.notices:
        try:
            game.notices.append(
                phrase("The save as it was is kept in {file}.", file=keep_copy(path))
            )
        except OSError as error:
            raise BadSave(
                phrase(
                    "{save} has to change, and no copy of it can be kept: {reason}",
                    save=path,
                    reason=error.strerror,
                )
            ) from None
    screen.say(phrase("Resuming {file}.", file=path), "dim")
    for notice in game.notices:
        screen.say(notice, "yellow")
    screen.gap()
    return Opened(game, path, found)


def _autosaved(asked: Request, new: Game, screen: Screen, keyboard: Keyboard) -> Opened:
    """Offers the newest unfinished autosave of this very game, or else gives the new one a file.

    One with other mods or settings is passed over, as resuming would change it for good. A seed
    asks for a new game.
    """
    playable = new.session.game
    seats = Seats.of(playable.program, asked.seats, asked.policy)
    slots = Slots(playable.manifest.name if playable.manifest else "")
    for path in slots.newest_first() if asked.seed is None else ():
        try:
            save = Save.read(path)
            if save.is_over or not save.is_of(playable.setup, path.parent):
                continue
            if asked.seats and set(save.document["seats"]) != set(seats.written):
                continue
            when = _date(datetime.fromtimestamp(path.stat().st_mtime), screen.language)
            if not keyboard.confirm(phrase("Resume your game of {date}?", date=when), default=True):
                screen.say(phrase("It stays in {file}.", file=path), "dim")
                break
            return _resumed(asked, playable.setup, path, screen)
        except BadSave as refusal:
            screen.say(left_alone(refusal), "yellow")
    return Opened(new, slots.free())


def left_alone(refusal: BadSave) -> str:
    # For translators: {refusal} is a sentence that says why a saved game cannot be opened.
    return phrase("{refusal}. It is left as it is.", refusal=str(refusal))


def _date(when: datetime, language: Language) -> str:
    if language is ORIGINAL:
        return f"{when:%d %B, %H:%M}"
    from babel import UnknownLocaleError, dates  # It takes a while to load.

    try:
        return f"{dates.format_skeleton('MMMMd', when, locale=language.locale)}, {when:%H:%M}"
    except (UnknownLocaleError, KeyError, ValueError):
        return f"{when:%Y-%m-%d %H:%M}"
