"""What a routine or a variable is for. Each value is the word that messages use."""

from enum import StrEnum


class Role(StrEnum):
    """The role of a routine, or of the part of one that is being checked."""

    RULE = "rule"
    VALUE = "value"
    VIEW = "view"
    COMMAND = "command"
    EVENT = "event"
    QUESTION = "question"
    TEST = "test"
    CHECK = "check"
    INVARIANT = "invariant"
    GOAL = "goal"
    FORMULA = "formula"
    TEMPLATE = "template"
    DEFAULT = "default"
    """Works out a field that an entry leaves out."""
    ANSWER = "answer"
    """A policy's answer to one question."""
    ASKING = "asking"
    """Puts a question to a policy. No author wrote it, so no error names it."""
    PREVIEW = "preview"
    ODDS = "odds"
    """What an `expect chance` or an `expect mean` measures."""
    WATCH = "watch"
    """An expression from outside the packs that may only read."""
    HANDLER = "handler"
    OPTION = "option"


class Storage(StrEnum):
    """The role of a variable that outlives any one rule."""

    SETTING = "setting"
    STATE = "state"
    JOURNAL = "journal"
    ACTIVE = "active"
    """The instances of one condition."""
