"""Parses rule files and code inside YAML, reporting each broken line and reading on."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import CODE_LINE

DECLARATION_START = re.compile(r"^[^\s#)\]}]", re.MULTILINE)
_TEXT_PART = re.compile(r'\\(.)|\{((?:[^{}"]|"(?:[^"\\]|\\.)*")*)\}|[^\\{]+|.', re.DOTALL)
_ESCAPES = {"n": "\n", '"': '"', "\\": "\\", "{": "{", "}": "}"}
_DEPTH_OF_INTERPOLATION = 30
_UNCLOSED = "this `{` is never closed", r"add `}`, or write \{ for a plain brace"
_NO_ESCAPE = "this is not an escape", r"the escapes are \n, \", \\, \{ and \}"


def parse_file(source: Source, problems: Problems) -> tuple[s.Declaration, ...]:
    whole = Fragment.whole(source)
    starts = [match.start() for match in DECLARATION_START.finditer(source.text)]
    first = CODE_LINE.search(source.text)
    if first and first.start() not in starts[:1]:
        at = whole.span(first.end() - 1, first.end())
        problems.error(Code.SYNTAX, "a file starts with a declaration, at the left margin", at)
        starts.insert(0, first.end() - 1)
    chunks = (whole.cut(start, end) for start, end in pairwise([*starts, len(source.text)]))
    # A file with that many mistakes is not worth cutting up any further.
    worthwhile = takewhile(lambda _: not problems.is_full, chunks)
    return tuple(_parse(chunk, "declaration", problems) or _broken(chunk) for chunk in worthwhile)


def parse_block(fragment: Fragment, problems: Problems) -> s.Block:
    block: s.Block | None = _parse(fragment, "statements", problems)
    return (_broken(fragment),) if block is None else block


def parse_expression(fragment: Fragment, problems: Problems, depth: int = 0) -> s.Expression:
    one_line = fragment.text.replace("\n", " ") if "#" not in fragment.text else fragment.text
    flat = Fragment(fragment.source, one_line, fragment.offsets)
    expression: s.Expression | None = _parse(flat, "lone_expression", problems, depth)
    return expression or s.Unreadable(fragment.span(0, len(fragment.text)))


def parse_template(fragment: Fragment, problems: Problems) -> s.String:
    """Prose with `{expression}` parts, and no quotes around it."""
    return s.String(fragment.span(0, len(fragment.text)), _interpolate(fragment, problems, 0))


def _interpolate(
    fragment: Fragment, problems: Problems, depth: int
) -> tuple[str | s.Expression, ...]:
    parts: list[str | s.Expression] = []
    for match in _TEXT_PART.finditer(fragment.text):
        escape, code = match.groups()
        if code is not None:
            inner = fragment.cut(*match.span(2))
            parts.append(parse_expression(inner, problems, depth + _DEPTH_OF_INTERPOLATION))
        elif escape in _ESCAPES:
            parts.append(_ESCAPES[escape])
        elif escape is not None or match[0] in ("{", "\\"):
            message, hint = _UNCLOSED if match[0] == "{" else _NO_ESCAPE
            problems.error(Code.SYNTAX, message, fragment.span(*match.span()), hint)
            if match[0] == "{" or problems.is_full:
                break  # Each later `{` would be searched to the end of the text as well.
        else:
            parts.append(match[0])
    return tuple(parts)


def _parse(fragment: Fragment, start: str, problems: Problems, depth: int = 0) -> Any:
    """The syntax node, or None if too little of the fragment could be read."""

    def afresh(found: Problems) -> Any:
        from rulekeep_dsl.syntax import repairing  # A warm start can do without importing Lark.

        if start != "lone_expression" and not _is_evenly_indented(fragment, found):
            return None
        interpolate = partial(_interpolate, problems=found, depth=depth)
        return repairing.parse(fragment, start, found, depth, interpolate)

    key = fragment.offsets[0], fragment.text, start, depth
    return parsed_once(fragment.source, key, afresh, problems)


def parsed_once(
    source: Source, key: Hashable, parse: Callable[[Problems], Any], problems: Problems
) -> Any:
    """What `parse` makes of a piece of the source, which keeps that and its mistakes if it can."""
    if source.parsed is None:
        return parse(problems)
    if key not in source.parsed:
        found = Problems()
        source.parsed[key] = parse(found), list(found)
    node, diagnostics = source.parsed[key]
    problems.add_all(diagnostics)
    return node


def _broken(fragment: Fragment) -> s.Broken:
    words = re.findall(r"\w+", fragment.text)
    return s.Broken(fragment.span(0, len(fragment.text)), tuple(words))


def _is_evenly_indented(fragment: Fragment, problems: Problems) -> bool:
    """Reports the first indentation that is not all spaces, or all tabs, as those above it are."""
    used = ""
    for line in CODE_LINE.finditer(fragment.text):
        used = used or line[1][:1]
        if line[1].strip(used if used in " \t" else ""):
            message = "tabs and spaces are mixed in the indentation"
            indent = fragment.span(*line.span(1))
            if odd := indent.text.strip(" \t")[:1]:
                space = f"U+{ord(odd):04X}"
                message = f"the indentation has a special space ({space}), as pasted text may"
            problems.error(Code.SYNTAX, message, indent, "use ordinary spaces throughout")
            return False
    return True
