"""The odds of dice agree with icepool, and with the dice that are really rolled."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeep.chance.budget import Budget, Limits
from rulekeep.chance.dice import DiceOdds
from rulekeep.runtime.dice import throw
from rulekeep_dsl.typed.dice import KEEPS, Dice, Pool, Step

TOLERANCE = Fraction(1, 10**9)
PER_DIE = ["min", "max", "ro=", "ro<=", "ro>="]
COUNTS = ["cs=", "cs<=", "cs>="]


def odds():
    return DiceOdds(TOLERANCE, Budget(Limits()))


def chances(weights):
    return {one: Fraction(weight, weights.total) for one, weight in weights.of.items()}


def steps(words, most, amounts=7):
    return st.lists(st.builds(Step, st.sampled_from(words), st.integers(0, amounts)), max_size=most)


def alone(pool):
    return Dice(((1, pool),))


def by_icepool(pool, depth=0):
    fresh = die = icepool.Die(range(pool.low, pool.high + 1))
    kept, score = list(range(pool.number)), int
    for step in pool.steps:
        if step.word in KEEPS:
            count = step.amount if step.word[0] == "k" else max(0, len(kept) - step.amount)
            kept = sorted(sorted(kept, reverse=step.word in ("kh", "dl"))[:count])
        elif step.word in COUNTS:
            score = step.matches
        elif step.word == "!":
            again = pool.high + fresh.explode(depth=depth)
            die = die.map({pool.high: again})
        elif step.word.startswith("ro"):
            die = die.map({face: fresh for face in die.outcomes() if step.matches(face)})
        else:
            die = die.clip(step.amount, None) if step.word == "min" else die.clip(None, step.amount)
    if not kept:
        return {0: 1}
    chosen = die.pool(pool.number)[[int(place in kept) for place in range(pool.number)]]
    total = chosen.sum(lambda face: int(score(face)))
    return {one: total.probability(one) for one in total.outcomes() if total.quantity(one)}


@settings(max_examples=150)
@given(st.integers(0, 9), st.integers(0, 10), steps(PER_DIE, 2), steps(KEEPS, 2), steps(COUNTS, 1))
def test_pools_agree_with_icepool(number, sides, per_die, keeps, count):
    pool = Pool(number, *((1, sides) if sides else (-1, 1)), (*per_die, *keeps, *count))
    assert chances(odds().natural(alone(pool))) == by_icepool(pool)


@settings(max_examples=25)
@given(st.integers(1, 3), st.sampled_from([(1, 4), (1, 6), (-1, 1)]), steps(KEEPS, 1, amounts=2))
def test_explosions_are_never_too_high_and_at_most_the_tolerance_too_low(number, faces, keeps):
    pool = Pool(number, *faces, (Step("!"), *keeps))
    found, expected = chances(odds().natural(alone(pool))), by_icepool(pool, depth=26)
    assert 1 - sum(found.values()) <= TOLERANCE
    for total, chance in expected.items():
        assert -1e-12 <= chance - found.get(total, 0) <= TOLERANCE


@pytest.mark.parametrize("last", [Step("cs>=", 9), Step("cs=", 8), Step("max", 14)], ids=str)
def test_explosions_are_exact_when_high_faces_count_alike(last):
    pool = Pool(3, 1, 4, (Step("!"), last))
    assert chances(odds().natural(alone(pool))) == by_icepool(pool, depth=6)


@settings(max_examples=100)
@given(
    st.integers(0, 3),
    steps([*PER_DIE[:2], *KEEPS], 2, 3),
    steps(PER_DIE, 1, 3),
    steps(KEEPS, 1, 3),
    steps(COUNTS, 1, 3),
    st.integers(-2, 2),
)
def test_steps_in_any_order_agree_with_rolling(number, early, middle, late, count, factor):
    pool = Pool(number, 1, 3, (*early, *middle, *late, *count))
    dice = Dice(((factor, pool), (1, Pool(1, -1, 1))))
    ways = list(product([1, 2, 3], repeat=2 * number + 1))
    faces, naturals = Counter(), Counter()
    for way in map(iter, ways):
        thrown = throw(dice, lambda sides, way=way: next(way))
        faces[thrown.natural, tuple(sorted(thrown.faces))] += 1
        naturals[thrown.natural] += 1
    for found, counts in ((odds().thrown(dice), faces), (odds().natural(dice), naturals)):
        assert chances(found) == {one: Fraction(n, len(ways)) for one, n in counts.items()}
