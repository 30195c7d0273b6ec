"""Prints lines that fit the terminal, with or without colour and beyond ASCII or not."""

from __future__ import annotations

import locale
import os
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from rulekeep_dsl.diagnostics import printable

_NARROWEST, _WIDEST = 30, 100
_PLAIN_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u201c\u201d\u00ab\u00bb\u2010\u2013\u2014\u2212\u00d7\u00b7\u2022\u2192\u2044",
    '\'\'""""----x**>/',
)


class Glyphs(NamedTuple):
    line: str
    bar: str
    full: str
    empty: str
    locked: str
    roll: str
    chosen: str


_UNICODE = Glyphs("\u2500", "\u2502", "\u25a0", "\u25a1", "\u00d7", "\u00bb", "\u203a")
_ASCII = Glyphs("-", "|", "#", ".", "x", "*", ">")


class Screen:
    """Everything is printed as `Text`, so that an author's `[bold]` stays as it was written."""

    def __init__(self, console: Console | None = None, *, ascii_only: bool = False) -> None:
        self.console = console or Console(highlight=False, markup=False, emoji=False)
        is_bare = console is None and locale.getencoding() in ("ANSI_X3.4-1968", "US-ASCII")
        self._ascii_only = ascii_only or is_bare or self.console.options.ascii_only
        self.glyphs = _ASCII if self._ascii_only else _UNICODE
        self._is_styled = self.console.is_terminal or self.console.record
        self._after_gap = True

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self.console.width, _WIDEST))

    def text(self, words: str, style: str = "") -> Text:
        """Words from a pack or a player, made safe to print."""
        words = printable(words).expandtabs(4)
        if self._ascii_only and not words.isascii():
            letters = unicodedata.normalize("NFKD", words).translate(_PLAIN_PUNCTUATION)
            words = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return Text.assemble((words, style))  # A style of the whole would spread to what is added.

    def wrapped(
        self,
        body: Text,
        lead: Text | str = "",
        rest: Text | str | None = None,
        *,
        width: int | None = None,
    ) -> list[Text]:
        """`lead` starts the first line, and `rest`, or as many spaces, starts the others."""
        lead = Text.assemble(lead)
        room = max((width or self.width) - lead.cell_len, _NARROWEST // 2)
        fits = body.cell_len <= room and "\n" not in body.plain
        has_long_path = any(len(word) > room and os.sep in word for word in body.plain.split())
        lines = [body] if fits or has_long_path else list(body.wrap(self.console, room))
        rest = " " * lead.cell_len if rest is None else rest
        return [Text.assemble(rest if at else lead, line) for at, line in enumerate(lines)]

    def print(self, lines: Iterable[Text]) -> None:
        """A blank line after a blank line is left out."""
        kept = []
        for line in lines:
            line.rstrip()
            if line or not self._after_gap:
                kept.append(line)
            self._after_gap = not line
        if kept and self._is_styled:
            self.console.print(Text("\n").join(kept), soft_wrap=True)
        elif kept:
            print(*(line.plain for line in kept), sep="\n", file=self.console.file, flush=True)

    def say(self, words: str, style: str = "", indent: int = 0) -> None:
        self.print(self.wrapped(self.text(words, style), " " * indent))

    def gap(self) -> None:
        self.print([Text()])

    def was_written_to(self) -> None:
        """By something else, such as a prompt."""
        self._after_gap = False
