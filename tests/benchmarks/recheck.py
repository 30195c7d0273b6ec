"""How long the language server takes to recheck Hero's Gambit after one edit, against a cold check.

A recheck runs from the editor's new text to all diagnostics, the pack's own checks among them.
The edit is a new first line, which moves everything in the file, and a change to one line of code.

There are two kinds of cold. The command is `rulekeep check` in a new process, with no checked
program in the cache, though the grammar's tables are there. The other is the same work inside this
process, which spares it starting Python and importing anything.
"""

import gc
import itertools
import os
import re
import tempfile
from pathlib import Path

from harness import python, report, side_by_side, timed

from rulekeep import loading
from rulekeep.hosts.lsp.workspace import Workspace
from rulekeep.verify.checking import diagnose

GAME = "heros-gambit"
FOLDER = loading.folder_of(GAME).resolve()
TARGET = 0.2


def cold(cache, work):
    def measure():
        for program in cache.glob("*.program"):
            program.unlink()
        seconds = timed(work)()
        gc.collect()  # Or the next recheck would pay for clearing away this check's program.
        return seconds

    return measure


def is_sound(workspace):
    return all(one.severity != "error" for one in workspace.analysis(FOLDER).findings)


def editing(workspace, pattern, line, edited):
    """A measure: one edit, never the same twice, to the longest file of a sort."""
    path = max(FOLDER.rglob(pattern), key=lambda one: one.stat().st_size)
    text, edits = path.read_text(encoding="utf-8"), itertools.count()

    def recheck():
        number = next(edits)
        changed, made = re.subn(line, edited.format(number), text, count=1, flags=re.MULTILINE)
        workspace.edit(path, f"# Edit {number}\n{changed}")
        assert made and is_sound(workspace)

    return timed(recheck)


def main(cache):
    os.environ["RULEKEEP_CACHE"] = str(cache)
    workspace = Workspace()
    assert is_sound(workspace)
    rules, yaml, command, in_process = side_by_side(
        editing(workspace, "*.rules", r"^(\w.*:)$", r"\1  # {}"),
        editing(workspace, "*.yaml", r"^( +name: \w.*)$", r"\1 {}"),
        cold(cache, lambda: python("-m", "rulekeep", "check", GAME)),
        cold(cache, lambda: diagnose(loading.load([GAME]))),
    )
    for name, seconds in ("rules", rules), ("YAML", yaml):
        report(f"recheck of {name} / cold command", seconds, command, TARGET)
        report(f"recheck of {name} / cold, in this process", seconds, in_process, TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
