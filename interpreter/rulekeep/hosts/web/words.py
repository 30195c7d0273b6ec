"""All that the page says itself: whole sentences and labels, with `{gaps}` for its scripts."""

from __future__ import annotations

from rulekeep.runtime.phrases import Counted, Filled, Message, template_of
from rulekeep_dsl.locales import ENGLISH_PLURALS

GAP = "\0"
"""Stands on each side of a gap's name. No catalogue can hold it."""


def phrase(template: str) -> str:
    """A phrase whose gaps are left open."""
    return Filled(Message(template), *(GAP + name + GAP for name in template_of(template).gaps))


def plural(count: int, one: str, other: str) -> str:
    return Counted(ENGLISH_PLURALS.rule, count, phrase(one), phrase(other))


LOADING = {
    "fetching": phrase("Fetching the game…"),
    "startingPython": phrase("Starting Python…"),
    "settingOut": phrase("Setting out the game…"),
    "needsScripts": phrase("This game needs JavaScript, which is turned off."),
    "cannotLoad": phrase("The game could not be loaded"),
    "fromFolder": phrase(
        "A browser will not run it straight from a folder. Put the folder on a web site."
    ),
    "partMissing": phrase("A part of this page is missing, or this browser is too old for it."),
    "checkConnection": phrase(
        "Check your connection, and that nothing blocks this page's downloads."
    ),
    "rulesFailed": phrase("Its rules failed before the first question."),
    "crashed": phrase("Rulekeep has failed. Reload the page to go on from the last save."),
    "tryAgain": phrase("Try again"),
}
"""Those that may be needed before a language has been fetched."""

