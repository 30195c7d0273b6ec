"""Parses one piece of code. Each broken line is reported and blanked out, and reading goes on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from lark import UnexpectedInput

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import TOO_DEEP, Problems
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.syntax import engine, errors
from rulekeep_dsl.syntax.builder import Builder, Interpolate
from rulekeep_dsl.syntax.engine import OPENERS, BadIndent, TooDeep
from rulekeep_dsl.syntax.words import CODE_LINE

_LINE_SYMBOL = re.compile(r'"(?:[^"\\\n]|\\.)*"?|#.*|[][(){}\n]')
_MOST_REPAIRS = 20


def parse(
    fragment: Fragment, start: str, problems: Problems, depth: int, interpolate: Interpolate
) -> Any:
    """The syntax node, or None if too little of the fragment could be read."""
    if len(fragment.text) > limits.CODE_LENGTH:
        message = f"one piece of code can be at most {limits.CODE_LENGTH:,} characters"
        problems.error(Code.LIMIT, message, fragment.span(0, 1), "split it into smaller parts")
        return None
    read = engine.parse_remembering if fragment.source.is_being_edited else engine.parse
    text: str | None = fragment.text + "\n"
    builder = Builder(fragment, problems, interpolate, depth)
    # Each repair means parsing it all again, so a long piece gets fewer.
    for _ in range(min(_MOST_REPAIRS, limits.CODE_LENGTH // max(1, len(fragment.text)))):
        if text is None or problems.is_full:
            break
        try:
            return builder.build(read(text, start))
        except TooDeep as error:
            span = fragment.span(*error.args)
            problems.error(Code.LIMIT, TOO_DEEP, span, "split it into smaller parts")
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
    following = CODE_LINE.search(text, end)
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
