"""Sends bots through a game, to find what breaks and what they never reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rulekeep.backends.python.module import compile_module
from rulekeep.play.setup import Playable
from rulekeep.verify.coverage import FileCoverage, Probes
from rulekeep.verify.playtest import content
from rulekeep.verify.playtest.explorer import Explorer, Failure
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed.symbols import Entry

__all__ = ["Failure", "Report", "playtest"]


@dataclass(frozen=True)
class Report:
    """`endings` counts the runs by their result's id. The rest failed, or were called off."""

    runs: int
    questions: int
    endings: Counter[str]
    called_off: int
    failures: Sequence[Failure]
    unreached: Sequence[Entry]
    files: Sequence[FileCoverage]


def playtest(game: Playable, packs: Collection[str], runs: int, seed: int) -> Report:
    """What is never reached is reported only for `packs`."""
    probes = Probes(game.program, packs, left_out=Role.ANSWER)
    program = content.with_read_probes(probes.program)
    roots = [game.main, *program.commands, *program.invariants]
    explorer = Explorer(compile_module(program, roots), game, seed)
    made = 0
    while made < runs and explorer.is_worth_going_on:
        explorer.run(made)
        made += 1
    host = explorer.host
    read = {entry for entry, record in host.machine.records.items() if record in host.read}
    return Report(
        made,
        explorer.questions,
        explorer.endings,
        explorer.called_off,
        list(explorer.failures.values()),
        content.unreached(program, packs, read),
        probes.files(host.reached),
    )
