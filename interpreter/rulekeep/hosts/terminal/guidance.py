"""What `help`, `hint` and `why` print."""

from __future__ import annotations

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.words import (
    AGAIN,
    ALL,
    AUTO,
    BACK,
    DICE,
    HINT,
    LOOK,
    QUIT,
    SAVE,
    UNDO,
    WHY,
    called,
)
from rulekeep.play.advice import advice_for
from rulekeep.play.explaining import Explanation
from rulekeep.play.game import STATUS, Game
from rulekeep.play.subjects import command_called
from rulekeep.runtime.phrases import phrase, plural, sentences, together

_MOST_REASONS = 4
_LEAST_FIGURE = 8
_COMMANDS = {
    WHY: phrase("The rules behind what just happened. `{why} WORD` looks one up.", why=WHY),
    LOOK: phrase("Shows what has just happened, and the question, again."),
    AGAIN: phrase("Repeats the last turn of whoever is being asked."),
    BACK: phrase("Goes back one question inside a turn."),
    HINT: phrase("Tries each option many times, and gives its chance of winning."),
    UNDO: phrase("Takes back your last input. The dice will fall the same way."),
    AUTO: phrase(
        "Plays the rest of this scene for you. Also `{auto} 1` and `{auto} {all}`.",
        auto=AUTO,
        all=ALL,
    ),
    DICE: phrase("Switches to rolling your own dice, and back."),
    SAVE: phrase("Saves now. `{save} FILE` keeps a copy there.", save=SAVE),
    QUIT: phrase("Leaves the game."),
}


def show_help(screen: Screen, game: Game) -> None:
    screen.gap()
    screen.say(
        phrase(
            "Answer with a number, a name or the start of one. Enter takes what is in brackets. "
            "One line can answer a whole turn's questions, with a word for each. "
            "Tab completes, and the up arrow recalls. At any prompt you can also type:"
        )
    )
    own = {
        command_called(game.session.game.commands[name]): about
        for name, about in game.commands.items()
        if name != STATUS and name not in _COMMANDS
    }
    commands = own | _COMMANDS
    margin = screen.margin_for(commands)
    for name, about in commands.items():
        screen.print(screen.labelled(name, screen.text(about), margin))
    if (question := game.question) and question.about:
        screen.gap()
        screen.say(phrase("About this question: {description}", description=question.about))
    screen.gap()


def show_hint(screen: Screen, game: Game) -> None:
    title, rows, remark = advice_for(game)
    screen.gap()
    screen.say(title, "bold")
    margin = max(_LEAST_FIGURE, screen.margin_for(figure for _, figure in rows))
    for label, figure in rows:
        lead = screen.text(figure, "cyan")
        lead.pad_left(max(0, margin - lead.cell_len))
        screen.print(screen.wrapped(screen.text(label), lead + "  "))
    screen.say(remark, "dim")


def show_why(screen: Screen, game: Game, words: str) -> None:
    is_all = bool(called(words, [ALL], screen.language))
    if words and not is_all:
        found = game.why(words)
        nothing = phrase("No rule mentions `{typed}`.", typed=words[:40])
        more = phrase("Try a longer phrase.")
    else:
        found = game.why()
        nothing = phrase("No described rule lies behind that. `{why} WORD` looks one up.", why=WHY)
        more = phrase("`{why} {all}` shows them.", why=WHY, all=ALL)
    shown = found if is_all else found[:_MOST_REASONS]
    screen.gap()
    for explanation in shown:
        _show_explanation(screen, explanation)
    if not found:
        screen.say(nothing, "yellow")
    elif left := len(found) - len(shown):
        # For translators: these are rules.
        unseen = plural(left, "There is {count} more.", "There are {count} more.")
        screen.say(sentences(unseen, more), "dim")


def _show_explanation(screen: Screen, rule: Explanation) -> None:
    if rule.example:
        screen.say(rule.example, "bold")
    clauses = screen.text(f"[{', '.join(rule.clauses)}] " if rule.clauses else "", "cyan")
    if rule.text or rule.clauses:
        screen.print(screen.wrapped(clauses + screen.text(rule.text), "  "))
    if rule.ruling:
        screen.say(phrase("Our ruling: {ruling}", ruling=rule.ruling), "yellow", indent=2)
    if rule.place:
        screen.say(together("(", rule.place, ")"), "dim", indent=2)
    screen.gap()
