"""What arithmetic can give, as far as to tell 0, and numbers that are not negative, from others."""

from __future__ import annotations

from rulekeep.ir.optimise.holdings import FALSE, NATURAL, OTHER, TRUE, Holding, Holdings
from rulekeep_dsl.typed.tree import Primitive as P

ARITHMETIC = {P.ADD, P.SUBTRACT, P.ABS, P.MIN, P.MAX, P.LESS, P.AT_MOST}


def result_of(holdings: Holdings, primitive: P, operands: list[Holding]) -> Holding:
    """No other number is given exactly, or a counter would be followed through each in turn."""
    if not all(operands):
        return 0
    lows, highs = zip(*map(holdings.bounds, operands), strict=True)
    match primitive:
        case P.LESS:
            return (TRUE if lows[0] < highs[1] else 0) | (FALSE if highs[0] >= lows[1] else 0)
        case P.AT_MOST:
            return (TRUE if lows[0] <= highs[1] else 0) | (FALSE if highs[0] > lows[1] else 0)
        case P.ADD:
            low, high = sum(lows), sum(highs)
        case P.SUBTRACT:
            low, high = lows[0] - highs[1], highs[0] - lows[1]
        case P.ABS:
            low, high = 0, max(-lows[0], highs[0])
        case P.MIN:
            low, high = min(lows), min(highs)
        case _:
            low, high = max(lows), max(highs)
    if low < 0:
        return OTHER
    return NATURAL if high else holdings.of(0)
