"""How long Hero's Gambit's effort menu takes to appear, against 500 hand-written skirmishes.

The time runs from the answer before the menu until it is drawn, autosave included.
"""

import io
import tempfile
import time
from pathlib import Path

from harness import python, report, side_by_side, skirmishes
from rich.console import Console

from rulekeep import files
from rulekeep.hosts.terminal.menus import menu_lines
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.previews import forecasts
from rulekeep.play.questions import question_at
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import save_text
from rulekeep.play.session import Session
from rulekeep.play.setup import Setup

SETUP = Setup(["heros-gambit"], "begin_quest(quests.caves_of_chaos)")


def menu_times(count):
    """The seconds that each of a new game's first effort menus takes."""
    session = Session(Rulebook.load(SETUP).playable(), seed=5)
    session.begin()
    screen = Screen(Console(file=io.StringIO(), force_terminal=True, width=80))
    times = []
    with tempfile.TemporaryDirectory() as folder:
        while len(times) < count:
            answer = session.usual_answer()
            start = time.perf_counter()
            session.answer(answer)
            files.write(Path(folder, "game.json"), save_text(session, Path(folder)), files.SAVE)
            menu = session.pause.menu
            odds = forecasts(session)
            screen.print(menu_lines(screen, question_at(session.pause, session.seats), odds))
            if menu.question.name == "effort":
                times.append(time.perf_counter() - start)
    return times


def first_menu():
    """In a new process, so that nothing is imported or compiled yet."""
    code = "import menu; print(menu.menu_times(1)[0])"
    return float(python("-c", code, cwd=Path(__file__).parent))


if __name__ == "__main__":
    first, later, theirs = side_by_side(first_menu, lambda: max(menu_times(8)[1:]), skirmishes(500))
    report("first effort menu / 500 skirmishes", first, theirs, 1)
    report("slowest of the next seven / 500 skirmishes", later, theirs, 1)
