"""`# allow: code` comments, with which an author silences a warning where it stands."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulekeep_dsl.codes import WARNINGS, Code
from rulekeep_dsl.diagnostics import Diagnostic, Problems, suggest
from rulekeep_dsl.source import Source, Span

_COMMENT = re.compile(r"(?<!\S)# *allow: *([\w-]+(?: *, *[\w-]+)*)")
_WARNINGS = {code.value: code for code in WARNINGS}
_CODE = re.compile(r"[\w-]+")


class Suppressions:
    """A comment covers its line, or the next if it stands alone, and all indented under that."""

    def __init__(self, sources: Iterable[Source], problems: Problems) -> None:
        self._lines: dict[tuple[str, Code], set[int]] = defaultdict(set)
        for source in sources:
            for code in _codes(source):
                if warning := _WARNINGS.get(code.text):
                    self._lines[source.path, warning].update(_covered(source, code.line))
                else:
                    message = f"there is no warning called `{code.text}`"
                    problems.warning(
                        Code.UNKNOWN_WARNING, message, code, suggest(code.text, _WARNINGS)
                    )

    def silence(self, found: Diagnostic) -> bool:
        lines = self._lines.get((found.span.source.path, found.code), ())
        return found.severity == "warning" and found.span.line in lines


def _codes(source: Source) -> Iterator[Span]:
    if "allow:" not in source.text:
        return
    for comment in _COMMENT.finditer(source.text):
        line_start = source.text.rfind("\n", 0, comment.start()) + 1
        is_quoted = source.text.count('"', line_start, comment.start()) % 2
        if not is_quoted:
            for code in _CODE.finditer(source.text, *comment.span(1)):
                yield Span(source, *code.span())


def _covered(source: Source, first: int) -> Iterator[int]:
    margin = None
    for number in range(first, len(source.line_starts) + 1):
        line = source.line_text(number)
        if (code := line.lstrip()) and not code.startswith("#"):
            indent = len(line) - len(code)
            if margin is None:
                margin = indent
            elif indent <= margin:
                return
        yield number
