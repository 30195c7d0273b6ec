"""The catalogue of diagnostic codes. A code keeps its meaning for ever; a message may improve."""

ERRORS = {
    "ambiguous-name": "A name could mean two things.",
    "arguments": "A call is given too much, too little, or something that it does not take.",
    "arithmetic": "A sum has no answer, or does not say how to round.",
    "conflict": "Two changes to one thing disagree, and no pack settles it.",
    "cycle": "Something requires, extends or is based on itself.",
    "dice": "Dice cannot be rolled as written.",
    "duplicate": "A name or a key is given twice.",
    "effect": "Code that may only read rolls, asks, changes or shows something.",
    "encoding": "A file is not UTF-8 or UTF-16 text, or holds a control code.",
    "file": "A file is missing, cannot be read, or lies outside its pack.",
    "fixed": "Something is changed that cannot be.",
    "handler-order": "Nothing says which of two files handles an event first.",
    "limit": "Something is too large, too deep or too long.",
    "misplaced": "A statement stands where it means nothing.",
    "missing-field": "A field with no default is not given.",
    "missing-option": "A question offers no answers.",
    "missing-return": "A rule can end without giving its result.",
    "pack-check": "A `require` in one of the packs' own checks is not met.",
    "patch": "A patch cannot apply.",
    "reserved-name": "A name or an id cannot be used.",
    "syntax": "Code cannot be read.",
    "type": "A value is not of the type that is wanted.",
    "unknown-field": "There is no field of this name.",
    "unknown-name": "Nothing has this name.",
    "unknown-pack": "A required pack cannot be found.",
    "unused-result": "A line works something out and does nothing with it.",
    "version": "A version is malformed, or is not the one required.",
    "yaml": "YAML cannot be read, or would be misread.",
}

WARNINGS = {
    "affects-everyone": "A part of a condition never asks whose event or value it is.",
    "pack-check": "An `advise` in one of the packs' own checks is not met.",
    "reused-id": "An entry has the id of one in a required pack, which it does not change.",
    "unknown-warning": "An `# allow:` comment names no warning.",
    "unreachable-code": "A statement can never run.",
    "unused-entry": "Nothing names an entry, and no code goes through its collection.",
    "unused-rule": "Nothing uses a rule, value, view, question, event or condition.",
    "unused-variable": "A variable is never read, or a state, setting or journal never named.",
}

WHILE_RUNNING = {
    "dead-end": "Whatever is answered, the game only goes round.",
    "expectation": "An `expect` in a test is not met.",
    "run-time": "A rule cannot go on, as when a `require` is not met.",
    "script": "Scripted dice or answers do not fit the game.",
}
