"""Says what a syntax error most likely means, in the author's terms."""

from __future__ import annotations

import re
from collections.abc import Set

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, either, suggest
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.syntax import notation, words
from rulekeep_dsl.syntax.engine import BadIndent

_NEAR = 60
_BEFORE_COMMENT = re.compile(r'(?:[^"#]|"(?:[^"\\]|\\.)*")*')
_UNBRACKETED_ROLL = re.compile(r'(?:[*/]|\bmod\b) *(roll)\b *(?:\([^"]*\)[^"]*)?$')
_CHARACTER_HINTS = {
    "\u201c\u201d\u2018\u2019": ("curly quotes cannot be used in code", 'type a straight "'),
    "'": ("text goes in double quotes", 'write "like this"'),
    '"': ("this text, or a `{` inside it, is never closed", r'end it with ", or write \{'),
    "%": ("`%` is only for the die `d%`", "write `mod` for a remainder"),
    "&|!": ("logic is written in words", "use `and`, `or` and `not`"),
    ";": ("each statement goes on a line of its own", ""),
    "\u00d7": ("multiplication is written `*`", ""),
}
_TERMINALS = {
    "COLON": "`:`",
    "RPAR": "`)`",
    "RSQB": "`]`",
    "RBRACE": "`}`",
    "LPAR": "`(`",
    "COMMA": "`,`",
    "EQUALS": "`=`",
    "NAME": "a name",
    "STRING": "text in quotes",
    "INT": "a whole number",
    "_NL": "the end of the line",
    "_INDENT": "an indented block",
}
_WORD_TERMINALS = ("ELSE", "IN", "OF", "TO", "FROM", "WITH", "TIMES", "THAT", "BY", "UP", "DOWN")


def position(error: UnexpectedInput | BadIndent, text: str) -> int:
    if isinstance(error, BadIndent):
        return error.position
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return len(text.rstrip())
    return error.pos_in_stream or 0


def explain(error: UnexpectedInput | BadIndent, fragment: Fragment) -> Diagnostic:
    at = position(error, fragment.text)
    length = 1
    if isinstance(error, BadIndent):
        message, hint = "this line is not level with any line above it", "check its indentation"
    elif roll := _UNBRACKETED_ROLL.search(fragment.text, fragment.text.rfind("\n", 0, at) + 1, at):
        span = fragment.span(*roll.span(1))
        return Diagnostic(
            "error", Code.SYNTAX, "this roll needs brackets", span, "write `(roll ...)`"
        )
    elif foreign := notation.foreign_form(_near(fragment.text, at)):
        return Diagnostic("error", Code.DICE, foreign[0], fragment.span(at, at + 1), foreign[1])
    elif isinstance(error, UnexpectedCharacters):
        message, hint = _stray_character(error.char)
    else:
        assert isinstance(error, UnexpectedToken)
        before = fragment.text[fragment.text.rfind("\n", 0, at) + 1 : at]
        word = before.strip()
        length = 1 if error.token.type in ("_NL", "$END") else max(1, len(error.token))
        if known := _known_slip(error, word):
            message, hint = known
        elif hint := _statement_meant(word):
            message = f"no statement starts with `{word}`"
            span = fragment.span(start := at - len(before.lstrip()), start + len(word))
            return Diagnostic("error", Code.SYNTAX, message, span, hint)
        else:
            message, hint = _stray_token(error)
        if error.token.type == "_NL" and (code := _BEFORE_COMMENT.match(before)):
            at -= len(before) - len(code[0].rstrip())
    return Diagnostic("error", Code.SYNTAX, message, fragment.span(at, at + length), hint)


def _near(text: str, at: int) -> str:
    """The words on either side of a place, and any brackets that it is inside."""
    line_start = text.rfind("\n", 0, at) + 1
    before = re.search(r"([{(][^{}()]*)?\S* *\S* *\S*$", text[max(line_start, at - _NEAR) : at])
    after = re.match(r"[^{}()\n]*[})]\S*|\S* *\S*", text[at : at + _NEAR])
    return (before[0] if before else "") + (after[0] if after else "")


def _stray_character(character: str) -> tuple[str, str]:
    for characters, explanation in _CHARACTER_HINTS.items():
        if character in characters:
            return explanation
    return f"`{character}` (U+{ord(character):04X}) has no meaning here", ""


def _known_slip(error: UnexpectedToken, before: str) -> tuple[str, str] | None:
    token, expected = error.token, error.accepts or error.expected
    if token.type == "_INDENT":
        hint = "end the line above with `:`, or line this one up with it"
        return "this line is indented, but the line above opens no block", hint
    if "_INDENT" in expected:
        return "the line above ends in `:`, so an indented block must follow", ""
    if "ENUM" in expected and "POLICY" in expected and not before:
        hint = suggest(token, words.DECLARATIONS) or "start with a word such as `rule` or `kind`"
        return f"no declaration starts with `{token}`", hint
    if token == "=" and "COMPARE" in expected and before:
        return "`=` gives a value, and cannot be used here", "write `==` to compare"
    if token[:1].isdigit() and re.search(r"\d\.$", before):
        return "numbers are whole: there are no decimals", "divide with `a / b rounded down`"
    if token == "=" and re.fullmatch(r"(state|setting) +\w+", before):
        return f"`{before}` needs a type", f"write `{before}: int = 0`, for example"
    if token == "if" and before == "else":
        return "`else if` is written as one word", "write `elif`"
    return None


def _statement_meant(word: str) -> str:
    """A hint, if a line starts with what looks like a misspelt keyword."""
    starters = (*words.STATEMENTS, "ask", "announce", "roll")
    return suggest(word, starters) if word.isidentifier() and word not in starters else ""


def _stray_token(error: UnexpectedToken) -> tuple[str, str]:
    token, expected = error.token, error.accepts or error.expected
    found = "the end of the line" if token.type in ("_NL", "$END", "_DEDENT") else f"`{token}`"
    return f"did not expect {found} here", _wanted(expected)


def _wanted(expected: Set[str]) -> str:
    if "DIE" in expected and "NAME" in expected:
        return "expected a value"
    wanted = [f"`{word.lower()}`" for word in _WORD_TERMINALS if word in expected]
    if "COMPARE" in expected and "`in`" in wanted:
        wanted.remove("`in`")
    wanted += [description for name, description in _TERMINALS.items() if name in expected]
    if "DOT" in expected:
        wanted = [word for word in wanted if word not in ("`(`", "text in quotes")]
    return f"expected {either(wanted)}" if wanted else ""
