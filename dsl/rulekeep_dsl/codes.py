"""The catalogue of diagnostic codes. A code keeps its meaning for ever; a message may improve."""

from enum import StrEnum


class Code(StrEnum):
    AFFECTS_EVERYONE = "affects-everyone"
    AMBIGUOUS_NAME = "ambiguous-name"
    ARGUMENTS = "arguments"
    ARITHMETIC = "arithmetic"
    BREAKING_CHANGE = "breaking-change"
    CONFLICT = "conflict"
    CYCLE = "cycle"
    DEAD_END = "dead-end"
    DICE = "dice"
    DICE_NOTATION = "dice-notation"
    DUPLICATE = "duplicate"
    EFFECT = "effect"
    ENCODING = "encoding"
    EXPECTATION = "expectation"
    FILE = "file"
    FIXED = "fixed"
    FORMER_NAME = "former-name"
    HANDLER_ORDER = "handler-order"
    HIDDEN_NAME = "hidden-name"
    LIMIT = "limit"
    MISPLACED = "misplaced"
    MISSING_FIELD = "missing-field"
    MISSING_OPTION = "missing-option"
    MISSING_RETURN = "missing-return"
    PACK_CHECK = "pack-check"
    PATCH = "patch"
    RENAMED = "renamed"
    REPLACED_WHOLE = "replaced-whole"
    RESERVED_NAME = "reserved-name"
    REUSED_ID = "reused-id"
    RUN_TIME = "run-time"
    SCRIPT = "script"
    SHARED_ENTRY = "shared-entry"
    SPREADSHEET = "spreadsheet"
    STARVED_UNTIL = "starved-until"
    SYNTAX = "syntax"
    TABLE = "table"
    TRANSLATION = "translation"
    TYPE = "type"
    UNKNOWN_FIELD = "unknown-field"
    UNKNOWN_NAME = "unknown-name"
    UNKNOWN_PACK = "unknown-pack"
    UNKNOWN_WARNING = "unknown-warning"
    UNREACHABLE_CODE = "unreachable-code"
    UNROLLED_DICE = "unrolled-dice"
    UNUSED_ENTRY = "unused-entry"
    UNUSED_RESULT = "unused-result"
    UNUSED_RULE = "unused-rule"
    UNUSED_VARIABLE = "unused-variable"
    VERSION = "version"
    YAML = "yaml"


ERRORS = {
    Code.AMBIGUOUS_NAME: "A name could mean two things.",
    Code.ARGUMENTS: "A call is given too much, too little, or something that it does not take.",
    Code.ARITHMETIC: "A sum has no answer, or does not say how to round.",
    Code.BREAKING_CHANGE: "A new version would break saves, scripts or mods made for the old.",
    Code.CONFLICT: "Two changes to one thing disagree, and no pack settles it.",
    Code.CYCLE: "Something requires, extends or is based on itself.",
    Code.DICE: "Dice cannot be rolled as written.",
    Code.DUPLICATE: "A name or a key is given twice.",
    Code.EFFECT: "Code that may only read rolls, asks, changes or shows something.",
    Code.ENCODING: "A file is not UTF-8 or UTF-16 text, or holds a control code.",
    Code.FILE: "A file is missing, cannot be read, or lies outside its pack.",
    Code.FIXED: "Something is changed that cannot be.",
    Code.HANDLER_ORDER: "Nothing says which of two files handles an event first.",
    Code.LIMIT: "Something is too large, too deep or too long.",
    Code.MISPLACED: "A statement stands where it means nothing.",
    Code.MISSING_FIELD: "A field with no default is not given.",
    Code.MISSING_OPTION: "A question offers no answers.",
    Code.MISSING_RETURN: "A rule can end without giving its result.",
    Code.PACK_CHECK: "A `require` in one of the packs' own checks is not met.",
    Code.PATCH: "A patch cannot apply.",
    Code.RENAMED: "A line of `renamed` or `carried` does not fit what the pack declares.",
    Code.RESERVED_NAME: "A name or an id cannot be used.",
    Code.SPREADSHEET: "A spreadsheet cannot be read as rows of entries.",
    Code.SYNTAX: "Code cannot be read.",
    Code.TABLE: "The ranges of a roll table cannot be read, leave a gap, or overlap.",
    Code.TRANSLATION: "A catalogue cannot be read, or a translation does not fit its original.",
    Code.TYPE: "A value is not of the type that is wanted.",
    Code.UNKNOWN_FIELD: "There is no field of this name.",
    Code.UNKNOWN_NAME: "Nothing has this name.",
    Code.UNKNOWN_PACK: "A required pack cannot be found.",
    Code.UNUSED_RESULT: "A line works something out and does nothing with it.",
    Code.VERSION: "A version is malformed, or is not the one required.",
    Code.YAML: "YAML cannot be read, or would be misread.",
}

WARNINGS = {
    Code.AFFECTS_EVERYONE: "A part of a condition never asks whose event or value it is.",
    Code.DICE_NOTATION: "Dice are written in a way that means something else in other tools.",
    Code.FORMER_NAME: "Something is called by a name that its pack has since changed.",
    Code.HIDDEN_NAME: "A declaration has the name of one in a required pack, and hides it.",
    Code.PACK_CHECK: "An `advise` in one of the packs' own checks is not met.",
    Code.REPLACED_WHOLE: "A record replaces an inherited one, whose other fields are lost.",
    Code.REUSED_ID: "An entry has the id of one in a required pack, which it does not change.",
    Code.SHARED_ENTRY: "An entry itself is put in a list where the game keeps copies.",
    Code.SPREADSHEET: "A row or a column is passed over, though it looks like content.",
    Code.STARVED_UNTIL: "A condition cancels the very event that would end it.",
    Code.UNKNOWN_WARNING: "An `# allow:` comment names no warning.",
    Code.UNREACHABLE_CODE: "A statement can never run.",
    Code.UNROLLED_DICE: "Dice are added to a value that no roll adds.",
    Code.UNUSED_ENTRY: "Nothing names an entry, and no code goes through its collection.",
    Code.UNUSED_RULE: "Nothing uses a rule, value, view, question, event or condition.",
    Code.UNUSED_VARIABLE: "A variable is never read, or a state, setting or journal never named.",
}

WHILE_RUNNING = {
    Code.DEAD_END: "Whatever is answered, the game only goes round.",
    Code.EXPECTATION: "An `expect` in a test is not met.",
    Code.RUN_TIME: "A rule cannot go on, as when a `require` is not met.",
    Code.SCRIPT: "Scripted dice or answers do not fit the game.",
}