WORDS = {
    # Views
    "views": phrase("Views"),
    # For translators: a tab, of six across a phone, so keep each short.
    "story": phrase("Story"),
    # For translators: a tab, for the characters' sheets.
    "sheet": phrase("Sheet"),
    "why": phrase("Why"),
    "rules": phrase("Rules"),
    # For translators: a tab, for chances.
    "odds": phrase("Odds"),
    # For translators: a tab, for saves and options.
    "game": phrase("Game"),
    "status": phrase("Status"),
    "dismiss": phrase("Dismiss"),
    "cancel": phrase("Cancel"),
    "goBack": phrase("Go back"),
    "working": phrase("Working it out…"),
    "cancelled": phrase("That was cancelled, and the game is as it was."),
    # The story
    "storySoFar": phrase("The story so far"),
    "showEarlier": phrase("Show earlier passages"),
    "storyIsCut": phrase("The story before this point was not kept."),
    "resumedHere": phrase(
        "You took the game up again here. Undo reaches back only to its last scene."
    ),
    "nothingBefore": phrase(
        "Undo cannot go further: a save keeps no answers from before its last scene."
    ),
    "toQuestion": phrase("To the question ↓"),
    "whyThis": phrase("Why?"),
    # For translators: said before the answer that was given.
    "chosen": phrase("Chosen:"),
    "captioned": phrase("{caption}: {text}"),
    "against": phrase("{total} against {target}"),
    # For translators: said of a die that does not count.
    "dropped": phrase("Dropped:"),
    # For translators: said before the present step of a track.
    "nowAt": phrase("Now at:"),
    # For translators: said of a box that is crossed off.
    "marked": phrase("Marked:"),
    "showTable": phrase("Details"),
    "theEnd": phrase("The end"),
    "theEndWith": phrase("The end: {result}"),
    "playAgain": phrase("Play again"),
    # Questions
    "undo": phrase("Undo"),
    # For translators: a small button, which lets the game answer.
    "auto": phrase("Auto"),
    "autoAbout": phrase("Let the game play the rest of this scene"),
    "suggested": phrase("Suggested"),
    "suggestedTurn": phrase("Suggested turn"),
    "again": phrase("Again: {answers}"),
    "back": phrase("Back a step"),
    "hint": phrase("Hint"),
    "warning": phrase("Warning:"),
    "isHopeless": phrase("{label} is hopeless"),
    "takeAnyway": phrase("Take it anyway"),
    "typeNumber": phrase("Type a number from {least} to {most}."),
    "typeNumberUp": phrase("Type a number from {least} up."),
    "typeFace": phrase("Type the face that it shows."),
    # For translators: a button, which gives what was typed.
    "answer": phrase("Answer"),
    "chooseBetween": phrase("Choose from {least} to {most}."),
    "rollForMe": phrase("Roll for me"),
    # Seats
    "nextIs": phrase("Next is {name}."),
    "clearScreen": phrase("Clear the screen"),
    "passTo": phrase("Pass the screen to {name}."),
    "iAm": phrase("I am {name}, and nobody else is looking"),
    "whoPlays": phrase("Who plays"),
    "person": phrase("A person"),
    "computer": phrase("The computer ({policy})"),
    # Looking things up
    "nothingYet": phrase("There is nothing here yet."),
    "behindLatest": phrase("Behind what has just happened"),
    "behindPassage": phrase("Behind that passage"),
    "noReason": phrase("No described rule lies behind that."),
    "ruling": phrase("Ruling:"),
    "searchRules": phrase("Search the rules"),
    "searchExample": phrase("A word, a name or a clause"),
    "printable": phrase("All the rules, on one page for printing"),
    "oddsOf": phrase("The exact odds of"),
    "workOut": phrase("Work out"),
    "oddsHelp": phrase(
        "Dice such as 4d6kh3, or any of this game's rules, from where you stand now. "
        "Asking changes nothing in the game."
    ),
    "result": phrase("Result"),
    "chance": phrase("Chance"),
    # For translators: heads a column of fractions.
    "exactly": phrase("Exactly"),
    "atLeast": phrase("At least"),
    "mean": phrase("The mean is {mean}."),
    "unresolved": phrase(
        "Part of it, {chance}, is not worked out, so a chance may be that much higher."
    ),
    "unresolved:time": phrase(
        "There are too many ways that this can go to follow them all in time. "
        "Try fewer or smaller dice, or a shorter stretch of play."
    ),
    "unresolved:memory": phrase(
        "There are too many ways that this can go to hold them all. "
        "Try fewer or smaller dice, or a shorter stretch of play."
    ),
    "unresolved:endless": phrase(
        "The rules can go round for ever here. Try something that must end."
    ),
    "unresolved:depth": phrase("The rules call one another too deeply. Try something smaller."),
    "unresolved:tolerance": phrase("The results never run out, so the rarest are left."),
    # Saves
    "thisGame": phrase("This game"),
    "saved": phrase(
        "This game is saved in this browser after every answer. A private window forgets it "
        "on closing, and any browser may in time, so download a save to keep it for good."
    ),
    "framed": phrase(
        "This game is inside another site's page, where some browsers, such as Safari, "
        "forget saves when they close. Download a save before you leave."
    ),
    "notSaved": phrase(
        "This browser will not save the game: its storage is full or turned off. "
        "Download a save before you leave."
    ),
    "downloadSave": phrase("Download save"),
    "openSave": phrase("Open a save"),
    "newGame": phrase("New game"),
    "saveFile": phrase("Save file"),
    "keptSave": phrase("The game kept in this browser"),
    "oldIsKept": phrase("The save as it was is kept under Game."),
    "keepTheFile": phrase("Keep the file that you opened."),
    "leftAsItIs": phrase("{reason}. It is left as it is under Game, and this is a new game."),
    "offer": phrase("This browser has a save that may be of this game: {title}"),
    "ownSaves": phrase("Saves in this browser"),
    "unsureSaves": phrase("Saves that may be of another game"),
    "unsureAbout": phrase("Opening one makes a copy, and leaves it as it is."),
    "untitled": phrase("A saved game"),
    "beingPlayed": phrase("You are playing this one."),
    "asOpened": phrase("A file, as it was opened"),
    "resume": phrase("Resume"),
    "openCopy": phrase("Open a copy"),
    "name": phrase("Rename"),
    "nameIt": phrase("What shall this save be called?"),
    "download": phrase("Download"),
    "delete": phrase("Delete"),
    "deleteIt": phrase("Delete this save?"),
    "inTerminal": phrase(
        "A save from a terminal opens here. One from here opens with this command:"
    ),
    "besideMods": phrase("Put it in one folder with these files:"),
    # Options
    "options": phrase("Options"),
    "language": phrase("Language"),
    "languageMissing": phrase("That language could not be fetched. Check your connection."),
    "ownDice": phrase("Roll my own dice"),
    "shortcuts": phrase("Use letters and digits as keys"),
    "autoAll": phrase("Let the game play to its end"),
    # For translators: those of a keyboard.
    "keys": phrase("Keys"),
    # For translators: the key.
    "enter": phrase("Enter"),
    "escape": phrase("Esc"),
    "keyEnter": phrase("Take what is suggested"),
    "keyDigits": phrase("Take that option"),
    "keyArrows": phrase("Move among the options"),
    "keyPlaying": phrase("Undo, Auto, Again, Hint"),
    "keyViews": phrase("Sheet, Why, Rules, Odds, Game"),
    "keyEscape": phrase("Go back to the question"),
    "about": phrase("About"),
    "seed": phrase("Played by Rulekeep. This game's seed is {seed}."),
    # Previews
    "startAt": phrase("Start at a quest or an expression"),
    # For translators: a button.
    "start": phrase("Start"),
    "mistake": phrase("The packs have a mistake"),
    "mistakeAbout": phrase("Your game is as you left it, and goes on once this is mended."),
}


def counted_words(count: int) -> dict[str, str]:
    """Those that go with a number."""
    return {
        "locked": plural(count, "{bar}, {count} locked", "{bar}, {count} locked"),
        "hopelessOptions": plural(count, "{count} hopeless option", "{count} hopeless options"),
        "typeText": plural(count, "Type {count} letter.", "Type up to {count} letters."),
        "chooseExactly": plural(count, "Choose {count} option.", "Choose {count} options."),
        "takeChosen": plural(count, "Take {count} option", "Take {count} options"),
        "entriesFound": plural(count, "{count} entry found", "{count} entries found"),
        "leftOut": plural(
            count,
            "These are the likeliest results. {count} other comes to {chance}.",
            "These are the likeliest results. The other {count} come to {chance} in all.",
        ),
        "progress": plural(
            count, "{when}, after {count} answer.", "{when}, after {count} answers."
        ),
    }
