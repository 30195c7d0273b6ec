"""What `help`, `hint` and `why` print."""

from __future__ import annotations

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.advice import advice_for
from rulekeep.play.explaining import Explanation
from rulekeep.play.game import STATUS, Game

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


def show_help(screen: Screen, game: Game) -> None:
    screen.gap()
    screen.say(
        "Answer with a number, a name or the start of one. Enter takes what is in brackets. "
        "One line can answer a whole turn's questions, with a word for each. "
        "Tab completes, and the up arrow recalls. At any prompt you can also type:"
    )
    own = {name: about for name, about in game.commands.items() if name != STATUS}
    commands = own | _COMMANDS
    margin = max(map(len, commands)) + 2
    for name, about in commands.items():
        screen.print(screen.wrapped(screen.text(about), screen.text(f"  {name:{margin}}", "bold")))
    if (question := game.question) and question.about:
        screen.gap()
        screen.say(f"About this question: {question.about}")
    screen.gap()


def show_hint(screen: Screen, game: Game) -> None:
    title, rows, remark = advice_for(game)
    screen.gap()
    screen.say(title, "bold")
    for label, figure in rows:
        screen.print(screen.wrapped(screen.text(label), screen.text(f"{figure:>8}  ", "cyan")))
    screen.say(remark, "dim")


def show_why(screen: Screen, game: Game, words: str) -> None:
    is_all = words.casefold() == "all"
    if words and not is_all:
        found = game.why(words)
        nothing, more = f"No rule mentions `{words[:40]}`.", "Try a longer phrase."
    else:
        found = game.why()
        nothing = "No described rule lies behind that. `why WORD` looks one up."
        more = "`why all` shows them."
    shown = found if is_all else found[:_MOST_REASONS]
    screen.gap()
    for explanation in shown:
        _show_explanation(screen, explanation)
    if not found:
        screen.say(nothing, "yellow")
    elif left := len(found) - len(shown):
        screen.say(f"There {'is' if left == 1 else 'are'} {left} more. {more}", "dim")


def _show_explanation(screen: Screen, rule: Explanation) -> None:
    if rule.example:
        screen.say(rule.example, "bold")
    clauses = screen.text(f"[{', '.join(rule.clauses)}] " if rule.clauses else "", "cyan")
    if rule.text or rule.clauses:
        screen.print(screen.wrapped(clauses + screen.text(rule.text), "  "))
    if rule.ruling:
        screen.say(f"Our ruling: {rule.ruling}", "yellow", indent=2)
    if rule.place:
        screen.say(f"({rule.place})", "dim", indent=2)
    screen.gap()
