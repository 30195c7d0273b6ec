"""How chances and means are written for people. Rounding is exact, and a half goes up."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, inf

from rulekeep.chance.intervals import Interval, Number
from rulekeep.runtime.phrases import Figure, phrase

_Rounding = Callable[[Fraction], int]


def _nearest(number: Fraction) -> int:
    size = floor(abs(number) + Fraction(1, 2))
    return size if number >= 0 else -size


def fixed(number: Number, places: int, rounding: _Rounding = _nearest) -> str:
    """A number to so many places, with commas between its thousands."""
    units = rounding(Fraction(number) * 10**places)
    whole, part = divmod(abs(units), 10**places)
    sign = "-" if units < 0 else ""
    return Figure(f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}")


def _trimmed(text: str) -> str:
    return Figure(text.rstrip("0").rstrip(".")) if "." in text else text


def percent(chance: Number, places: int = 2, *, trim: bool = False) -> str:
    """A chance as a percentage. Only what is impossible is 0%, and only what is certain 100%.

    `trim` leaves out zeros after the point.
    """
    step = Fraction(1, 10**places)
    if 0 < chance * 100 < step / 2:
        return Figure(f"<{fixed(step, places)}%")
    if 0 < (1 - chance) * 100 <= step / 2:
        return Figure(f">{fixed(100 - step, places)}%")
    text = fixed(Fraction(chance) * 100, places)
    return Figure(f"{_trimmed(text) if trim else text}%")


def all_or_no_runs(share: Number) -> str:
    """What is said of a sample in place of 100% or 0%, which it cannot show."""
    return phrase("all runs") if share else phrase("no runs")


def span(least: str, most: str) -> str:
    return phrase("{least} to {most}", least=least, most=most)


def signed_percent(change: Number, places: int = 2) -> str:
    """A change in a chance, with its sign unless it is nothing."""
    sign = "+" if change > 0 else "-" if change < 0 else ""
    return sign + percent(abs(Fraction(change)), places)


def percents(interval: Interval, places: int = 2) -> str:
    """A sample's interval for a chance, as in `12.10% to 14.35%`."""
    return " to ".join(percent(end, places) for end in interval)


def percent_bounds(interval: Interval, places: int = 2) -> str:
    """Bounds on a chance or a change, rounded outwards so that they stay true."""
    low, high = (Fraction(end) * 100 for end in interval)
    return span(Figure(f"{fixed(low, places, floor)}%"), Figure(f"{fixed(high, places, ceil)}%"))


def is_settled(interval: Interval, places: int = 2) -> bool:
    """Whether bounds on a chance are so close that one percentage can stand for both."""
    last_digit = Fraction(1, 100 * 10**places)
    return interval.high - interval.low < last_digit / 100


def decimal(number: Number, places: int = 4) -> str:
    """A number, rounded. It drops its last zeros only if it is exact, and is 0 only if it is."""
    if number and abs(number) * 10**places < 1:
        return Figure(f"{float(number):.2g}")
    text = fixed(number, places)
    return _trimmed(text) if (Fraction(number) * 10**places).denominator == 1 else text


def bounds(interval: Interval, places: int = 4) -> str:
    """What is known of a number, rounded outwards so that it stays true. Empty if nothing is."""
    low, high = interval
    least = "" if low == -inf else _trimmed(fixed(low, places, floor))
    most = "" if high == inf else _trimmed(fixed(high, places, ceil))
    if least and most:
        return least if least == most else span(least, most)
    if least:
        return phrase("at least {least}", least=least)
    return phrase("at most {most}", most=most) if most else ""


def estimate(number: Fraction, interval: Interval, places: int = 4) -> str:
    """A sampled number with its interval, as in `3.5 ± 0.0213`, or `3.5 (3.1 to 4.6)`."""
    text = decimal(number, places)
    if not interval.is_bounded:
        return f"{text} (no interval)"
    if (margin := interval.high - number) == number - interval.low:
        return f"{text} ± {fixed(margin, places, ceil)}"
    return f"{text} ({bounds(interval, places)})"


def limit(most: Number, *, is_chance: bool = True) -> str:
    """A limit that somebody has set, as they might have written it."""
    return f"{decimal(most * 100)}%" if is_chance else decimal(most)
