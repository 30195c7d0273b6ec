"""Passes one terminal from person to person, leaving nothing of the one for the other to find."""

from __future__ import annotations

from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.views import heading
from rulekeep.hosts.terminal.words import QUIT, UNDO, begun
from rulekeep.play.seats import Seat
from rulekeep.runtime.phrases import any_of, phrase, together
from rulekeep.runtime.run import BadAnswer


def hand_over(narrator: Narrator, seat: Seat) -> None:
    """Gives the screen to the seat, unless the person who has it takes their answer back.

    Through a pipe nothing is waited for, so that lines keep in step.
    """
    game, screen = narrator.game, narrator.screen
    name = game.table.name_of(seat)
    narrator.keyboard.status = ()
    if is_attended():
        if game.table.viewer:
            screen.gap()
            screen.say(phrase("Next is {name}. Enter clears the screen.", name=name), "bold")
            if _is_undone(narrator, may_undo=True):
                return
            clear(narrator)
        screen.gap()
        order = phrase(
            "Pass the screen to {name}. Press Enter when nobody else can see it.", name=name
        )
        screen.say(order, "bold")
        _is_undone(narrator, may_undo=False)
        clear(narrator)
    screen.print(heading(screen, name))
    narrator.show_passage(game.hand_over())


def clear(narrator: Narrator) -> None:
    """Wipes the screen, what has scrolled off it, and the lines that were typed."""
    narrator.keyboard.forget()
    narrator.screen.clear()


def _is_undone(narrator: Narrator, *, may_undo: bool) -> bool:
    """Waits for Enter. Raises EOFError if the person quits."""
    commands = [UNDO, QUIT] if may_undo else [QUIT]
    while typed := narrator.keyboard.read("", commands).removeprefix("/"):
        meant = begun(typed, commands, narrator.screen.language)
        if meant == [QUIT]:
            raise EOFError
        quoted = any_of(together("`", name, "`") for name in commands)
        advice = phrase("Press Enter, or type {commands}.", commands=quoted)
        if meant == [UNDO]:
            try:
                narrator.game.undo()
            except BadAnswer as refusal:
                advice = str(refusal)
            else:
                narrator.screen.say(phrase("Taken back."), "dim")
                return True
        narrator.screen.say(advice, "yellow")
    return False
