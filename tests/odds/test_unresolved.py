"""What cannot be finished is stated, and what is stated is never too high."""

from fractions import Fraction

import pytest

from rulekeep import loading
from rulekeep.chance.budget import Budget
from rulekeep.chance.weights import Weights
from rulekeep.exact import Limits
from rulekeep.exact.chains import Flow
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep.runtime.errors import RuleError

RULES = """
rule misses() -> int:
    let total = 0
    while roll d6 < 6:
        total += 1
    return total

rule doubling() -> int:
    let prize = 1
    while roll d2 == 1:
        prize = prize * 2
    return prize

rule exploding() -> int:
    let face = roll d6
    return 6 + exploding() if face == 6 else face

rule offspring() -> int = offspring() + offspring() if roll d10 == 1 else 1

rule bottomless(depth: int) -> int = (roll d2) + bottomless(depth + 1)

rule trapped() -> bool:
    if roll d4 == 1:
        while roll d6 > 0:
            pass
    return true

rule toil() -> int:
    let done = 0
    repeat 3 times:
        done += roll d1
        repeat 400000 times:
            done += 1
    return done

rule sprawl() -> int:
    let seen: list of int = []
    while roll d10 > 1:
        seen += [roll d20]
    return count(distinct(seen)) + sum(place(seen, face) for face in seen)
"""


@pytest.fixture
def odds(make_pack):
    files = loading.find([make_pack({"game.rules": RULES})])

    def find(expression, **limits):
        found = solve(Query(files, expression).check(), Limits(**limits))
        assert sum(found.result.chances_by_id.values()) + found.unresolved == 1
        return found

    return find


@pytest.mark.parametrize("tolerance", [Fraction(1, 1000), Fraction(1, 10**9), Fraction(1, 10**40)])
def test_an_endless_count_is_followed_to_the_tolerance(odds, tolerance):
    found = odds("misses()", tolerance=tolerance)
    assert 0 < found.unresolved <= tolerance
    assert found.result.odds.reason == "tolerance"
    for total, chance in found.result.chances_by_id.items():
        assert chance == Fraction(5, 6) ** int(total) / 6


def test_many_small_losses_stay_within_the_tolerance(odds):
    found = odds("count(n for n in 1..30 where roll d2! > 3)", tolerance=Fraction(1, 100))
    assert 0 < found.unresolved <= Fraction(1, 100)


def test_a_limit_that_is_all_but_never_reached_is_no_error(odds):
    assert odds("doubling()").result.chances_by_id["1024"] == Fraction(1, 2048)


def test_a_rule_that_needs_its_own_odds(odds):
    found = odds("exploding()")
    assert found.unresolved <= Fraction(1, 10**9)
    assert found.result.chances_by_id["13"] == Fraction(1, 216)


def test_branching_recursion(odds):
    found = odds("offspring()")
    assert found.unresolved <= Fraction(1, 10**9)
    assert float(found.result.odds.mean) == pytest.approx(9 / 8)


def test_recursion_with_no_end(odds):
    with pytest.raises(RuleError, match="more than 100 deep"):
        odds("bottomless(0)")
    found = odds("bottomless(0) if roll d4 == 1 else 0")
    assert (found.unresolved, found.result.odds.reason) == (Fraction(1, 4), "depth")


def test_a_loop_with_no_way_out(odds):
    found = odds("trapped()")
    assert (found.unresolved, found.result.odds.reason) == (Fraction(1, 4), "endless")


def test_running_out_of_time_keeps_the_likeliest(odds):
    found = odds("sprawl()", seconds=2)
    assert found.result.odds.reason == "time"
    assert found.result.chances_by_id["0"] == Fraction(1, 10)


def test_running_out_of_memory_keeps_the_likeliest(odds):
    found = odds("sprawl()", megabytes=20)
    assert found.result.odds.reason == "memory"
    assert found.result.chances_by_id["0"] == Fraction(1, 10)


def test_dice_that_would_not_fit_are_not_begun(odds):
    found = odds("10000d1000000")
    assert (found.unresolved, found.result.odds.reason) == (1, "memory")


def test_a_circle_with_no_time_to_solve_it_is_iterated():
    class Pressed(Budget):
        def used(self):
            return 0.5

    length, tolerance = 20, Fraction(1, 10**12)
    rows = {at: Weights(2, {at - 1: 1, at + 1: 1}) for at in range(length)}
    flow = Flow(rows, tolerance, Pressed(Limits()))
    assert flow.rounded
    assert 0 < Fraction(1, length + 1) - Fraction(flow.held[length], flow.total) <= tolerance


def test_a_rare_way_past_the_limit_on_steps_is_an_error(odds):
    with pytest.raises(RuleError, match="steps"):
        odds("toil() if all(roll d10 == 1 for n in 1..7) else 0")
