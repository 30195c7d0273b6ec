"""Dice in a save: as their notation, or by their parts if they are mixed or have odd faces."""

from __future__ import annotations

import re
from functools import reduce
from typing import Any

from rulekeep_dsl.typed.dice import Dice, Pool, Symbols, make_dice, mix_dice, symbol_die
from rulekeep_dsl.typed.types import Enumeration

_STEP = re.compile(r"(kh|kl|dh|dl|min|max|(?:ro|cs)(?:[<>]?=)?|[ex]o?[<>]?=)(-?\d+)|(!|[ex]o?)")
_POOL = re.compile(rf"([-+]?)(?:(\d+)\*)?(\d*)d(\d+|F)((?:{_STEP.pattern})*)")


def dice_as_json(dice: Dice) -> Any:
    if not any(pool.numbers or pool.symbols or pool.mixed for _, pool in dice.terms):
        return str(dice)
    return {
        "pools": [[weight, _pool_as_json(pool)] for weight, pool in dice.terms],
        "plus": dice.constant,
    }


def _pool_as_json(pool: Pool) -> Any:
    steps = "".join(map(str, pool.steps))
    if pool.mixed:
        return {"mixed": list(map(_pool_as_json, pool.mixed)), "steps": steps}
    faces = [*pool.numbers, *(list(face.names) for face in pool.symbols)]
    return {"number": pool.number, "faces": faces, "steps": steps} if faces else str(pool)


def dice_from_json(written: Any, symbol: Enumeration | None = None) -> Dice:
    """Raises ValueError, TypeError or KeyError if it is not what `dice_as_json` writes."""
    if isinstance(written, str):
        return _from_notation(written)
    dice = Dice((), int(written["plus"]))
    for weight, pool in written["pools"]:
        dice = dice.plus(_pool_from_json(pool, symbol).times(int(weight)))
    return dice


def _pool_from_json(written: Any, symbol: Enumeration | None) -> Dice:
    if isinstance(written, str) and not symbol:
        return _from_notation(written)
    words, *amounts = _steps(written["steps"])
    if "mixed" in written:
        inner = (_pool_from_json(pool, symbol) for pool in written["mixed"])
        return mix_dice(reduce(Dice.plus, inner, Dice()), words, *amounts)
    if not symbol:
        return make_dice(int(written["number"]), tuple(map(int, written["faces"])), words, *amounts)
    names = [member.name for member in symbol.members]
    faces = [Symbols(tuple(map(names.index, face)), tuple(face)) for face in written["faces"]]
    return make_dice(int(written["number"]), symbol_die(faces), ())


def _steps(text: str) -> tuple[Any, ...]:
    """Their words, and then their amounts."""
    found = _STEP.findall(text)
    return tuple(word or bare for word, _, bare in found), *(
        int(amount or 1) for _, amount, _ in found
    )


def _from_notation(text: str) -> Dice:
    dice, at = Dice(), 0
    while term := _POOL.match(text, at):
        sign, weight, number, sides, steps = term.groups()[:5]
        pool = make_dice(int(number or 1), None if sides == "F" else int(sides), *_steps(steps))
        dice, at = dice.plus(pool.times(int(sign + (weight or "1")))), term.end()
    return dice.plus(Dice((), int(text[at:] or 0)))
