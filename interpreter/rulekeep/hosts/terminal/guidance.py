"""What `help` and `why` print."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.explaining import Reason, reasons_about, reasons_for
from rulekeep.play.listener import TracedEvent
from rulekeep.play.session import Session
from rulekeep.runtime.events import Event, Menu, Rolled

if TYPE_CHECKING:
    from rulekeep.play.search.search import Hint

STATUS = "status"
"""The command whose first lines are kept in view."""
_MOST_REASONS = 4
_COMMANDS = {
    "why": "The rules behind what just happened. `why WORD` looks one up.",
    "look": "Shows what has just happened, and the question, again.",
    "again": "Repeats the last turn of whoever is being asked.",
    "back": "Goes back one question inside a turn.",
    "hint": "Tries each option many times, and gives its chance of winning.",
    "undo": "Takes back your last input. The dice will fall the same way.",
    "auto": "Plays the rest of this scene for you. Also `auto 1` and `auto all`.",
    "dice": "Switches to rolling your own dice, and back.",
    "save": "Saves now. `save FILE` keeps a copy there.",
    "quit": "Leaves the game.",
}


def show_help(screen: Screen, session: Session) -> None:
    screen.gap()
    screen.say(
        "Answer with a number, a name or the start of one. Enter takes what is in brackets. "
        "One line can answer a whole turn's questions, with a word for each. "
        "Tab completes, and the up arrow recalls. At any prompt you can also type:"
    )
    own = {
        name: command.doc.text for name, command in session.game.commands.items() if name != STATUS
    }
    commands = own | _COMMANDS
    margin = max(map(len, commands)) + 2
    for name, about in commands.items():
        screen.print(screen.wrapped(screen.text(about), screen.text(f"  {name:{margin}}", "bold")))
    if session.pause and (question := session.pause.question).doc.text:
        screen.gap()
        screen.say(f"About this question: {question.doc.text}")
    screen.gap()


def show_hint(screen: Screen, menu: Menu, hint: Hint) -> None:
    aim = f"to {hint.goal}" if hint.goal else "of a yes"
    screen.gap()
    screen.say(f"The chance {aim}:" if hint.is_chance else "The mean result:", "bold")
    ranked = sorted(hint.means, key=lambda id_: -hint.means[id_])
    for id_ in ranked:
        figure = f"{hint.means[id_]:.0%}" if hint.is_chance else f"{hint.means[id_]:,.2f}"
        screen.print(
            screen.wrapped(screen.text(menu.label_of(id_)), screen.text(f"{figure:>7}  ", "cyan"))
        )
    margin = (
        f" Each may be out by {max(1, round(100 / sqrt(hint.rollouts)))} points." * hint.is_chance
    )
    screen.say(
        f"From {hint.rollouts:,} tries of each, with the usual play afterwards.{margin}", "dim"
    )


def show_why(screen: Screen, session: Session, story: Sequence[TracedEvent], words: str) -> None:
    found: dict[Reason, list[Event]]
    if words and words.casefold() != "all":
        found = {reason: [] for reason in reasons_about(session.game.program, words)}
        nothing, more = f"No rule mentions `{words[:40]}`.", "Try a longer phrase."
    else:
        found = reasons_for(session.game.program, story)
        nothing = "No described rule lies behind that. `why WORD` looks one up."
        more = "`why all` shows them."
    shown = list(found) if words.casefold() == "all" else list(found)[:_MOST_REASONS]
    screen.gap()
    for reason in shown:
        _show_reason(screen, reason, found[reason])
    if not found:
        screen.say(nothing, "yellow")
    elif left := len(found) - len(shown):
        screen.say(f"There {'is' if left == 1 else 'are'} {left} more. {more}", "dim")


def _show_reason(screen: Screen, reason: Reason, events: Sequence[Event]) -> None:
    doc, line = reason
    if events:
        example = next((event for event in events if isinstance(event, Rolled)), events[0])
        screen.say(str(example).partition("\n")[0], "bold")
    clauses = screen.text(f"[{', '.join(doc.clauses)}] " if doc.clauses else "", "cyan")
    if doc.text or doc.clauses:
        screen.print(screen.wrapped(clauses + screen.text(doc.text), "  "))
    if doc.ruling:
        screen.say(f"Our ruling: {doc.ruling}", "yellow", indent=2)
    file_name = line.source.path.replace("\\", "/").rpartition("/")[2]
    screen.say(f"({line.pack}, {file_name}, line {line.line})", "dim", indent=2)
    screen.gap()
