"""The Lark parsers, built once, and the indentation tokens that it is fed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token, Tree
from lark.lark import PostLex

from rulekeep_dsl import cache, limits

OPENERS = {"(": ")", "[": "]", "{": "}"}
_GRAMMAR = Path(__file__).with_name("grammar.lark")
_WHOLE_PARTS = ("declaration", "statements")
_EXPRESSION = "lone_expression"


class BadIndent(Exception):
    def __init__(self, position: int) -> None:
        self.position = position


class TooDeep(Exception):
    """Raised with a start and an end. For brackets that is while lexing, before any is parsed."""


class _Indenter(PostLex):
    """Unlike Lark's own, it keeps no state between parses and its errors have a position."""

    always_accept = ("_NL", "NAME")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        levels, brackets = [0], 0
        for token in stream:
            if token.type != "_NL":
                brackets += (token in OPENERS) - (token in OPENERS.values())
                if brackets > limits.NESTING:
                    raise TooDeep(token.start_pos, token.start_pos)
                yield token
            elif brackets <= 0:
                end = token.end_pos or 0
                # The line end belongs to its own line, so that a node's span stops there.
                token.end_pos = token.start_pos
                yield token
                indent = len(token.rpartition("\n")[2])
                if indent > levels[-1]:
                    levels.append(indent)
                    yield Token("_INDENT", "", end, token.line, token.column, 0, 0, end)
                while indent < levels[-1]:
                    levels.pop()
                    if indent > levels[-1]:
                        raise BadIndent(end)
                    yield Token.new_borrow_pos("_DEDENT", "", token)


def build(starts: Sequence[str] = (*_WHOLE_PARTS, _EXPRESSION), **options: Any) -> Lark:
    return Lark(
        _GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        start=list(starts),
        postlex=_Indenter(),
        propagate_positions=True,
        **options,
    )


@lru_cache
def _parser(starts: tuple[str, ...]) -> Lark:
    key = lark.__version__, starts, _GRAMMAR.read_bytes(), Path(__file__).read_bytes()
    if cached := cache.fetch(name := cache.name_for(key, "grammar")):
        return Lark.load(BytesIO(cached))
    parser, saved = build(starts), BytesIO()
    parser.save(saved)
    cache.store(name, saved.getvalue())
    return parser


def parse(text: str, start: str) -> Tree[Token]:
    """A warm start parses only one expression, so expressions have a small table of their own."""
    return _parser((start,) if start == _EXPRESSION else _WHOLE_PARTS).parse(text, start)


def parse_with_tokens(declaration: str) -> tuple[Tree[Token], list[Token]]:
    """The tree leaves out keywords and punctuation, which the formatter needs."""
    parsing = _parser(_WHOLE_PARTS).parse_interactive(declaration, "declaration")
    tokens = parsing.exhaust_lexer()
    return parsing.feed_eof(tokens[-1]), tokens  # type: ignore[no-untyped-call]


parse_remembering = lru_cache(maxsize=4096)(parse)
"""For an editor, so that an edit to one declaration does not reparse its neighbours."""
