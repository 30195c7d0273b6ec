"""Rolls dice, taking each face from a source."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple

from rulekeep.runtime.errors import Fault
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.dice import CLAMPS, KEEPS, Dice, Pool, Step, Symbols

Die = Callable[[int], int]
"""Given a number of sides, a face from 1 to that number. A Fate die is a d3, less 2."""


class Sides(int):
    """The number of sides of a die that has other things on them than the numbers from 1."""

    pool: Pool


class Thrown(NamedTuple):
    natural: int
    faces: tuple[int, ...]
    """Those that count, in the order rolled."""
    dropped: tuple[int, ...]
    symbols: tuple[Symbols, ...] = ()
    """The faces of symbol dice, whose members are then the `faces`."""


@dataclass
class SeededDice:
    """Each face is a hash of the seed and its position, so a save needs only those two numbers."""

    seed: int
    position: int = 0

    def __call__(self, sides: int) -> int:
        self.position += 1
        digest = blake2b(f"{self.seed}:{self.position}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1


def throw(dice: Dice, die: Die) -> Thrown:
    natural = 0
    kept: list[int] = []
    dropped: list[int] = []
    symbols: list[Symbols] = []
    for weight, pool in dice.terms:
        faces = _faces(pool, die, dropped)
        if pool.symbols:
            symbols += (shown := [pool.symbols[side - 1] for side in faces])
            kept += (member for face in shown for member in face.members)
        else:
            natural += weight * pool.score(faces)
            kept += faces
    return Thrown(natural, tuple(kept), tuple(dropped), tuple(symbols))


def _faces(pool: Pool, die: Die, dropped: list[int]) -> list[int]:
    if pool.mixed:
        faces = [face for inner in pool.mixed for face in _faces(inner, die, dropped)]
    else:
        faces = [_face(pool, die) for _ in range(pool.number)]
    for step in pool.steps:
        faces = _after(step, faces, pool, die, dropped)
    return faces


def _face(pool: Pool, die: Die) -> int:
    if pool.low == 1 and not (pool.numbers or pool.symbols):
        return 1 if pool.high == 1 else die(pool.high)
    sides = Sides(len(pool.faces))
    sides.pool = pool
    return pool.faces[0 if sides == 1 else die(sides) - 1]


def _after(step: Step, faces: list[int], pool: Pool, die: Die, dropped: list[int]) -> list[int]:
    if step.word in KEEPS:
        keep = step.amount if step.word[0] == "k" else max(0, len(faces) - step.amount)
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=step.word in ("kh", "dl"))
        dropped += (faces[at] for at in sorted(ranked[keep:]))
        return [faces[at] for at in sorted(ranked[:keep])]
    if step.word.startswith("ro"):
        dropped += filter(step.matches, faces)
        return [_face(pool, die) if step.matches(face) else face for face in faces]
    if step.word in CLAMPS:
        return [(max if step.word == "min" else min)(face, step.amount) for face in faces]
    if step.explodes:
        chains = (_exploded(face, step, pool, die) for face in faces)
        return _few(chain.from_iterable(chains)) if step.adds_dice else list(map(sum, chains))
    return faces


def _exploded(face: int, step: Step, pool: Pool, die: Die) -> list[int]:
    """The face, and those that it leads to."""
    faces = [face]
    while step.bursts(faces[-1], pool.high) and not (step.is_once and faces[1:]):
        faces.append(_face(pool, die))
        if len(faces) > limits.DICE:
            raise Fault(f"a die exploded {limits.DICE:,} times", Code.LIMIT)
    return faces


def _few(faces: Iterable[int]) -> list[int]:
    if len(found := list(islice(faces, limits.DICE + 1))) > limits.DICE:
        raise Fault(f"a roll can have at most {limits.DICE:,} dice", Code.LIMIT)
    return found
