"""Dice as values that can be stored, compared, added and rolled later."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulekeep_dsl import limits

KEEPS = ("kh", "kl", "dh", "dl")
CLAMPS = ("min", "max")
COMPARISONS = ("=", "<=", ">=")
EXPLODE = "!"
EXPLOSIONS = ("e", "eo", "x", "xo")
"""With `e` a die rolls again and adds; with `x` it earns an extra die. An `o` means once only."""
BLANK = "blank"

_FATE_WORDS = {"-": -1, "+": 1}


class BadDice(ValueError):
    """Dice that cannot be rolled. The message is for the author."""


class Step(NamedTuple):
    """One change to the dice on the table. `word` is as written: `kh`, `ro<=`, `cs>=`, `!`."""

    word: str
    amount: int = 0

    @property
    def verb(self) -> str:
        return self.word.rstrip("<>=")

    @property
    def explodes(self) -> bool:
        return self.word == EXPLODE or self.verb in EXPLOSIONS

    @property
    def adds_dice(self) -> bool:
        return self.word.startswith("x")

    @property
    def is_once(self) -> bool:
        return self.verb.endswith("o")

    def matches(self, face: int) -> bool:
        """For a step with a comparison: whether the face is one that it is about."""
        if self.word.endswith("<="):
            return face <= self.amount
        return face >= self.amount if self.word.endswith(">=") else face == self.amount

    def bursts(self, face: int, top: int) -> bool:
        """Whether this face explodes. With no comparison, it is the top face that does."""
        return self.matches(face) if self.word.endswith("=") else face == top

    def __str__(self) -> str:
        is_bare = self.explodes and not self.word.endswith("=")
        return self.word if is_bare else f"{self.word}{self.amount}"


class Symbols(NamedTuple):
    """One face of a symbol die. `members` are places in an enum, and `names` are theirs."""

    members: tuple[int, ...]
    names: tuple[str, ...]

    def __str__(self) -> str:
        return "+".join(self.names) or BLANK


class Pool(NamedTuple):
    """`number` like dice with faces `low` to `high`, changed by each step from left to right.

    A die that explodes and adds stays one die, with a face above `high`. Only the last step can be
    `cs`. A die with `numbers` or `symbols` has those for faces. A `mixed` pool has no dice of its
    own: its steps work on those of others. `label` names dice that a modifier added.
    """

    number: int
    low: int
    high: int
    steps: tuple[Step, ...] = ()
    numbers: tuple[int, ...] = ()
    symbols: tuple[Symbols, ...] = ()
    mixed: tuple[Pool, ...] = ()
    label: str = ""

    @property
    def faces(self) -> Sequence[int]:
        """The number on each side. A symbol die's sides count from 1."""
        return self.numbers or range(self.low, self.high + 1)

    @property
    def is_fate(self) -> bool:
        return self.low < 1 and not (self.numbers or self.mixed)

    @property
    def counting(self) -> Step | None:
        return self.steps[-1] if self.steps and self.steps[-1].verb == "cs" else None

    @property
    def printed(self) -> list[str]:
        """Its different faces, as a player would type them."""
        if self.is_fate:
            return ["-", "0", "+"]
        return list(dict.fromkeys(map(str, self.symbols or self.faces)))

    def score(self, faces: Sequence[int]) -> int:
        """What the faces that are kept come to: their sum, or how many of them count."""
        if self.symbols:
            return 0
        counting = self.steps and self.counting
        return sum(map(counting.matches, faces) if counting else faces)

    def side_showing(self, printed: str) -> int | None:
        """The first side, counting from 1, that has this on it."""
        word = printed.casefold().replace("\u2212", "-").replace("\u2013", "-")
        if self.symbols:
            shown = [sorted(str(face).casefold().split("+")) for face in self.symbols]
            wanted = sorted(word.split("+"))
            return shown.index(wanted) + 1 if wanted in shown else None
        is_number = len(word) < 20 and word.lstrip("+-").isdecimal() and word[1:2] not in ("+", "-")
        number = int(word) if is_number else _FATE_WORDS.get(word) if self.is_fate else None
        return self.faces.index(number) + 1 if number is not None and number in self.faces else None

    def __str__(self) -> str:
        steps = "".join(map(str, self.steps))
        if self.mixed:
            return f"({'+'.join(map(str, self.mixed))}){steps}"
        sides = "F" if self.is_fate else str(self.high)
        if own := self.symbols or self.numbers:
            sides = f"{{{','.join(map(str, own))}}}"
        return f"{'' if self.number == 1 else self.number}d{sides}{steps}"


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

    def called(self, label: str) -> Dice:
        terms = tuple((weight, pool._replace(label=label)) for weight, pool in self.terms)
        return Dice(terms, self.constant)

    def __str__(self) -> str:
        text = ""
        for weight, pool in self.terms:
            text += "-" if weight < 0 else "+"
            text += str(pool) if abs(weight) == 1 else f"{abs(weight)}*{pool}"
        constant = f"{self.constant:+}" if self.constant or not text else ""
        return (text + constant).removeprefix("+")


