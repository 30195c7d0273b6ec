"""Mistakes as data: how they are collected, and how they read."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span

Severity = Literal["error", "warning"]

TOO_DEEP = f"this is nested more than {limits.NESTING} deep"
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_WIDTH = 160
_MOST_CANDIDATES = 2_000
_MOST_COMPARED = 200
_LONGEST_WORD = 60
_FEW = 8
_ROWS_SHOWN = 5
_QUOTED = re.compile("`[^`]*`")
_ABOUT_A_ROW = (Code.MISSING_FIELD, Code.PACK_CHECK, Code.SPREADSHEET)
"""These are all reported at a row's id, so only their words tell one cause from another."""
_MOST_LISTED = 40


class Fix(str):
    """A hint that offers code. Any one of `replacements` can stand in place of the marked text."""

    replacements: tuple[str, ...] = ()

    @classmethod
    def of(cls, words: str, *replacements: str) -> Fix:
        fix = cls(words)
        fix.replacements = replacements
        return fix


def write(*replacements: str) -> Fix:
    return Fix.of("write " + either(f"`{code}`" for code in replacements), *replacements)


def did_you_mean(code: str, remark: str = "") -> Fix:
    return Fix.of(f"did you mean `{code}`?{remark}", code)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error or warning, at its place."""

    severity: Severity
    code: Code
    message: str
    span: Span
    hint: str = ""
    related: tuple[tuple[str, Span], ...] = ()

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def replacements(self) -> tuple[str, ...]:
        return self.hint.replacements if isinstance(self.hint, Fix) else ()

    def render(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}", excerpt(self.span, self.hint)]
        lines += [f"  {note} at {span}" for note, span in self.related]
        return printable("\n".join(lines))


class Problems:
    """Collects diagnostics so that checking can go on. The same one twice counts once.

    So do those of one sort in one column of a spreadsheet, which most likely have one cause.
    """

    def __init__(self, so_far: Iterable[Diagnostic] = ()) -> None:
        self._found = dict.fromkeys(so_far)
        self._firsts: dict[Hashable, Diagnostic] = {}
        self._rows: dict[Diagnostic, dict[int, Span]] = {}
        self._errors: int = sum(found.is_error for found in self._found)

    def add(self, diagnostic: Diagnostic) -> None:
        if cell := diagnostic.span.source.cell_at(diagnostic.span.start):
            diagnostic = self._first_in_column(diagnostic, *cell)
        if self.is_full or diagnostic in self._found:
            return
        self._errors += diagnostic.is_error
        if self.is_full:
            message = f"only the first {limits.ERRORS} errors are reported"
            diagnostic = Diagnostic(
                "error", Code.LIMIT, message, diagnostic.span, "mend those first"
            )
        self._found[diagnostic] = None

    def add_all(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Adds the errors of an `InvalidInput` that ends the block."""
        try:
            yield
        except InvalidInput as refusal:
            self.add_all(refusal.diagnostics)

    def _first_in_column(self, found: Diagnostic, row: int, column: str) -> Diagnostic:
        """The first diagnostic that is like this one, with its cell in its message."""
        cell = f" (row {row}, column {column})"
        if cell in found.message:
            return found
        words = _QUOTED.sub("", found.message, count=1) if found.code in _ABOUT_A_ROW else ""
        sort = found.span.source, column, found.severity, found.code, words
        first = self._firsts.setdefault(sort, replace(found, message=found.message + cell))
        self._rows.setdefault(first, {}).setdefault(row, found.span)
        return first

    def _with_other_rows(self, first: Diagnostic) -> Diagnostic:
        if len(rows := self._rows.get(first, {})) < 2:
            return first
        others = islice(rows.items(), 1, 1 + _ROWS_SHOWN)
        places = ((f"row {row} is", span) for row, span in others)
        message = f"{first.message}, and likewise in {plural(len(rows) - 1, 'more row')}"
        return replace(first, message=message, related=(*first.related, *places))

    def error(
        self, code: Code, message: str, span: Span, hint: str = "", *related: tuple[str, Span]
    ) -> None:
        self.add(Diagnostic("error", code, message, span, hint, related))

    def warning(
        self, code: Code, message: str, span: Span, hint: str = "", *related: tuple[str, Span]
    ) -> None:
        self.add(Diagnostic("warning", code, message, span, hint, related))

    @property
    def has_errors(self) -> bool:
        return self._errors > 0

    @property
    def is_full(self) -> bool:
        """Nothing more will be kept, so work that could only find more mistakes may stop."""
        return self._errors > limits.ERRORS

    def raise_errors(self) -> None:
        if self.has_errors:
            raise InvalidInput([found for found in self if found.is_error])

    def __iter__(self) -> Iterator[Diagnostic]:
        ordered = sorted(self._found, key=lambda found: (found.span.source.path, found.span.start))
        return map(self._with_other_rows, ordered)


