"""`rulekeep play`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import click

from rulekeep.hosts.cli import options
from rulekeep_dsl.packs.assignments import Assignment

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("play")
@options.packs
@click.option("--seed", type=int, metavar="N", help="Fix the dice. Random if left out.")
@click.option("--save", type=_FILE, metavar="FILE", help="Save here, resuming it if it exists.")
@click.option(
    "--script",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Play this script, and fail where the game differs.",
)
@click.option("--record", type=_FILE, metavar="FILE", help="Write a script of the game here.")
@options.policy
@click.option("--start", metavar="EXPR", help="Play this in place of campaign().")
@options.assignments
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type their faces.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII alone.")
def command(
    packs: Sequence[str],
    seed: int | None,
    save: Path | None,
    script: Path | None,
    record: Path | None,
    policy: str | None,
    start: str | None,
    assignments: Sequence[Assignment],
    own_dice: bool,
    ascii_only: bool,
) -> None:
    """Play a game: the Hero's Gambit tutorial, unless -p names another."""
    from rulekeep.hosts.terminal.game import TerminalGame

    files = [os.path.realpath(path) for path in (save, script, record) if path]
    if len(set(files)) < len(files):
        raise click.UsageError("--save, --script and --record each need a file of their own")
    if own_dice and (script or policy):
        raise click.UsageError(
            "--own-dice needs a player, so it cannot go with --script or --policy"
        )
    game = TerminalGame(packs, start, assignments, seed, ascii_only=ascii_only)
    if not game.play(save, script, record, policy, own_dice=own_dice):
        raise SystemExit(1)
