"""The language's own words and the spelling of a name. A test holds them to the grammar."""

import re

DECLARATIONS = (
    "enum", "kind", "setting", "state", "journal", "rule", "value", "view", "wrap", "replace",
    "event", "on", "modify", "condition", "question", "policy", "test", "check", "invariant",
    "command", "extend", "tuple", "private", "goal",
)  # fmt: skip
"""The words that start a declaration."""

STATEMENTS = (
    "let", "if", "elif", "else", "for", "while", "repeat", "return", "break", "continue", "pass",
    "cancel", "go", "say", "show", "add", "apply", "remove", "log", "require", "advise", "option",
    "prompt", "default", "detail", "number", "preview", "dice", "answer", "use", "expect",
    "secretly", "several",
)  # fmt: skip
"""The words that start a statement, apart from those that start an expression."""

EXPRESSIONS = ("announce", "ask", "false", "new", "none", "not", "roll", "true")
"""The words that start an expression."""

RESERVED = frozenset(
    (*EXPRESSIONS, "let", "if", "elif", "else", "for", "while", "return", "break", "continue")
)
"""No name can be one of these. Every other keyword is soft: it is a name where a name can stand."""

NAME = re.compile(r"[^\W\d][\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u109f]*")

CODE_LINE = re.compile(r"^([^\S\n]*)[^\s#]", re.MULTILINE)
"""The start of a line that is neither blank nor a comment. Its group is the indentation."""


def first_word(code: str) -> str:
    """The keyword that a statement is known by."""
    return re.split(r"\W", code, maxsplit=1)[0]
