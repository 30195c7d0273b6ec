"""What `help`, `hint` and `why` print."""

from __future__ import annotations

from fractions import Fraction
from math import ceil

from rulekeep.chance.writing import percent
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.explaining import Explanation
from rulekeep.play.game import STATUS, Game
from rulekeep.play.knowledge.minds import CannotTell
from rulekeep.runtime.run import BadAnswer
from rulekeep_dsl.diagnostics import plural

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
    if not ((question := game.question) and (hint := game.hint())):
        raise BadAnswer("The game names no goal to play for here.")
    if isinstance(hint, CannotTell):
        raise BadAnswer(hint.reason)
    aim = f"to {hint.goal}" if hint.goal else "of a yes"
    title = f"The chance {aim}" if hint.is_chance else "The mean result"
    screen.gap()
    screen.say(f"{title}, which you want low:" if hint.is_against else f"{title}:", "bold")
    sign = 1 if hint.is_against else -1
    for id_, (mean, _) in sorted(hint.estimates.items(), key=lambda pair: sign * pair[1].mean):
        figure = _sampled_percent(mean) if hint.is_chance else f"{mean:.2f}"
        label = screen.text(question.chosen(id_).label)
        screen.print(screen.wrapped(label, screen.text(f"{figure:>8}  ", "cyan")))
    widest = ceil(100 * max(margin for _, margin in hint.estimates.values()))
    margin = plural(widest, "point") if hint.is_chance else f"{widest / 100:.2f}"
    sentences = [f"From {hint.tries:,} tries of each, with the usual play afterwards."]
    if widest:
        sentences.append(f"Each may be out by {margin}.")
    if hint.left_out:
        sentences.append(f"{hint.left_out:,} other answers were not tried.")
    screen.say(" ".join(sentences), "dim")


def _sampled_percent(share: float) -> str:
    """A sample is never said to be certain."""
    if share in (0, 1):
        return "all runs" if share else "no runs"
    return percent(Fraction(share), 0)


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
    screen.say(f"({rule.place})", "dim", indent=2)
    screen.gap()