class InvalidInput(Exception):
    """A pack, expression, script or save has errors, so nothing can run."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


def mistake(code: Code, message: str, span: Span, hint: str = "") -> InvalidInput:
    """What to raise for one error, after which reading cannot go on."""
    return InvalidInput([Diagnostic("error", code, message, span, hint)])


def excerpt(span: Span, hint: str = "") -> str:
    """The span's first line with carets under it, cut down to the part that matters."""
    text = span.source.line_text(span.line).replace("\t", " ")
    skipped = max(0, span.column - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    text = text[skipped : skipped + _EXCERPT_WIDTH]
    indent = span.column - 1 - skipped
    marked = text[indent : indent + span.end - span.start]
    carets = "^" * max(1, width_of(marked))
    gutter = " " * len(str(span.line))
    return (
        f" {gutter}--> {span}\n"
        f" {gutter} |\n"
        f" {span.line} | {text}\n"
        f" {gutter} | {' ' * width_of(text[:indent])}{carets} {hint}".rstrip()
    )


def width_of(text: str) -> int:
    """How wide a terminal draws it."""
    drawn = (letter for letter in text if unicodedata.category(letter) != "Mn")
    return sum(1 + (unicodedata.east_asian_width(letter) in ("W", "F")) for letter in drawn)


def padded(text: str, width: int, *, on_left: bool = False) -> str:
    spaces = " " * (width - width_of(text))
    return spaces + text if on_left else text + spaces


def aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> Iterator[str]:
    """A line for each row. Columns are set to the right unless they are among `left`."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (padded(cell, widths[at], on_left=at not in left) for at, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def printable(text: str) -> str:
    """The text with anything that could drive a terminal replaced. A clean one is not copied."""
    return CONTROL_CODE.sub("\ufffd", text) if CONTROL_CODE.search(text) else text


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that the word could be a slip for."""
    import difflib  # A run with no mistakes never needs it.

    by_folded = {name.casefold(): name for name in islice(candidates, _MOST_CANDIDATES)}
    folded = word.casefold()[:_LONGEST_WORD]
    if folded in by_folded:
        return by_folded[folded]
    # Comparing is slow, so of very many only the alphabetical neighbours are tried.
    ordered = sorted(by_folded)
    start = min(bisect(ordered, folded) - _MOST_COMPARED // 2, len(ordered) - _MOST_COMPARED)
    neighbours = ordered[max(0, start) :][:_MOST_COMPARED]
    # A slip seldom changes the first letter, so a word that starts otherwise must be closer.
    alike = [name for name in neighbours if name[:1] == folded[:1]]
    near = difflib.get_close_matches(folded, neighbours, n=1, cutoff=0.82)
    near = near or difflib.get_close_matches(folded, alike, n=1, cutoff=0.7)
    return by_folded[near[0]] if near else None


def suggest(word: str, candidates: Iterable[str], *, in_full: bool = False) -> str:
    """A hint that names the nearest candidate, or else all, if they are few or `in_full`."""
    names = list(dict.fromkeys(islice(candidates, _MOST_CANDIDATES)))
    if near := nearest(word, names):
        differs_by_case = near != word and near.casefold() == word.casefold()
        return did_you_mean(near, " Capital letters matter" if differs_by_case else "")
    if not names or (len(names) > _FEW and not in_full):
        return ""
    listed = [f"`{name}`" for name in names[:_MOST_LISTED]]
    if others := len(names) - len(listed):
        listed.append(plural(others, "other"))
    return f"it can be {either(listed)}"


def plural(count: int, noun: str) -> str:
    """The count with its noun: "1 run", "2,000 runs"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def either(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last
