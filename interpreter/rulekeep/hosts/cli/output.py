"""Writes for other programs to read: a shell, or whatever takes a machine's format."""

from __future__ import annotations

import re
import shlex
import sys

import click


def emit(text: str, *, nl: bool = True) -> None:
    """In UTF-8, whatever the terminal's own encoding."""
    click.echo(text.encode(errors="replace"), nl=nl)


def quoted(word: str) -> str:
    """As the user's shell reads one argument. cmd.exe knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./\\:+-]+", word) else f'"{word}"'
