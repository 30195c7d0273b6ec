"""What commands print stays text, lines up, and fails with a message."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from rulekeep_dsl.diagnostics import width_of


@pytest.mark.parametrize("command", [["play"], ["run", "campaign()"]], ids=" ".join)
def test_an_authors_square_brackets_are_not_markup(make_pack, rulekeep, command):
    rules = """
        rule campaign():
            say "[bold]said[/oops]"
            show heading("[red]heading")
            show table(["[b]column"], [["[i]cell"]])
        """
    shown = rulekeep(*command, "-p", make_pack({"a.rules": rules})).output
    for text in ("[bold]said[/oops]", "[red]heading", "[b]column", "[i]cell"):
        assert text in shown


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], **{"capture_output": True} | options
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a full device")
@pytest.mark.parametrize("arguments", [["odds", "d6"], ["odds", "d6", "--csv"], ["--help"]])
def test_output_that_cannot_be_written(arguments):
    with Path("/dev/full").open("wb") as full:
        done = python("-m", "rulekeep", *arguments, capture_output=False, stdout=full, stderr=-1)
    assert done.returncode == 1
    assert done.stderr == b"Error: cannot write the output: No space left on device\n"


def test_wide_letters_line_up(rulekeep):
    rows = rulekeep("odds", 'pick(["\u9f8d\u738b", "wolf"])').output.splitlines()[2:]
    assert len({width_of(row[: row.index("%")]) for row in rows}) == 1


def test_machine_formats_are_utf_8_whatever_the_terminal():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = python("-m", "rulekeep", "odds", '"\u0432\u043e\u043b\u043a"', "--csv", env=environment)
    assert "\u0432\u043e\u043b\u043a" in done.stdout.decode()
