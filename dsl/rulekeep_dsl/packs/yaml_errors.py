"""Says what a YAML parser's complaint most likely means, in the author's terms."""

from __future__ import annotations

import re
from itertools import product

import yaml

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import TOO_DEEP, Diagnostic
from rulekeep_dsl.source import Source, Span

_LONGEST_LINE = 500
_CAUSES_AT_THE_PLACE = [
    (r":[,}\]]", "inside brackets, a space must follow the `:`", "add one, or give a value"),
    (r"\{\w+\}", "inside brackets, text cannot hold `{` or `,`", "put the whole text in quotes"),
    (r"\?", "inside brackets, text cannot start with `?`", "put it in quotes"),
    (
        r"[&*][\w-]*[^\w\s-]",
        "an anchor's name has only letters, digits, `-` and `_`",
        "rename it; or if this is text, put it in quotes",
    ),
]
_LINE_CAUSES = [
    (r" *\t\s*(#|$)", "a tab is on a line that is otherwise blank", "delete the tab"),
    (r" *\t", "a tab is used for indentation", "use spaces"),
    (r" *\u00a0", "a no-break space is used for indentation", "type ordinary spaces"),
    (r"<{7} |={7}$|>{7} ", "a merge conflict is left in it", "keep one side, without the marks"),
    (r"```", "a Markdown fence was pasted with it", "delete this line, and the one at the end"),
    (r" *(- +)?\w+:\u00a0", "a no-break space follows the `:`", "type an ordinary space"),
    (r" *(- +)?\w+:[^\s:]", "a space must follow the `:`", ""),
    (r" *\w+ *= ", "a field is written with `:`, not `=`", ""),
]
_PROBLEM_HINTS = {
    "mapping values are not allowed": (
        "put text that holds `: ` in quotes or a `|` block, or check the indentation"
    ),
    "cannot start any token": "put text that starts with this character in quotes",
    "unknown escape": r"inside double quotes, write `\\` for a backslash; or use single quotes",
    "could not find expected ':'": "add the `:`, or indent this if it goes on from the line above",
    "end of stream": "close the quotes",
}


def explain(error: yaml.YAMLError, source: Source) -> Diagnostic:
    problem: str = getattr(error, "problem", None) or getattr(error, "reason", "it is not YAML")
    noticed = _place(getattr(error, "problem_mark", None), source)
    opened = _place(getattr(error, "context_mark", None), source)
    # The parser finds these two out only after the place that is at fault.
    is_late = "could not find expected ':'" in problem or "end of stream" in problem
    span = (opened if is_late else noticed) or Span(source, 0, 0)
    if "nesting depth" in problem:
        return Diagnostic("error", Code.LIMIT, TOO_DEEP, span)
    hint = _hint(problem, source.line_text(span.line)[:_LONGEST_LINE])
    # A first field that YAML takes for plain text runs on, and fails at the next line's `:`.
    runs_on = "mapping values are not allowed" in problem and span.line > 1
    for number in (span.line, span.line - 1) if runs_on else (span.line,):
        line = source.line_text(number)[:_LONGEST_LINE]
        if cause := next((known for known in _LINE_CAUSES if re.match(known[0], line)), None):
            _, problem, hint = cause
            if number != span.line:
                start = source.line_starts[number - 1]
                span = Span(source, start + len(line) - len(line.lstrip()), start + len(line))
            break
    else:
        places = (place.start for place in (noticed, opened) if place)
        for at, (pattern, *words) in product(places, _CAUSES_AT_THE_PLACE):
            if re.compile(pattern).match(source.text, at):
                problem, hint = words
                break
    related = (("it belongs to what starts", opened),) if opened and opened.line < span.line else ()
    return Diagnostic("error", Code.YAML, f"this is not valid YAML: {problem}", span, hint, related)


def _place(mark: yaml.Mark | None, source: Source) -> Span | None:
    if mark is None:
        return None
    at = min(mark.index, len(source.text.rstrip()))
    return Span(source, at, at + 1)


def _hint(problem: str, line: str) -> str:
    if hint := next((hint for words, hint in _PROBLEM_HINTS.items() if words in problem), ""):
        return hint
    if re.search(r": +[{\[\"'*&>|].*[^}\]\"']$", line):
        return "put the whole text in quotes or a `|` block, as it starts with a mark of YAML's"
    return "check the indentation, quotes and brackets here and just above"
