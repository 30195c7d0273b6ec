"""Write a tabletop game's rules once; play them, test them and get their exact odds.

What this module exports is the public API, and everything else is private. The exports are loaded
on first use, since every command passes through here.
"""

TYPE_CHECKING = False  # Importing `typing` for this would take longer than the rest.
if TYPE_CHECKING:
    from rulekeep.hosts.api.balancing import BestPlay, EntryWorth, Find, Tuned, Worths
    from rulekeep.hosts.api.data import Diagnostic, Odds, Outcome, Preview, Tally
    from rulekeep.hosts.api.errors import BadAnswer, BadSave, Error, RuleError
    from rulekeep.hosts.api.game import Game
    from rulekeep.hosts.api.rules import Rules, check, load
    from rulekeep.play.questions import Event, Option, Question
    from rulekeep.runtime.events import NumberRange
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from rulekeep.hosts.api import balancing, data, errors, game, rules
        from rulekeep.play import questions

        modules = data, errors, game, rules, questions, balancing
        return next(vars(module)[name] for module in modules if name in vars(module))


__all__ = [
    "BadAnswer",
    "BadSave",
    "BestPlay",
    "Diagnostic",
    "EntryWorth",
    "Error",
    "Event",
    "Find",
    "Game",
    "NumberRange",
    "Odds",
    "Option",
    "Outcome",
    "Preview",
    "Question",
    "RuleError",
    "Rules",
    "Tally",
    "Tuned",
    "Worths",
    "check",
    "load",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
