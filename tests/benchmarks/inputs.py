"""Plays Hero's Gambit in an 80x24 terminal by pressing Enter alone, and counts the presses.

Give a number of games, or it plays 21. Their seeds count from 1.
"""

import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pexpect
import yaml

MOST_INPUTS = 450
DARK_MOON = 30
# The line editor turns bracketed paste on as each prompt opens, and off as it closes.
PROMPT_OPENS = "\x1b[?2004h"
PAGE_TURN = "Enter for more"


class Game(NamedTuple):
    inputs: int
    page_turns: int
    days: int
    most_plays: int


def play(seed, folder):
    record = folder / f"{seed}.yaml"
    options = ["--seed", seed, "--record", record, "--save", folder / f"{seed}.save"]
    terminal = pexpect.spawn(
        sys.executable,
        ["-m", "rulekeep", "play", *map(str, options)],
        env={**os.environ, "TERM": "xterm"},
        encoding="utf-8",
        dimensions=(24, 80),
        timeout=120,
    )
    terminal.delaybeforesend = None
    screens = []
    while terminal.expect_exact([PROMPT_OPENS, pexpect.EOF]) == 0:
        screens.append(terminal.before)
        terminal.send("\r")
    inputs = len(screens)
    screens.append(terminal.before)
    steps = yaml.safe_load(record.read_text("utf-8"))["steps"]
    assert {"result": "victory"} in steps
    plays = Counter(step["answer"] for step in steps if step.get("ask") == "next_quest")
    days = int(re.search(r"It took (\d+) days", "".join(screens))[1])
    return Game(inputs, sum(PAGE_TURN in screen for screen in screens), days, max(plays.values()))


def main(count=21):
    games = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, count + 1):
            games.append(play(seed, Path(folder)))
            print(f"seed {seed}: {games[-1]}", flush=True)
    print(f"median inputs: {median(game.inputs for game in games)} (at most {MOST_INPUTS})")
    print(f"median page turns among them: {median(game.page_turns for game in games)}")
    print(f"won before the dark moon: {sum(game.days <= DARK_MOON for game in games)} of {count}")
    print(f"no quest more than twice: {sum(game.most_plays <= 2 for game in games)} of {count}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
