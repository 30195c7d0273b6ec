"""Follows the two tutorials as they are written, in an empty folder.

"Write `path`:" is followed by that file, and "Change `a` to `b` in `path`" is an edit. A `shell`
block has commands, each with lines that it must print in that order; `...` stands for any text.
"""

import os
import re
import shlex
from pathlib import Path

import pytest

from rulekeep import loading

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(
    r"Write `(?P<file>\S+)`:\n\n```\w+\n(?P<content>.*?)^```"
    r"|Change `(?P<old>\S+)` to `(?P<new>\S+)` in `(?P<edited>\S+)`"
    r"|^```shell\n(?P<transcript>.*?)^```"
    r"|^```",
    re.MULTILINE | re.DOTALL,
)
IN_THE_MANIFEST = ("renamed:", "carried:", "spreadsheets:")


def squeezed(text):
    return " ".join(text.replace(os.sep, "/").split())


def follow(transcript, rulekeep):
    for exchange in transcript.split("$ rulekeep ")[1:]:
        command, *shown = exchange.splitlines()
        result = rulekeep(*shlex.split(command), input="quit\n")
        assert result.exit_code == ("error[" in exchange), f"{command}\n{result.output}"
        pieces = (squeezed(piece) for line in shown for piece in line.split("..."))
        pattern = ".*".join(map(re.escape, pieces))
        assert re.search(pattern, squeezed(result.output)), f"{command}\n{result.output}"


@pytest.mark.parametrize("page", ["first-mod.md", "new-game.md"])
def test_a_tutorial_works_as_written(page, rulekeep, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step in STEP.finditer((DOCS / page).read_text(encoding="utf-8")):
        if step["file"]:
            Path(step["file"]).parent.mkdir(exist_ok=True)
            Path(step["file"]).write_text(step["content"], encoding="utf-8")
        elif step["edited"]:
            path = Path(step["edited"])
            path.write_text(path.read_text("utf-8").replace(step["old"], step["new"]), "utf-8")
        else:
            assert step["transcript"], f"{page} has a block that is neither a file nor commands"
            follow(step["transcript"], rulekeep)


def test_the_yaml_in_the_page_on_packs_is_sound(make_pack):
    page = (DOCS / "packs.md").read_text(encoding="utf-8")
    _manifest, *examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    content = (text for text in examples if not text.startswith(IN_THE_MANIFEST))
    files = {f"{place}.yaml": text for place, text in enumerate(content)}
    files["moves.rules"] = "kind Move in moves:\n    outcomes: map of range to text"
    assert loading.load([make_pack(files, requires=["heros-gambit"])]).errors == []
