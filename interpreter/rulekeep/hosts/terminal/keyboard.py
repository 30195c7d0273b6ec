"""Reads the player's lines: with completion and history at a terminal, and plainly from a pipe."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.words import NO, QUIT, SKIP, YES, begun
from rulekeep.runtime.phrases import Capitalised, phrase
from rulekeep_dsl.diagnostics import printable

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.formatted_text import StyleAndTextTuples

_TYPING_ROOM = 12


def is_attended() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.is_interactive = is_attended() and sys.stdout.isatty()
        self._can_edit = self.is_interactive and os.environ.get("TERM") != "dumb"
        self.status: Sequence[Text] = ()
        """Shown above each prompt, and taken away again."""
        self.ahead = ""
        """What was typed at a full screen, and is kept for the next prompt."""

    def read(self, default: str = "", completions: Sequence[str] = ()) -> str:
        """`default` names what Enter does. Raises EOFError when the input ends.

        A line that was typed ahead takes its place, or is given at once if it starts with `/`.
        """
        ahead, self.ahead = self.ahead, ""
        is_given = ahead.startswith("/")
        prompt = self._prompt("" if is_given else ahead or default)
        room = self._screen.width - _TYPING_ROOM if self.is_interactive else self._screen.width // 2
        if cell_len(prompt) > room:
            prompt = f"{set_cell_size(prompt, room - 8).rstrip()}...] > "
        try:
            if not (is_given or self._can_edit):
                return _line(prompt) or ahead
            typed = ahead if is_given else self._edited(prompt, completions)
            print(f"{prompt}{printable(typed)}", flush=True)
            return typed.strip() or ahead
        finally:
            self._screen.was_written_to()

    def has_room_for(self, default: str) -> bool:
        return cell_len(self._prompt(default)) <= self._screen.width - _TYPING_ROOM

    def _prompt(self, default: str) -> str:
        return f"[{self._screen.text(default).plain}] > " if default else "> "

    def turn_page(self) -> bool:
        """Says whether to go on pausing before the next question. `quit` raises EOFError."""
        advice = phrase("Enter for more, or `{skip}`", skip=SKIP)
        prompt = f"-- {self._screen.text(advice).plain} -- "
        typed = self._edited(prompt, [SKIP]).strip() if self._can_edit else _line(prompt)
        meant = begun(typed, [SKIP, QUIT], self._screen.language)
        if meant == [QUIT]:
            raise EOFError
        self.ahead = "" if meant else typed
        return not typed

    def confirm(self, question: str, *, default: bool) -> bool:
        self._screen.say(question, "bold")
        while typed := self.read(Capitalised(YES if default else NO), [YES, NO]):
            meant = begun(typed, [YES, NO, QUIT], self._screen.language)
            if meant == [QUIT]:
                raise EOFError
            if (YES in meant) != (NO in meant):
                return YES in meant
            self._screen.say(phrase("Type {yes} or {no}.", yes=YES, no=NO), "yellow")
        return default

    def forget(self) -> None:
        """Drops the lines that the arrow keys would bring back."""
        vars(self).pop("_editor", None)

    @cached_property
    def _editor(self) -> PromptSession[str]:
        return line_editor(erase_when_done=True)

    def _edited(self, prompt: str, completions: Sequence[str]) -> str:
        from prompt_toolkit.completion import WordCompleter

        words = [self._screen.text(completion).plain for completion in completions]
        completer = WordCompleter(words, ignore_case=True, sentence=True)
        width, style = (
            self._screen.console.width - 1,
            "" if self._screen.console.no_color else "reverse",
        )
        status: StyleAndTextTuples = [
            (style, f"{set_cell_size(line.plain, width)}\n") for line in self.status
        ]
        return self._editor.prompt([*status, ("", prompt)], completer=completer)


def line_editor(**options: Any) -> PromptSession[str]:
    from prompt_toolkit import PromptSession  # Slow to import, and a pipe never needs it.
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.vt100 import Vt100_Output
    from prompt_toolkit.shortcuts import CompleteStyle

    # Asking where the cursor is serves only pop-up menus, and not every terminal replies.
    if isinstance(output := create_output(), Vt100_Output):
        output.enable_cpr = False
    return PromptSession(complete_style=CompleteStyle.READLINE_LIKE, output=output, **options)


def _line(prompt: str) -> str:
    """A line that no terminal echoes is echoed here, so that a transcript reads in order."""
    print(prompt, end="", flush=True)
    raw = sys.stdin.buffer.readline() if sys.stdin else b""
    line = raw.decode("utf-8-sig", "replace").strip()
    if not (raw and is_attended() and sys.stdout.isatty()):
        print(printable(line))
    if not raw:
        raise EOFError
    return line
