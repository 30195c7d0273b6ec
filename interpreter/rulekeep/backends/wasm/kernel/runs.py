"""Makes a batch of runs, since each call from Python takes longer than a run does."""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.twister import LANES, seed_lanes, take_lane
from rulekeep.backends.wasm.kernel.words import Word, instruction, run, store
from rulekeep_dsl import limits


@instruction("(call $roots {0} {1})")
def run_roots(results: Word, at: Word) -> Word:
    """Puts each root's result in the list from that place on, and gives the place after them."""


def sample() -> None:
    """From `run.number` up to `run.stop`. After a trap, `run.number` is the run that met it."""
    first = run.number
    at = 0
    run.free = run.arena
    while run.number < run.stop and (not run.keeps_until or run.free < run.keeps_until):
        lane = (run.number - first) % LANES
        if not lane:
            seed_lanes(run.number)
        take_lane(lane)
        begin_run()
        at = run_roots(run.results, at)
        run.number += 1


def begin_run() -> None:
    starts = run.starts
    for cell in range(len(starts) // 2):
        store(starts[2 * cell], starts[2 * cell + 1])
    run.steps = limits.STEPS
    run.taken = 0
    run.depth = 0
    run.tape = run.tapes[run.number % len(run.tapes)]
    run.played = 0
    if not run.keeps_until:
        run.free = run.arena
