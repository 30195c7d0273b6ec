"""Prints lines that fit the terminal, with or without colour and beyond ASCII or not."""

from __future__ import annotations

import locale
import os
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rulekeep.languages import ORIGINAL, Language
from rulekeep_dsl.diagnostics import printable

_NARROWEST, _WIDEST = 30, 100
_FEWEST_ROWS = 5
_GAP = "  "
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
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
        self.language: Language = ORIGINAL
        self._after_gap = True
        self.pause: Callable[[], bool] | None = None
        """Waits for the player to read a full screen, and says whether to wait for the next too."""
        self.reserved = 1
        """The rows that the prompt takes."""
        self._unread: float = 0

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self.console.width, _WIDEST))

    def text(self, words: str, style: str = "") -> Text:
        """Words from a pack or a player, told in the language and made safe to print."""
        words = printable(self.language(words)).expandtabs(4)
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
        lines = [body] if fits else list(body.wrap(self.console, room))
        rest = " " * lead.cell_len if rest is None else rest
        return [Text.assemble(rest if at else lead, line) for at, line in enumerate(lines)]

    def margin_for(self, labels: Iterable[str]) -> int:
        """The width of a column of labels. It leaves room for what goes beside them."""
        widest = max((self.text(label).cell_len for label in labels), default=0)
        return min(widest, self.width // 2 - 2 * len(_GAP))

    def labelled(self, label: str, body: Text, margin: int) -> list[Text]:
        """A label that is wider than its column has a line of its own."""
        text = self.text(label, "bold")
        if text.cell_len > margin:
            return [*self.wrapped(text, _GAP), *self.wrapped(body, _GAP + " " * margin + _GAP)]
        return self.wrapped(body, Text.assemble(_GAP, text, " " * (margin - text.cell_len), _GAP))

    def print(self, lines: Iterable[Text], *, together: bool = False) -> None:
        """A blank line after a blank line is left out. Lines that are to be seen `together` have a
        screen of their own if they do not fit on this one.
        """
        kept = []
        for line in lines:
            line.rstrip()
            if line or not self._after_gap:
                kept.append(line)
            self._after_gap = not line
        rows = [max(1, -(-line.cell_len // self.console.width)) for line in kept]
        room, start = max(self.console.height - self.reserved, _FEWEST_ROWS), 0
        for at, line in enumerate(kept if self.pause else ()):
            needed = sum(rows) if together and not at and sum(rows) <= room else rows[at]
            if self._unread + needed > room and self.pause:
                self._write(kept[start:at])
                start, self._unread = at, 0 if self.pause() else -inf
            self._unread += rows[at] if line or self._unread else 0
        self._write(kept[start:])

    def _write(self, lines: Sequence[Text]) -> None:
        if lines and self._is_styled:
            self.console.print(Text("\n").join(lines), soft_wrap=True)
        elif lines:
            print(*(line.plain for line in lines), sep="\n", file=self.console.file, flush=True)

    def say(self, words: str, style: str = "", indent: int = 0) -> None:
        """A path that is longer than a line is left whole, so that it can be copied."""
        text, lead = self.text(words, style), " " * indent
        long_words = (word for word in text.plain.split() if len(word) > self.width - indent)
        is_whole = any(map(_is_path, long_words))
        self.print([Text.assemble(lead, text)] if is_whole else self.wrapped(text, lead))

    def gap(self) -> None:
        self.print([Text()])

    def clear(self) -> None:
        """Wipes the screen and its scrollback. One that cannot be wiped is scrolled out of view."""
        wipe = "\n" * self.console.height if self.console.is_dumb_terminal else _WIPE
        print(wipe, end="", file=self.console.file, flush=True)
        self._after_gap, self._unread = True, 0

    def was_written_to(self) -> None:
        """By a prompt, so all above it has been read."""
        self._after_gap, self._unread = False, 0


def _is_path(word: str) -> bool:
    """A run of wide letters is a sentence, which has no spaces to be wrapped at."""
    return os.sep in word and cell_len(word) == len(word)
