"""Passes one terminal from person to person, leaving nothing of the one for the other to find."""

from __future__ import annotations

from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.views import heading
from rulekeep.play.seats import Seat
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
            screen.say(f"Next is {name}. Enter clears the screen.", "bold")
            if _is_undone(narrator, may_undo=True):
                return
            clear(narrator)
        screen.gap()
        screen.say(f"Pass the screen to {name}. Press Enter when nobody else can see it.", "bold")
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
    commands = ["undo", "quit"] if may_undo else ["quit"]
    while typed := narrator.keyboard.read("", commands).casefold().removeprefix("/"):
        if "quit".startswith(typed):
            raise EOFError
        advice = f"Press Enter, or type {' or '.join(f'`{name}`' for name in commands)}."
        if may_undo and "undo".startswith(typed):
            try:
                narrator.game.undo()
            except BadAnswer as refusal:
                advice = str(refusal)
            else:
                narrator.screen.say("Taken back.", "dim")
                return True
        narrator.screen.say(advice, "yellow")
    return False
