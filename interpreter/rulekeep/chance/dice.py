"""The odds of dice, by convolution and order statistics. Faces are listed only if read."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate, takewhile
from math import comb
from typing import Any

from rulekeep.chance.budget import Budget
from rulekeep.chance.weights import FINEST, Weights
from rulekeep_dsl import limits
from rulekeep_dsl.typed.dice import CLAMPS, KEEPS, Dice, Pool, Step

Faces = tuple[int, ...]
_BYTES_PER_OUTCOME = 200


class DiceOdds:
    """Explosions are followed until no more than `tolerance` of each pool is left."""

    def __init__(self, tolerance: Fraction, budget: Budget) -> None:
        self._tolerance = tolerance or FINEST
        self._budget = budget

    def lot(self, count: int) -> Weights:
        self._budget.reserve(count * _BYTES_PER_OUTCOME)
        return Weights(count, dict.fromkeys(range(1, count + 1), 1))

    def weighted_lot(self, weights: Sequence[int]) -> Weights:
        """One number stands for all that pick the same key."""
        reaches = zip(accumulate(weights), weights, strict=True)
        return Weights(sum(weights), {reach: weight for reach, weight in reaches if weight})

    def natural(self, dice: Dice) -> Weights:
        """What the dice show, without their constant."""
        found = Weights(1, {0: 1})
        for factor, pool in dice.terms:
            found = self.combined(found, self._score(pool), lambda a, b, k=factor: a + k * b)
        return found

    def thrown(self, dice: Dice) -> Weights:
        """Each outcome is the natural and the kept faces, lowest first."""
        found = Weights(1, {(0, ()): 1})
        for factor, pool in dice.terms:

            def add(so_far: Any, faces: Faces, factor: int = factor, pool: Pool = pool) -> Any:
                return so_far[0] + factor * pool.score(faces), _merged(so_far[1], faces)

            found = self.combined(found, self._faces(pool), add)
        return found

    def combined(self, first: Weights, second: Weights, join: Callable[..., Any]) -> Weights:
        found: dict[Any, int] = defaultdict(int)
        for outcome, weight in first.of.items():
            self._budget.check()
            for other, times in second.of.items():
                found[join(outcome, other)] += weight * times
        return Weights(first.total * second.total, found)

    def _then(self, first: Weights, follow: Callable[[Any], Weights]) -> Weights:
        """Each outcome leads to others, whose totals must all divide the greatest of them."""
        following = []
        for outcome, weight in first.of.items():
            self._budget.check()
            following.append((weight, follow(outcome)))
        total = max((after.total for _, after in following), default=1)
        found: dict[Any, int] = defaultdict(int)
        for weight, after in following:
            self._budget.check()
            weight *= total // after.total
            for outcome, times in after.of.items():
                found[outcome] += weight * times
        return Weights(first.total * total, found)

    # One die

    def _fresh(self, pool: Pool) -> Weights:
        self._budget.reserve(len(pool.faces) * _BYTES_PER_OUTCOME)
        return Weights(len(pool.faces), Counter(pool.faces))

    def die(self, pool: Pool, *, only_scored: bool = False) -> tuple[Weights, Sequence[Step]]:
        """One die after the steps that leave it one die, and the steps that remain."""
        die = self._fresh(pool)
        for place, step in enumerate(pool.steps):
            if step.word in KEEPS or _counts(step) or step.adds_dice:
                return die, pool.steps[place:]
            ceiling = _ceiling(pool.steps[place + 1 :], only_scored=only_scored)
            die = self._then(die, self._change(step, pool, ceiling))
        return die, ()

    def _change(self, step: Step, pool: Pool, ceiling: int | None) -> Callable[[int], Weights]:
        """What a step makes of one face."""
        if step.word in CLAMPS:
            return lambda face: Weights(1, {_clamped(face, [step]): 1})
        if not step.explodes:
            fresh = self._fresh(pool)
            return lambda face: fresh if step.matches(face) else Weights(1, {face: 1})
        # Totals above the ceiling need not be told apart, so most explosions then have an end.
        most = None if ceiling is None or pool.low < 0 else max(0, ceiling) + 1
        more = self._explosion(
            step, pool, 0, lambda a, b: a + b if most is None else min(a + b, most), most
        )

        def change(face: int) -> Weights:
            if not step.bursts(face, pool.high):
                return Weights(1, {face: 1})
            return Weights(more.total, {face + added: ways for added, ways in more.of.items()})

        return change

    def _explosion(
        self, step: Step, pool: Pool, nothing: Any, add: Callable[[Any, int], Any], last: Any = None
    ) -> Weights:
        """The rolls that follow a face that explodes, added up. None follows on from `last`."""
        fresh, total = self._fresh(pool), 1
        going: dict[Any, int] = {nothing: 1}
        layers: list[dict[Any, int]] = []
        while going and len(layers) < limits.DICE:
            if sum(going.values()) * pool.number <= self._tolerance * total:
                break
            self._budget.reserve(len(going) * len(fresh.of) * (_BYTES_PER_OUTCOME + len(layers)))
            rolled, going, total = going, defaultdict(int), total * fresh.total
            layers.append(defaultdict(int))
            for so_far, weight in rolled.items():
                self._budget.check()
                for face, ways in fresh.of.items():
                    found = add(so_far, face)
                    goes_on = step.bursts(face, pool.high) and not step.is_once and found != last
                    (going if goes_on else layers[-1])[found] += weight * ways
        ended: dict[Any, int] = defaultdict(int)
        for later, layer in enumerate(reversed(layers)):
            scale = fresh.total**later
            for found, weight in layer.items():
                ended[found] += weight * scale
        return Weights(total, ended)

    def independent_parts(self, pool: Pool) -> list[Weights]:
        """The faces that count, by handfuls that are as small as the pool's steps allow."""
        handfuls, steps = self.handfuls(pool)
        return handfuls if all(map(_counts, steps)) else [self._faces(pool)]

    def handfuls(self, pool: Pool) -> tuple[list[Weights], Sequence[Step]]:
        """The faces that each of its independent parts gives, and the steps that then remain."""
        if pool.mixed:
            parts = []
            for inner in pool.mixed:
                own, steps = self.handfuls(inner)
                parts += [self._faces(inner)] if steps else own
            return parts, pool.steps
        die, steps = self.die(pool)
        if pool.symbols:
            members = [tuple(sorted(face.members)) for face in pool.symbols]
            return [Weights(len(members), Counter(members))] * pool.number, ()
        handful = Weights(die.total, {(face,): weight for face, weight in die.of.items()})
        while steps and steps[0].word not in KEEPS and not _counts(steps[0]):
            handful, steps = self._then(handful, self._change_of_all(steps[0], pool)), steps[1:]
        return [handful] * pool.number, steps

    # A pool's score

    def _score(self, pool: Pool) -> Weights:
        die, steps = self.die(pool, only_scored=True)
        if pool.mixed or any(step.adds_dice for step in steps):
            handfuls, rest = self.handfuls(pool)
            if all(map(_counts, rest)):
                each = (handful.renamed(pool.score) for handful in handfuls)
                if not pool.mixed and handfuls:
                    return self._sum_of_all(next(each), len(handfuls))
                return reduce(partial(self.combined, join=operator.add), each, Weights(1, {0: 1}))
        if pool.mixed or any(_rolls_again(step) for step in steps):
            return self._faces(pool).renamed(pool.score)
        kept = window(pool.number, steps)
        scores = {face: pool.score([_clamped(face, steps)]) for face in die.of}
        if not kept:
            return Weights(1, {0: 1})
        if len(kept) < pool.number:
            return self._sum_of_kept(die, pool.number, kept, scores)
        return self._sum_of_all(die.renamed(scores.__getitem__), pool.number)

    def _sum_of_all(self, die: Weights, number: int) -> Weights:
        """A polynomial's power, each coefficient from those before (Miller's recurrence)."""
        if number == 1:
            return die
        least = min(die.of)
        (_, first), *others = sorted((face - least, weight) for face, weight in die.of.items())
        spread = number * (max(die.of) - least)
        self._budget.reserve(spread * (_BYTES_PER_OUTCOME + number * die.total.bit_length() // 8))
        sums = [first**number]
        for above in range(1, spread + 1):
            self._budget.check()
            found = 0
            for gap, weight in others:
                if gap > above:
                    break
                found += ((number + 1) * gap - above) * weight * sums[above - gap]
            sums.append(found // (above * first))
        weights = {total: weight for total, weight in enumerate(sums, number * least) if weight}
        return Weights(die.total**number, weights)

    def _sum_of_kept(
        self, die: Weights, number: int, kept: range, scores: dict[int, int]
    ) -> Weights:
        """All the sums' weights are packed in one integer, so a shift adds a score to each."""
        total, least = die.total**number, min(scores.values())
        width = total.bit_length() // 8 + 1
        size = width * (len(kept) * (max(scores.values()) - least) + 1)
        self._budget.reserve(2 * size * min(kept.stop, number - kept.start))
        packed = {0: 1}
        for face, moves in self._dealing(die, number, kept):
            after: dict[int, int] = defaultdict(int, {number: packed.pop(number, 0)})
            for placed, sums in packed.items():
                for reached, counted, ways in moves(placed):
                    after[reached] += sums * ways << 8 * width * counted * (scores[face] - least)
            packed = after
        data = packed[number].to_bytes(size)
        sums_found = (int.from_bytes(data[at - width : at]) for at in range(size, 0, -width))
        weights = enumerate(sums_found, len(kept) * least)
        return Weights(total, {score: weight for score, weight in weights if weight})

    def _dealing(
        self, die: Weights, number: int, kept: range
    ) -> Iterator[tuple[int, Callable[[int], Iterator[tuple[int, int, int]]]]]:
        """Deals the faces out in order, from the end that is nearer to the kept dice.

        With each face come the moves from a number of dice placed: how many are then placed, how
        many more are kept, and in how many ways. Once all the kept dice are known, the rest are
        placed in one move.
        """
        downward = number - kept.start < kept.stop
        start, stop = (
            (number - kept.stop, number - kept.start) if downward else (kept[0], kept.stop)
        )
        later = sum(die.of.values())

        def moves(placed: int) -> Iterator[tuple[int, int, int]]:
            left, first = number - placed, max(placed, start)
            finishing = (weight + later) ** left
            for showing in range(stop - placed):
                self._budget.check()
                ways = comb(left, showing) * weight**showing
                finishing -= ways * later ** (left - showing)
                yield placed + showing, max(0, placed + showing - first), ways
            yield number, stop - first, finishing

        for face, weight in sorted(die.of.items(), reverse=downward):
            later -= weight
            yield face, moves

    # A pool's faces

    def _faces(self, pool: Pool) -> Weights:
        die, steps = self.die(pool)
        if pool.mixed or pool.symbols or (steps and steps[0].adds_dice):
            handfuls, steps = self.handfuls(pool)
            keep = steps[:1] if steps and steps[0].word in ("kh", "kl") else ()
            found = Weights(1, {(): 1})
            for handful in handfuls:
                found = self.combined(found, handful, lambda a, b: _kept(_merged(a, b), keep))
        else:
            keeps = list(takewhile(lambda step: step.word in KEEPS, steps))
            found = self._kept_faces(die, pool.number, window(pool.number, keeps))
            steps = steps[len(keeps) :]
        for step in steps:
            if not _counts(step):
                found = self._then(found, self._change_of_all(step, pool))
        return found

    def _kept_faces(self, die: Weights, number: int, kept: range) -> Weights:
        if not kept:
            return Weights(1, {(): 1})
        found: dict[Faces, int] = defaultdict(int)
        hands: dict[tuple[int, Faces], int] = {(0, ()): 1}
        for face, moves in self._dealing(die, number, kept):
            after: dict[tuple[int, Faces], int] = defaultdict(int)
            for (placed, faces), weight in hands.items():
                for reached, counted, ways in moves(placed):
                    hand = _merged(faces, (face,) * counted)
                    if reached < number:
                        after[reached, hand] += weight * ways
                    elif ways:
                        found[hand] += weight * ways
            hands = after
        return Weights(die.total**number, found)

    def _change_of_all(self, step: Step, pool: Pool) -> Callable[[Faces], Weights]:
        if step.word in KEEPS:
            return lambda faces: Weights(1, {_kept(faces, [step]): 1})
        if step.adds_dice:
            more = self._explosion(step, pool, (), lambda faces, face: _merged(faces, (face,)))
        else:
            change = self._change(step, pool, None)

        def of_one(face: int) -> Weights:
            if not step.adds_dice:
                return change(face).renamed(lambda changed: (changed,))
            extra = more if step.bursts(face, pool.high) else Weights(1, {(): 1})
            return extra.renamed(lambda faces: (face, *faces))

        def each(faces: Faces) -> Weights:
            found = Weights(1, {(): 1})
            for face in faces:
                found = self.combined(found, of_one(face), _merged)
            return found

        return each


def _counts(step: Step) -> bool:
    return step.word.startswith("cs")


def _rolls_again(step: Step) -> bool:
    return step.explodes or step.word.startswith("ro")


def _ceiling(steps: Sequence[Step], *, only_scored: bool) -> int | None:
    """The face above which these steps treat all alike, if there is one."""
    for step in steps:
        if _rolls_again(step):
            break
        if step.word == "max" or (only_scored and _counts(step)):
            return step.amount
    return None


def window(number: int, steps: Sequence[Step]) -> range:
    """The places of the dice that these steps keep, among all of them in rising order."""
    kept = range(number)
    for word, amount in steps:
        if word in KEEPS:
            count = min(len(kept), amount) if word[0] == "k" else max(0, len(kept) - amount)
            kept = kept[len(kept) - count :] if word in ("kh", "dl") else kept[:count]
    return kept


def _clamped(face: int, steps: Sequence[Step]) -> int:
    for word, amount in steps:
        if word in CLAMPS:
            face = max(face, amount) if word == "min" else min(face, amount)
    return face


def _kept(faces: Faces, steps: Sequence[Step]) -> Faces:
    kept = window(len(faces), steps)
    return faces[kept.start : kept.stop]


def _merged(first: Faces, second: Faces) -> Faces:
    return tuple(sorted(first + second))
