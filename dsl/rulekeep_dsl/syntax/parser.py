"""Parses rule files and code inside YAML, reporting each broken line and reading on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from lark import UnexpectedInput

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.source import Fragment, Source, Span
from rulekeep_dsl.syntax import engine, errors
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.builder import Builder, TooDeep
from rulekeep_dsl.syntax.engine import OPENERS, BadIndent, TooManyBrackets

DECLARATION_START = re.compile(r"^[^\s#)\]}]", re.MULTILINE)
_CODE_LINE = re.compile(r"^([^\S\n]*)[^\s#]", re.MULTILINE)
_LINE_SYMBOL = re.compile(r'"(?:[^"\\\n]|\\.)*"?|#.*|[][(){}\n]')
_TEXT_PART = re.compile(r'\\(.)|\{((?:[^{}"]|"(?:[^"\\]|\\.)*")*)\}|[^\\{]+|.', re.DOTALL)
_ESCAPES = {"n": "\n", '"': '"', "\\": "\\", "{": "{", "}": "}"}
_MOST_REPAIRS = 20
_DEPTH_OF_INTERPOLATION = 30


def parse_file(source: Source, problems: Problems) -> tuple[s.Declaration, ...]:
    whole = Fragment.whole(source)
    starts = [match.start() for match in DECLARATION_START.finditer(source.text)]
    first = _CODE_LINE.search(source.text)
    if first and first.start() not in starts[:1]:
        at = whole.span(first.end() - 1, first.end())
        problems.error(Code.SYNTAX, "a file starts with a declaration, at the left margin", at)
        starts.insert(0, first.end() - 1)
    chunks = (whole.cut(start, end) for start, end in pairwise([*starts, len(source.text)]))
    # A file with that many mistakes is not worth cutting up any further.
    worthwhile = takewhile(lambda _: not problems.is_full, chunks)
    return tuple(_declaration(chunk, problems) or _broken(chunk) for chunk in worthwhile)


def _declaration(chunk: Fragment, problems: Problems) -> Any:
    return _is_evenly_indented(chunk, problems) and _parse(chunk, "declaration", problems)


def parse_block(fragment: Fragment, problems: Problems) -> s.Block:
    is_even = _is_evenly_indented(fragment, problems)
    block: s.Block | None = _parse(fragment, "statements", problems) if is_even else None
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
            message, hint = (
                ("this `{` is never closed", r"add `}`, or write \{ for a plain brace")
                if match[0] == "{"
                else ("this is not an escape", r"the escapes are \n, \", \\, \{ and \}")
            )
            problems.error(Code.SYNTAX, message, fragment.span(*match.span()), hint)
            if match[0] == "{" or problems.is_full:
                break  # Each later `{` would be searched to the end of the text as well.
        else:
            parts.append(match[0])
    return tuple(parts)


def _parse(fragment: Fragment, start: str, problems: Problems, depth: int = 0) -> Any:
    """The syntax node, or None if too little of the fragment could be read."""
    parsed = fragment.source.parsed
    if parsed is None:
        return _parse_afresh(fragment, start, problems, depth)
    if (key := (fragment.offsets[0], fragment.text, start, depth)) not in parsed:
        found = Problems()
        parsed[key] = _parse_afresh(fragment, start, found, depth), list(found)
    node, diagnostics = parsed[key]
    for diagnostic in diagnostics:
        problems.add(diagnostic)
    return node


def _parse_afresh(fragment: Fragment, start: str, problems: Problems, depth: int) -> Any:
    if len(fragment.text) > limits.CODE_LENGTH:
        message = f"one piece of code can be at most {limits.CODE_LENGTH:,} characters"
        problems.error(Code.LIMIT, message, fragment.span(0, 1), "split it into smaller parts")
        return None
    parse = engine.parse if fragment.source.parsed is None else engine.parse_remembering
    text: str | None = fragment.text + "\n"
    builder = Builder(fragment, problems, lambda part: _interpolate(part, problems, depth), depth)
    # Each repair means parsing it all again, so a long piece gets fewer.
    for _ in range(min(_MOST_REPAIRS, limits.CODE_LENGTH // max(1, len(fragment.text)))):
        if text is None or problems.is_full:
            break
        try:
            return builder.build(parse(text, start))
        except (TooDeep, TooManyBrackets) as error:
            span = error.span if isinstance(error, TooDeep) else fragment.span(error.at, error.at)
            message = f"this is nested more than {limits.NESTING} deep"
            problems.error(Code.LIMIT, message, span, "split it into smaller parts")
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
        problems.error(Code.SYNTAX, message, fragment.span(unclosed, unclosed + 1), hint)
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


def _uneven_indent(fragment: Fragment) -> Span | None:
    """The first indentation that is not all spaces, or all tabs, as those above it are."""
    used = ""
    for line in _CODE_LINE.finditer(fragment.text):
        used = used or line[1][:1]
        if line[1].strip(used if used in " \t" else ""):
            return fragment.span(*line.span(1))
    return None


def _is_evenly_indented(fragment: Fragment, problems: Problems) -> bool:
    if (indent := _uneven_indent(fragment)) is None:
        return True
    odd = indent.text.strip(" \t")[:1]
    message = "tabs and spaces are mixed in the indentation"
    if odd:
        message = f"the indentation has a special space (U+{ord(odd):04X}), as pasted text may"
    problems.error(Code.SYNTAX, message, indent, "use ordinary spaces throughout")
    return False
