"""Draws docs/effort-menu.svg from the real game. Run it as a script when the menu changes."""

import io
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI

from rulekeep.hosts.terminal.menus import menu_lines
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.views import lines_of
from rulekeep.play.previews import forecasts
from rulekeep.play.questions import question_at
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.session import Session
from rulekeep.play.setup import Setup

SEED, FEAT, DIE = 2, "firebolt", "d12"

# Rich's own template fetches its font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{
    font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-size: {char_height}px;
}}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def at_the_menu(game, seed):
    session = Session(game, seed)
    session.begin()
    while not ((option := session.pause.menu.option(FEAT)) and option.refusal is None):
        session.answer(session.usual_answer())
    session.answer(FEAT)
    while session.pause.question.name != "effort":
        session.answer(session.usual_answer())
    session.take_traced()
    return session


def draw(session, screen):
    menu = session.pause.menu
    screen.print(lines_of(screen, menu.events))
    screen.print(menu_lines(screen, question_at(session.pause), forecasts(session), folds=True))
    screen.say(f"[{menu.label_of(menu.default)}] > {DIE}")
    screen.gap()
    session.answer(DIE)
    own_turn = [traced.event for traced in session.take_traced()][:4]
    screen.print(lines_of(screen, own_turn))


if __name__ == "__main__":
    game = Rulebook.load(Setup(["heros-gambit"], "begin_quest(quests.caves_of_chaos)")).playable()
    console = Console(file=io.StringIO(), record=True, width=80)
    draw(at_the_menu(game, SEED), Screen(console))
    picture = console.export_svg(title="rulekeep play", theme=MONOKAI, code_format=TEMPLATE)
    (Path(__file__).parents[2] / "docs" / "effort-menu.svg").write_text(picture, "utf-8")
