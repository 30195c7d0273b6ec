"""Judges an `expect chance` or an `expect mean` against the odds that were found."""

from __future__ import annotations

from fractions import Fraction
from math import inf

from rulekeep.chance import writing
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval, Number
from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax.tree import Figure
from rulekeep_dsl.typed.tree import Value

_CLOSE = Fraction(1, 10**5)
"""Bounds that are closer than this are written as one number."""


def settles(figure: Figure, bounds: Interval) -> bool:
    """Whether the bounds show that the figure holds, or that it does not."""
    return bounds.is_within(*_allowed(figure)) or bounds.is_outside(*_allowed(figure))


def judge_odds(measure: str, figure: Figure, odds: Distribution[Value]) -> None:
    """Raises `Fault` unless the figure holds, however what is unresolved would come out."""
    bounds = odds.interval(odds.chance(True)) if measure == "chance" else odds.mean_interval
    if bounds.is_within(*_allowed(figure)):
        return
    is_exact, is_close = figure.least == figure.most, bounds.high - bounds.low < _CLOSE
    if not is_close:
        shown = writing.percent_bounds(bounds) if measure == "chance" else writing.bounds(bounds)
    elif is_exact and not odds.unresolved:
        shown = str(bounds.low)
    else:
        shown = _like(figure, (bounds.low + bounds.high) / 2)
    if bounds.is_outside(*_allowed(figure)):
        raise Fault(f"the {measure} is {shown}, not {figure.written}", Code.EXPECTATION)
    message = f"the odds cannot be found exactly: {float(odds.unresolved):.3g} is unresolved"
    if odds.crowded:
        message += f"; the states multiply at {odds.crowded}, so ask for less of what that gives"
    elif odds.reason == "endless":
        message += ", since the rules can go round for ever"
    elif is_exact and is_close:
        message += f"; write a decimal, such as {shown}"
    elif measure == "mean" and not bounds.is_bounded:
        message += ", and no bound on its results can be shown; give them one with `min` or `max`"
    raise Fault(message, Code.EXPECTATION)


def _allowed(figure: Figure) -> Interval:
    least = -inf if figure.least is None else figure.least
    return Interval(least, inf if figure.most is None else figure.most)


def _like(figure: Figure, found: Number) -> str:
    """The number in the figure's form, with two more digits."""
    digits = len(figure.written.partition(".")[2].rstrip("% ")) + 2
    if figure.written.endswith("%"):
        return writing.percent(found, digits)
    return writing.fixed(found, max(digits, 4)).replace(",", "")
