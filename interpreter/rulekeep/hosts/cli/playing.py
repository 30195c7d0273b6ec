"""One use of `rulekeep play`, from opening the game to saying where it is kept."""

from __future__ import annotations

import os
from contextlib import nullcontext, suppress
from functools import partial

import click

from rulekeep import loading
from rulekeep.hosts.cli.output import quoted
from rulekeep.hosts.terminal.handover import clear
from rulekeep.hosts.terminal.keyboard import Keyboard, is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.opening import Request, left_alone, open_game
from rulekeep.hosts.terminal.person import Person
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.game import Passage
from rulekeep.play.saves import BadSave
from rulekeep.play.scripts.playback import play_by_script
from rulekeep.play.scripts.reading import Script, read_script
from rulekeep.play.seats import Seats
from rulekeep.runtime.phrases import phrase


def play(asked: Request, screen: Screen) -> bool:
    """Plays, and says whether all that was to be saved and recorded has been."""
    keyboard = Keyboard(screen)
    script = read_script(asked.script, with_packs=not asked.packs) if asked.script else None
    try:
        with (
            loading.telling_of_checks(partial(_say_checking, screen, keyboard)),
            script.owning_errors() if script else nullcontext(),
        ):
            game, save, found = open_game(asked, script, screen, keyboard)
    except BadSave as refusal:
        raise click.ClickException(screen.language(left_alone(refusal))) from None
    except (EOFError, KeyboardInterrupt):
        return True
    narrator = Narrator(game, screen, keyboard)
    saver = Saver(game.session, save, asked.record, found, game.language)

    def listen(passage: Passage) -> None:
        saver.keep_up(with_record=False)
        narrator.show_passage(passage)
        if not is_by_hand:
            narrator.show_preamble()

    game.give_seats(asked.seats, asked.policy)
    is_by_hand = not script and any(seat.is_person for seat in game.seats)
    game.listener = listen
    try:
        if is_by_hand:
            game.session.own_dice |= asked.own_dice
            _by_hand(narrator, saver)
        else:
            _unattended(narrator, script)
    finally:
        if game.session.has_begun:
            saver.save()
            saver.record()
    _part(narrator, saver, asked.locale)
    return not saver.failing


def _say_checking(screen: Screen, keyboard: Keyboard) -> None:
    if keyboard.is_interactive:
        screen.say(phrase("Reading and checking the rules. Next time this will be quick."), "dim")


def _by_hand(narrator: Narrator, saver: Saver) -> None:
    game, screen, keyboard = narrator.game, narrator.screen, narrator.keyboard
    screen.pause = keyboard.turn_page if keyboard.is_interactive else None
    with suppress(EOFError, KeyboardInterrupt):
        if not game.session.has_begun:
            narrator.show_welcome()
        game.begin()
        game.play(Person(narrator, saver))
    screen.pause = None
    if keyboard.ahead:
        screen.say(phrase("Play has ended, so `{typed}` was not used.", typed=keyboard.ahead))
    if game.table.hides and game.seats.people[1:] and is_attended() and not game.session.is_over:
        clear(narrator)


def _unattended(narrator: Narrator, script: Script | None) -> None:
    game = narrator.game
    with game.with_seats(Seats()):
        game.use_own_dice(False)
    if script:
        play_by_script(game, script)
        game.let_bots_play()
    else:
        game.begin()
    if question := game.question:
        narrator.screen.gap()
        narrator.screen.say(
            phrase("The script ends here, at `{question}`.", question=question.id), "dim"
        )


def _part(narrator: Narrator, saver: Saver, locale: str | None) -> None:
    screen, save, record = narrator.screen, saver.save_path, saver.record_path
    if narrator.game.session.is_over:
        narrator.show_ending()
    elif save and save not in saver.failing and os.path.lexists(save):
        screen.say(phrase("Saved. To go on:"), "dim")
        language = f" --locale {quoted(locale)}" if locale else ""
        screen.print([screen.text(f"  rulekeep play --save {quoted(str(save))}{language}")])
    if record and record not in saver.failing:
        screen.print([screen.text(phrase("Recorded in {file}.", file=record), "dim")])
