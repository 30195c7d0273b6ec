"""Parses rule files and code inside YAML, reporting each broken line and reading on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lark import UnexpectedInput

from rulekeep_dsl import limits
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.syntax import errors
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.builder import Builder, TooDeep
from rulekeep_dsl.syntax.engine import OPENERS, BadIndent, parser

_DECLARATION_START = re.compile(r"^[^\s#)\]}]", re.MULTILINE)
_CODE_LINE = re.compile(r"^([ \t]*)[^\s#]", re.MULTILINE)
_LINE_SYMBOL = re.compile(r'"(?:[^"\\\n]|\\.)*"?|#.*|[][(){}\n]')
_TEXT_PART = re.compile(r'\\(.)|\{((?:[^{}"]|"(?:[^"\\]|\\.)*")*)\}|[^\\{]+|.', re.DOTALL)
_ESCAPES = {"n": "\n", '"': '"', "\\": "\\", "{": "{", "}": "}"}
_MOST_REPAIRS = 20
_DEPTH_OF_INTERPOLATION = 30


def parse_file(source: Source, problems: Problems) -> tuple[s.Declaration, ...]:
    whole = Fragment.whole(source)
    _check_indentation(whole, problems)
    starts = [match.start() for match in _DECLARATION_START.finditer(source.text)]
    first = _CODE_LINE.search(source.text)
    if first and first.start() not in starts[:1]:
        at = whole.span(first.end() - 1, first.end())
        problems.error("syntax", "a file starts with a declaration, at the left margin", at)
    chunks = (whole.cut(start, end) for start, end in pairwise([*starts, len(source.text)]))
    return tuple(_parse(chunk, "declaration", problems) or _broken(chunk) for chunk in chunks)


def parse_block(fragment: Fragment, problems: Problems) -> s.Block:
    _check_indentation(fragment, problems)
    block: s.Block | None = _parse(fragment, "statements", problems)
    return (_broken(fragment),) if block is None else block


def parse_expression(fragment: Fragment, problems: Problems, depth: int = 0) -> s.Expression:
    one_line = re.sub(r"\n", " ", fragment.text) if "#" not in fragment.text else fragment.text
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
            message = "this `{` is never closed" if match[0] == "{" else "this is not an escape"
            hint = r"the escapes are \n, \", \\, \{ and \}"
            problems.error("syntax", message, fragment.span(*match.span()), hint)
        else:
            parts.append(match[0])
    return tuple(parts)


def _parse(fragment: Fragment, start: str, problems: Problems, depth: int = 0) -> Any:
    """The syntax node, or None if too little of the fragment could be read."""
    text: str | None = fragment.text + "\n"
    builder = Builder(fragment, problems, lambda part: _interpolate(part, problems, depth), depth)
    for _ in range(_MOST_REPAIRS):
        if text is None:
            break
        try:
            return builder.build(parser().parse(text, start))
        except TooDeep as error:
            message = f"this is nested more than {limits.NESTING} deep"
            problems.error("limit", message, error.span, "split it into smaller parts")
            break
        except (UnexpectedInput, BadIndent) as error:
            text = _report_and_repair(error, fragment, text, problems)
    return None


def _report_and_repair(
    error: UnexpectedInput | BadIndent, fragment: Fragment, text: str, problems: Problems
) -> str | None:
    """Reports the error. Returns the text with its line blanked out, or None to give up."""
    at = errors.position(error, text)
    start, end, unclosed = next(line for line in _logical_lines(text) if at <= line[1])
    line = text[start:end]
    if "\0" in line:
        return None
    if unclosed is not None:
        message = f"this `{text[unclosed]}` is never closed"
        hint = f"add `{OPENERS[text[unclosed]]}`"
        problems.error("syntax", message, fragment.span(unclosed, unclosed + 1), hint)
        end = text.index("\n", unclosed)
    else:
        problems.add(errors.explain(error, fragment))
    indent = len(line) - len(line.lstrip())
    if end - start - indent < 2:
        return None
    following = _CODE_LINE.search(text, end)
    opens_block = following is not None and len(following[1]) > indent
    filler = "\0" * (end - start - indent - 1) + (":" if opens_block else "\0")
    return text[: start + indent] + filler + text[end:]


def _logical_lines(text: str) -> Iterator[tuple[int, int, int | None]]:
    """Each statement's start and end, and for the last, where a bracket was left open."""
    start = 0
    opened: list[int] = []
    for match in _LINE_SYMBOL.finditer(text):
        if match[0] in OPENERS:
            opened.append(match.start())
        elif match[0] in OPENERS.values():
            del opened[-1:]
        elif match[0] == "\n" and not opened:
            yield start, match.start(), None
            start = match.end()
    yield start, len(text), opened[0] if opened else None


def _broken(fragment: Fragment) -> s.Broken:
    words = re.findall(r"\w+", fragment.text)
    return s.Broken(fragment.span(0, len(fragment.text)), tuple(words))


def _check_indentation(fragment: Fragment, problems: Problems) -> None:
    used = ""
    for line in _CODE_LINE.finditer(fragment.text):
        used = used or line[1][:1]
        if line[1].strip(used):
            message = "tabs and spaces are mixed in the indentation"
            problems.error("syntax", message, fragment.span(*line.span(1)), "use spaces throughout")
            return
