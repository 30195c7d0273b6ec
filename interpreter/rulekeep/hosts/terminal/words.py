"""The words that a player types, which are understood in their language and in English."""

from __future__ import annotations

from collections.abc import Collection

from rulekeep.languages import Language
from rulekeep.play.game import UNDO as UNDO
from rulekeep.play.spelling import folded
from rulekeep.runtime.phrases import phrase

# For translators: a command that a player types.
HELP = phrase("help")
# For translators: a command that a player types, to see the rules behind something.
WHY = phrase("why")
# For translators: a command that a player types, to see the question again.
LOOK = phrase("look")
# For translators: a command that a player types, to repeat a turn.
AGAIN = phrase("again")
# For translators: a command that a player types, to go back one question.
BACK = phrase("back")
# For translators: a command that a player types.
HINT = phrase("hint")
# For translators: a command that a player types, to have the game answer for them.
AUTO = phrase("auto")
# For translators: also a command that a player types, to roll their own dice.
DICE = phrase("dice")
# For translators: a command that a player types.
SAVE = phrase("save")
# For translators: a command that a player types.
QUIT = phrase("quit")
# For translators: a player types this so as not to wait after each screenful.
SKIP = phrase("skip")
# For translators: a player types this to choose every option, or to ask for everything.
ALL = phrase("all")
# For translators: a player also types this, to choose no option.
NONE = phrase("none")
YES = phrase("yes")
NO = phrase("no")


def called(typed: str, known: Collection[str], language: Language) -> str | None:
    """The word that was typed in full."""
    wanted = folded(typed)
    found = (word for tell in (language, str) for word in known if folded(tell(word)) == wanted)
    return next(found, None) if wanted else None


def begun(typed: str, known: Collection[str], language: Language) -> list[str]:
    """The word that was typed in full, or else those that start this way."""
    if whole := called(typed, known, language):
        return [whole]
    start = folded(typed)
    for tell in (language, str) if start else ():
        if found := [word for word in known if folded(tell(word)).startswith(start)]:
            return found
    return []
