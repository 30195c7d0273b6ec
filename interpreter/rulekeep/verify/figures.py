"""Judges an `expect chance` or an `expect mean` against the odds that were found."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax.tree import Figure

if TYPE_CHECKING:
    from rulekeep.exact import Distribution

_FURTHEST_TAIL = 100
"""What is unresolved of a mean is taken to lie within so many times the largest value found."""


def judge_odds(measure: str, figure: Figure, odds: Distribution) -> None:
    """Raises `Fault` unless the figure holds, however what is unresolved would come out."""
    low = high = found = sum((value * chance for value, chance in odds.chances.items()), Fraction())
    is_bounded = measure == "chance" or odds.reason in (None, "tolerance")
    if measure == "chance":
        high += odds.unresolved
    else:
        doubt = odds.unresolved * _FURTHEST_TAIL * max([1, *map(abs, odds.chances)])
        low, high = found - doubt, found + doubt
    least = low if figure.least is None else figure.least
    most = high if figure.most is None else figure.most
    if is_bounded and least <= low and high <= most:
        return
    is_exact = figure.least == figure.most
    is_wrong = (figure.least is not None and high < least) or (
        figure.most is not None and most < low
    )
    if is_bounded and is_wrong:
        shown = found if is_exact and not odds.unresolved else _like(figure, found)
        raise Fault(f"the {measure} is {shown}, not {figure.written}", Code.EXPECTATION)
    message = f"the odds cannot be found exactly: {float(odds.unresolved):.3g} is unresolved"
    if odds.crowded:
        message += f"; the states multiply at {odds.crowded}, so ask for less of what that gives"
    elif is_exact and odds.reason == "tolerance":
        message += f"; write a decimal, such as {_like(figure, found)}"
    raise Fault(message, Code.EXPECTATION)


def _like(figure: Figure, found: Fraction) -> str:
    digits = len(figure.written.partition(".")[2].rstrip("% ")) + 2
    return (
        f"{float(found):.{digits}%}"
        if figure.written.endswith("%")
        else f"{float(found):.{max(digits, 4)}f}"
    )
