"""Dice as values that can be stored, compared, added and rolled later."""

from __future__ import annotations

from typing import NamedTuple

from rulekeep_dsl import limits

KEEPS = ("kh", "kl", "dh", "dl")
CLAMPS = ("min", "max")
COMPARISONS = ("=", "<=", ">=")
EXPLODE = "!"


class BadDice(ValueError):
    """Dice that cannot be rolled. The message is for the author."""


class Step(NamedTuple):
    """One change to the dice on the table. `word` is as written: `kh`, `ro<=`, `cs>=`, `!`."""

    word: str
    amount: int = 0

    def matches(self, face: int) -> bool:
        """For `ro` and `cs`: whether the face is one that the step is about."""
        if self.word.endswith("<="):
            return face <= self.amount
        return face >= self.amount if self.word.endswith(">=") else face == self.amount

    def __str__(self) -> str:
        return EXPLODE if self.word == EXPLODE else f"{self.word}{self.amount}"


class Pool(NamedTuple):
    """`number` like dice with faces `low` to `high`, changed by each step from left to right.

    An exploded die stays one die, with a face above `high`. Only the last step can be `cs`.
    """

    number: int
    low: int
    high: int
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        number = "" if self.number == 1 else self.number
        return f"{number}d{'F' if self.low < 1 else self.high}{''.join(map(str, self.steps))}"


class Dice(NamedTuple):
    """The sum of some pools, each times a whole number, and a constant."""

    terms: tuple[tuple[int, Pool], ...] = ()
    constant: int = 0

    def plus(self, other: Dice) -> Dice:
        terms = self.terms + other.terms
        _limit(sum(max(1, pool.number) for _, pool in terms))
        return Dice(terms, self.constant + other.constant)

    def times(self, factor: int) -> Dice:
        terms = tuple((weight * factor, pool) for weight, pool in self.terms)
        if any(abs(n) > limits.NUMBER for n in (self.constant * factor, *(w for w, _ in terms))):
            raise BadDice(f"a number can be at most {limits.NUMBER:,}")
        return Dice(terms, self.constant * factor)

    def __str__(self) -> str:
        text = "".join(
            f"{'-' if weight < 0 else '+'}{'' if abs(weight) == 1 else f'{abs(weight)}*'}{pool}"
            for weight, pool in self.terms
        )
        return (text + (f"{self.constant:+}" if self.constant or not text else "")).removeprefix(
            "+"
        )


def make_dice(number: int, sides: int | None, words: tuple[str, ...], *amounts: int) -> Dice:
    """One pool. `sides` is None for Fate dice; each step has a word and an amount."""
    if number < 0:
        raise BadDice(f"{number} dice cannot be rolled")
    _limit(number)
    if sides is not None and not 1 <= sides <= limits.SIDES:
        raise BadDice(f"a die has from 1 to {limits.SIDES:,} sides, not {sides}")
    steps = tuple(map(Step, words, amounts))
    if sides == 1 and EXPLODE in words:
        raise BadDice("a one-sided die would explode for ever")
    if any(step.word in KEEPS and step.amount < 0 for step in steps):
        raise BadDice("a negative number of dice cannot be kept or dropped")
    pool = Pool(number, -1, 1, steps) if sides is None else Pool(number, 1, sides, steps)
    return Dice(((1, pool),))


def _limit(number: int) -> None:
    if number > limits.DICE:
        raise BadDice(f"a roll can have at most {limits.DICE:,} dice, not {number:,}")
