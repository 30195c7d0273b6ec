"""`rulekeep play`."""

from __future__ import annotations

import os
from typing import Any

import click

from rulekeep import files
from rulekeep.hosts.cli import options


@click.command("play")
@options.packs
@click.option("--without", metavar="NAME", multiple=True, help="Drop this mod from the saved game.")
@click.option("--seed", type=int, metavar="N", help="Fix the dice. Random if left out.")
@options.file("--save", help="Save here, resuming it if it exists.")
@click.option(
    "--script",
    type=options.OLD_FILE,
    metavar="FILE",
    help="Play this script, and fail where the game differs.",
)
@options.file("--record", help="Write a script of the game here.")
@options.policy
@options.seats
@click.option("--start", metavar="EXPR", help="Play this in place of campaign().")
@options.assignments
@options.locale
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type their faces.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII alone.")
def command(ascii_only: bool, **given: Any) -> None:
    """Play a game: the Hero's Gambit tutorial, unless -p names another."""
    from rulekeep.hosts.cli import playing
    from rulekeep.hosts.terminal.opening import Request
    from rulekeep.hosts.terminal.screen import Screen
    from rulekeep.play.scripts.recording import refuse_place_in_pack

    asked = Request(**given, default_pack=options.DEFAULT_PACK)
    paths = [os.path.realpath(path) for path in (asked.save, asked.script, asked.record) if path]
    if len(set(paths)) < len(paths):
        raise click.UsageError("--save, --script and --record each need a file of their own")
    if asked.own_dice and not asked.is_by_hand:
        raise click.UsageError(
            "--own-dice needs a player, so it cannot go with --script or --policy"
        )
    if asked.record:
        refuse_place_in_pack(asked.record, "--record")
        files.check_writable(asked.record, over=files.RECORDING)
    if not playing.play(asked, Screen(ascii_only=ascii_only)):
        raise SystemExit(1)