def make_dice(
    number: int, sides: int | tuple[int, ...] | Dice | None, words: tuple[str, ...], *amounts: int
) -> Dice:
    """One pool. `sides` is None for Fate dice, or else a number, the faces, or a die to copy."""
    if number < 0:
        raise BadDice(f"{number} dice cannot be rolled")
    _limit(number)
    die = _die(sides)
    steps = die.steps + _steps(words, amounts)
    if die.symbols and steps:
        raise BadDice("dice with symbols have no numbers to keep, reroll or count")
    for step in steps:
        is_endless = step.explodes and not step.is_once
        if is_endless and all(step.bursts(face, die.high) for face in (die.low, die.high)):
            which = "a one-sided" if die.low == die.high else "this"
            raise BadDice(f"{which} die would explode for ever")
    return Dice(((1, die._replace(number=number, steps=steps)),))


def symbol_die(faces: Sequence[Symbols]) -> Dice:
    return Dice(((1, Pool(1, 1, len(faces), symbols=tuple(faces))),))


def mix_dice(dice: Dice, words: tuple[str, ...], *amounts: int) -> Dice:
    """One pool of all the dice, with steps that keep or count them. The constant stays apart."""
    if any(weight != 1 or pool.counting for weight, pool in dice.terms):
        raise BadDice("only dice that are added as they are can be kept or counted together")
    pools = tuple(pool for _, pool in dice.terms)
    if any(inner.mixed for pool in pools for inner in pool.mixed):
        raise BadDice("mixed pools can be nested only two deep")
    number = sum(max(1, pool.number) for pool in pools)
    mixed = Pool(number, 1, 1, _steps(words, amounts), mixed=pools)
    return Dice(((1, mixed),) if pools else (), dice.constant)


def _die(sides: int | tuple[int, ...] | Dice | None) -> Pool:
    match sides:
        case None:
            return Pool(1, -1, 1)
        case int() if 1 <= sides <= limits.SIDES:
            return Pool(1, 1, sides)
        case int():
            raise BadDice(f"a die has from 1 to {limits.SIDES:,} sides, not {sides}")
        case Dice(terms=[(1, pool)], constant=0) if pool.number == 1 and not pool.mixed:
            if not any(step.verb in (*KEEPS, "cs") for step in pool.steps):
                return pool
        case tuple() if not isinstance(sides, Dice):
            if not 1 <= len(sides) <= limits.OWN_FACES:
                raise BadDice(f"a die can have from 1 to {limits.OWN_FACES:,} faces of its own")
            return Pool(1, min(sides), max(sides), numbers=tuple(map(int, sides)))
    raise BadDice(f"only one plain die can be rolled several times, and `{sides}` is not one")


def _steps(words: Sequence[str], amounts: Sequence[int]) -> tuple[Step, ...]:
    steps = tuple(map(Step, words, amounts))
    if any(step.word in KEEPS and step.amount < 0 for step in steps):
        raise BadDice("a negative number of dice cannot be kept or dropped")
    return steps


def _limit(number: int) -> None:
    if number > limits.DICE:
        raise BadDice(f"a roll can have at most {limits.DICE:,} dice, not {number:,}")
