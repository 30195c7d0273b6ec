"""Reads a rules file as lines of words, and settles which words have a space between them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from lark import Token, Tree

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import engine
from rulekeep_dsl.syntax.parser import DECLARATION_START, parse_file

_NO_SPACE_AFTER = {*engine.OPENERS, ".", ".."}
_NO_SPACE_BEFORE = {*engine.OPENERS.values(), ".", "..", ",", ":"}
_INDEXABLE = ("NAME", "QUALIFIED", "STRING", "RPAR", "RSQB", "RBRACE")
_LEVEL_CHANGES = {"_INDENT": 1, "_DEDENT": -1, "_NL": 0}


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A token. The brackets of a pair are both `inside` whatever is around that pair."""

    text: str
    terminal: str
    is_spaced: bool
    """Whether a space stands before it, unless it starts a line."""
    inside: Word | None
    """The bracket that it is directly inside."""
    closes: Word | None

    @property
    def opens(self) -> bool:
        return self.text in engine.OPENERS


@dataclass(frozen=True, slots=True)
class Line:
    """Code, a comment, or both."""

    words: tuple[Word, ...]
    comment: str
    level: int
    """How many blocks are around it."""
    follows_blank: bool = False

    @property
    def code(self) -> str:
        return "".join(f" {w.text}" if w.is_spaced else w.text for w in self.words).lstrip(" ")

    def __str__(self) -> str:
        return "  ".join(filter(None, (self.code, self.comment)))


def read_lines(source: Source) -> list[Line]:
    """The lines that are not blank. Raises `InvalidInput` if the file has a syntax error."""
    problems = Problems()
    parse_file(source, problems)
    problems.raise_errors()
    # To space out `5d10>=8` would silence the warning that it may not mean what its author thinks.
    doubted = {at for warning in problems for at in (warning.span.start, warning.span.end)}
    by_line: dict[int, list[tuple[Span, int, Word]]] = defaultdict(list)
    starts = [match.start() for match in DECLARATION_START.finditer(source.text)]
    for start, end in pairwise([*starts, len(source.text)]):
        for span, level, word in _words_of(Span(source, start, end), doubted):
            by_line[span.line].append((span, level, word))

    lines, margins, follows_blank = [], [], False
    for number, text in enumerate(source.text.split("\n"), 1):
        if placed := by_line.get(number):
            last, level, _ = placed[-1]
            comment = text[last.column - 1 + len(last.text) :].strip()
            lines.append(Line(tuple(word for *_, word in placed), comment, level, follows_blank))
        elif text.strip():
            lines.append(Line((), text.strip(), 0, follows_blank))
        if not (follows_blank := not text.strip()):
            margins.append(len(text[: -len(text.lstrip())].expandtabs(4)))
    return list(_with_comments_levelled(lines, margins))


def _words_of(declaration: Span, doubted: set[int]) -> Iterator[tuple[Span, int, Word]]:
    """Each word, after its place and how many blocks are around it."""
    tree, tokens = engine.parse_with_tokens(declaration.text + "\n")
    joined = set(_joints(tree, tokens))
    level, before, before_end = 0, "", 0
    inside: Word | None = None
    for token in tokens:
        if token.type in _LEVEL_CHANGES:
            level += _LEVEL_CHANGES[token.type]
            continue
        start, end = _extent(token)
        span = Span(declaration.source, declaration.start + start, declaration.start + end)
        is_tight = start in joined or before in _NO_SPACE_AFTER or token in _NO_SPACE_BEFORE
        # Next to a bracket, the name `d` would be a die.
        if span.start in doubted or (before in ("d", "D") and token == "("):
            is_tight = start == before_end
        closes = inside if token in engine.OPENERS.values() else None
        inside = closes.inside if closes else inside
        text = str(token) if token.type in ("STRING", "DECIMAL") else re.sub(" +", " ", token)
        word = Word(text, token.type, not is_tight, inside, closes)
        yield span, level, word
        inside = word if word.opens else inside
        before, before_end = text, end


def _joints(tree: Tree[Token], tokens: list[Token]) -> Iterator[int]:
    """The starts of the words that are joined to the one before by the part that they play."""
    extents = [_extent(token) for token in tokens if token.type not in _LEVEL_CHANGES]
    next_start = {end: start for (_, end), (start, _) in pairwise(extents)}
    for before, token in pairwise(tokens):
        if token == "[" and before.type in _INDEXABLE:
            yield _extent(token)[0]
    for node in tree.iter_subtrees():
        parts = [child for child in node.children if child is not None]
        match node.data:
            case "arguments" | "parameters":
                yield node.meta.start_pos
            case "unary" if parts[0] == "not":
                pass
            case "unary" | "signed" | "decimal" | "fraction" | "dice" | "mixed_dice" | "dice_step":
                for left, right in pairwise(parts):
                    yield from (next_start[_extent(left)[1]], _extent(right)[0])


def _extent(part: Tree[Token] | Token) -> tuple[int, int]:
    place = part.meta if isinstance(part, Tree) else part
    return place.start_pos or 0, place.end_pos or 0


def _with_comments_levelled(lines: list[Line], margins: list[int]) -> Iterator[Line]:
    """A comment goes with the code below it, unless it was written inside a block that ends."""
    levels_below = [0]
    for line in reversed(lines):
        levels_below.append(line.level if line.words else levels_below[-1])
    block_margins: list[int] = []
    for line, margin, below in zip(lines, margins, reversed(levels_below), strict=False):
        if not line.words:
            blocks_around = sum(block <= margin for block in block_margins[1:])
            yield replace(line, level=max(below, blocks_around))
            continue
        if not (line.words[0].inside or line.words[0].closes):
            block_margins[line.level :] = [margin]
        yield line
