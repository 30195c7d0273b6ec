"""`rulekeep repl`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from rulekeep import loading
from rulekeep.exact import Limits
from rulekeep.hosts.cli import measuring, options
from rulekeep.hosts.repl.workbench import Workbench
from rulekeep.reports import charts
from rulekeep.runtime.errors import Fault, RuleError
from rulekeep_dsl.diagnostics import InvalidInput, printable, suggest
from rulekeep_dsl.syntax import words

COMMANDS = {
    "odds": "`:odds EXPR` gives its exact odds from here, and changes nothing.",
    "reload": "`:reload` reads the packs again, and keeps the state and your variables.",
    "help": "`:help` shows this.",
    "quit": "`:quit` leaves. So does the end of input.",
}
_INTRODUCTION = "Type an expression or a statement. A block ends at an empty line."
_NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*"|#.*')
_GOES_ON = re.compile(r"\s+\S|(else|elif)\b")
_DECLARATION = re.compile(
    rf"({'|'.join(words.DECLARATIONS)}) +(?!(and|or|in|is|has|if|mod)(\s|$))[\w\"]"
)
"""A keyword and a name. Before an operator, such a word is a variable."""

Read = Callable[[str], str]
"""Given a prompt, the next line. It raises EOFError when there is none."""


@click.command("repl")
@options.packs
@options.saved
@options.policy
@options.seats
@options.assignments
@options.seed
def command(seed: int, **asked: Any) -> None:
    """Run statements and expressions on one live state, a line at a time."""
    bench = Workbench(options.make_query("", **asked), seed)
    read: Read = _piped
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from rulekeep.hosts.repl.prompt import code_prompt

        read = code_prompt(bench, [f":{name}" for name in COMMANDS])
        click.secho(f"{_INTRODUCTION} `:help` says more. Seed {seed}.", dim=True)
    for text in _inputs(read):
        try:
            _act_on(bench, text)
        except EOFError:
            return
        except (InvalidInput, RuleError) as error:
            click.echo(str(error), err=True)
        except (loading.Misuse, Fault) as error:
            click.echo(printable(f"error: {error}"), err=True)
        except KeyboardInterrupt:
            click.echo("Interrupted. Nothing has changed.", err=True)


def _piped(prompt: str) -> str:
    if not (line := sys.stdin.buffer.readline() if sys.stdin else b""):
        raise EOFError
    return line.decode("utf-8-sig", "replace").rstrip()


def _inputs(read: Read) -> Iterator[str]:
    """A block ends at an empty line, or at one that starts again at the margin."""
    lines: list[str] = []
    while True:
        try:
            line = read("... " if lines else ">>> ").rstrip()
        except KeyboardInterrupt:
            lines = []
            continue
        except EOFError:
            yield from ["\n".join(lines)] if lines else []
            return
        if lines and not (_GOES_ON.match(line) or (line and _is_in_brackets(lines))):
            yield "\n".join(lines)
            lines = []
        if code := line and not line.lstrip().startswith("#"):
            lines.append(line if lines else line.lstrip())
        if code and not _is_in_brackets(lines) and not _has_block(lines):
            yield "\n".join(lines)
            lines = []


def _is_in_brackets(lines: Sequence[str]) -> bool:
    code = _NOT_CODE.sub("", "\n".join(lines))
    return sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))


def _has_block(lines: Sequence[str]) -> bool:
    return any(_NOT_CODE.sub("", line).rstrip().endswith(":") for line in lines)


def _act_on(bench: Workbench, text: str) -> None:
    """The colon of a command may be left out, unless the packs have something of that name."""
    word, _, rest = text.removeprefix(":").partition(" ")
    program, name = bench.program, word.casefold()
    is_taken = program.variables.called(word) or any(
        local.name == word for local in bench.variables
    )
    if not text.startswith(":") and (word not in COMMANDS or is_taken):
        if _DECLARATION.match(text):
            raise loading.Misuse(
                f"a `{word}` belongs in a pack; write it there, and type `:reload`"
            )
        for line in bench.run(text, lambda event: click.echo(printable(str(event)))):
            click.echo(printable(line))
    elif name == "odds":
        charts.print_charts(findings := bench.odds(rest))
        measuring.missed({}, findings, Limits().tolerance)
    elif name == "reload":
        lost = ", ".join(bench.reload())
        click.echo(printable(f"Reloaded. These are gone: {lost}." if lost else "Reloaded."))
    elif name == "help":
        click.echo("\n".join([_INTRODUCTION, *COMMANDS.values()]))
    elif name == "quit":
        raise EOFError
    else:
        hint = suggest(word, COMMANDS) or "try `:help`"
        raise loading.Misuse(f"there is no command `:{word}`", hint)
