"""Rolls dice, taking each face from a source."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from rulekeep.runtime.errors import Fault
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.dice import EXPLODE, KEEPS, Dice, Pool, Step

Die = Callable[[int], int]
"""Given a number of sides, a face from 1 to that number. A Fate die is a d3, less 2."""


class Thrown(NamedTuple):
    natural: int
    faces: tuple[int, ...]
    """Those that count, in the order rolled."""
    dropped: tuple[int, ...]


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
    for weight, pool in dice.terms:
        faces = [_face(pool, die) for _ in range(pool.number)]
        for step in pool.steps:
            faces = _after(step, faces, pool, die, dropped)
        counts = pool.steps and pool.steps[-1].word.startswith("cs")
        natural += weight * sum(map(pool.steps[-1].matches, faces) if counts else faces)
        kept += faces
    return Thrown(natural, tuple(kept), tuple(dropped))


def _face(pool: Pool, die: Die) -> int:
    return pool.low if pool.low == pool.high else die(pool.high - pool.low + 1) + pool.low - 1


def _after(step: Step, faces: list[int], pool: Pool, die: Die, dropped: list[int]) -> list[int]:
    if step.word in KEEPS:
        keep = step.amount if step.word[0] == "k" else max(0, len(faces) - step.amount)
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=step.word in ("kh", "dl"))
        dropped += (faces[at] for at in sorted(ranked[keep:]))
        return [faces[at] for at in sorted(ranked[:keep])]
    if step.word.startswith("ro"):
        dropped += filter(step.matches, faces)
        return [_face(pool, die) if step.matches(face) else face for face in faces]
    if step.word == EXPLODE:
        return [_exploded(face, pool, die) for face in faces]
    if step.word in ("min", "max"):
        return [(max if step.word == "min" else min)(face, step.amount) for face in faces]
    return faces


def _exploded(face: int, pool: Pool, die: Die) -> int:
    total = face
    for _ in range(limits.DICE):
        if face != pool.high:
            return total
        total += (face := _face(pool, die))
    raise Fault(f"a die exploded {limits.DICE:,} times", Code.LIMIT)
