"""An author's loop: `check` and `sim` after one number has changed in an example mod.

Any other edit has the packs checked again, which is timed too.
"""

import re
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import IMPORTS, python, report, side_by_side, timed

MOD = Path(__file__).parents[2] / "examples" / "mods" / "the-fever-fen"
QUEST = "try_quest(quests.reed_cutters)"
_NUMBERS = count(20)


def after_an_edit(mod, *arguments):
    """A measure. No number comes twice, so the cache never has the text that is checked."""
    command = timed(lambda: python("-m", "rulekeep", *arguments))

    def measure():
        file = mod / "conditions.yaml"
        text, edits = re.subn(r"dc: \d+", f"dc: {next(_NUMBERS)}", file.read_text("utf-8"), count=1)
        assert edits
        file.write_text(text, "utf-8")
        return command()

    return measure


def after_a_new_name(mod):
    """A measure of `check` after an edit that is to more than a number."""
    command = timed(lambda: python("-m", "rulekeep", "check", mod))

    def measure():
        file = mod / "conditions.yaml"
        file.write_text(file.read_text("utf-8").replace("name: ", "name: A", 1), "utf-8")
        return command()

    return measure


def main():
    with TemporaryDirectory() as folder:
        mod = shutil.copytree(MOD, Path(folder) / MOD.name)
        measures = after_an_edit(mod, "check", mod), after_an_edit(mod, "sim", "-p", mod, QUEST)
        check, sim, imports = side_by_side(*measures, IMPORTS, repeats=7)
        in_full, more_imports = side_by_side(after_a_new_name(mod), IMPORTS, repeats=3)
    report("`check` after an edit, against the imports", check, imports, 5)
    report("`sim` after an edit, against the imports", sim, imports, 8)
    print(f"`check` after another sort of edit: {in_full / more_imports:.2f}x the imports")


if __name__ == "__main__":
    main()
