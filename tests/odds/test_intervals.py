"""Each kind of interval holds the truth about as often as it says; no figure is written wrongly."""

from collections import Counter
from fractions import Fraction
from math import inf
from random import Random
from statistics import stdev

import pytest

from rulekeep.chance import writing
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import UNBOUNDED
from rulekeep.query.changes import Shift
from rulekeep.query.findings import Quantity
from rulekeep_dsl.typed.types import INT

SAMPLES = 500
"""So that a share of 95% is measured to within two points."""
THREE_DICE = [a + b + c + 3 for a in range(6) for b in range(6) for c in range(6)]
D100 = range(1, 101)


def samples(faces, runs):
    random = Random(1)
    return [random.choices(faces, k=runs) for _ in range(SAMPLES)]


def share_holding(intervals, truth):
    given = [interval for interval in intervals if interval.is_bounded]
    assert len(given) > SAMPLES / 2
    return sum(low <= truth <= high for low, high in given) / len(given)


@pytest.mark.parametrize(("most", "runs"), [(50, 30), (2, 200), (90, 10), (30, 500)])
def test_the_interval_of_a_chance(most, runs):
    found = (Distribution.of_counts(Counter(n <= most for n in one)) for one in samples(D100, runs))
    intervals = (odds.interval(odds.chance(True)) for odds in found)
    # Counts are whole, so with few runs the true share is itself a point or two from 95%.
    assert 0.91 <= share_holding(intervals, most / 100) <= 0.98


def share_holding_the_mean(faces, runs):
    found = (Distribution.of_counts(Counter(one)).mean_interval for one in samples(faces, runs))
    return share_holding(found, Fraction(sum(faces), len(faces)))


@pytest.mark.parametrize(("faces", "runs"), [(D100, 2), (THREE_DICE, 5), (THREE_DICE, 40)])
def test_the_interval_of_a_mean(faces, runs):
    assert 0.92 <= share_holding_the_mean(faces, runs) <= 0.98


@pytest.mark.parametrize(
    ("faces", "runs"),
    [([0] * 99 + [1000], 300), ([0] * 19 + [-50], 60), ([n**3 for n in range(1, 21)], 30)],
    ids=["a jackpot", "a rare loss", "a long tail"],
)
def test_the_interval_of_a_skewed_mean_errs_on_the_safe_side(faces, runs):
    assert share_holding_the_mean(faces, runs) >= 0.94


def shift_of(before, after, faces):
    pairs = Counter((str(before(face)), str(after(face))) for face in faces)
    sides = (Counter(str(side(face)) for face in faces) for side in (before, after))
    return Shift(*(Quantity.of("", INT, Distribution.of_counts(side)) for side in sides), pairs)


@pytest.mark.parametrize(
    "after",
    [lambda n: int(n > 46), lambda n: int(n <= 50), lambda n: n % 3, lambda n: n // 30],
    ids=["alike", "opposite", "unrelated", "more values"],
)
def test_the_intervals_of_a_paired_change(after):
    def before(face):
        return int(face > 50)

    truth = shift_of(before, after, D100)
    found = [shift_of(before, after, one) for one in samples(D100, 150)]
    held = [
        share_holding((one.values[1].interval for one in found), truth.values[1].amount),
        share_holding((one.tails[1].interval for one in found), truth.tails[1].amount),
        share_holding((one.differences.mean_interval for one in found), truth.differences.mean),
    ]
    assert all(0.925 <= share <= 0.99 for share in held), held


@pytest.mark.parametrize(("runs", "t"), [(2, 12.7062), (5, 2.7764), (10, 2.2622), (31, 2.0423)])
def test_a_mean_has_students_margin(runs, t):
    odds = Distribution.of_counts(Counter(range(runs)))
    margin = t * stdev(range(runs)) / runs**0.5
    assert float(odds.mean_interval.high - odds.mean) == pytest.approx(margin, rel=1e-4)


@pytest.mark.parametrize("runs", [1, 500])
def test_runs_that_are_all_alike_give_a_mean_no_interval(runs):
    odds = Distribution.of_counts({7: runs})
    assert (odds.mean_interval, odds.mean_text()) == (UNBOUNDED, "7 (no interval)")


def test_a_mean_is_only_what_has_been_shown():
    odds = Distribution({1: Fraction(3, 10), 2: Fraction(6, 10)}, unresolved=Fraction(1, 10))
    assert (odds.mean, odds.mean_text()) == (None, "")
    assert odds.with_rest_between(3, inf).mean_text() == "at least 1.8"
    assert odds.with_rest_between(0, 5).mean_text() == "1.5 to 2"
    assert odds.with_rest_between(5, 5).mean == 2


def test_only_what_is_certain_is_written_so():
    tiny = Fraction(1, 10**400)
    chances = 0, tiny, Fraction(1, 32), Fraction(99_995, 100_000), 1 - tiny, 1
    written = ["0.00%", "<0.01%", "3.13%", ">99.99%", ">99.99%", "100.00%"]
    assert list(map(writing.percent, chances)) == written
    assert Distribution({1: 1 - tiny}, tiny).percent(0) == "<0.01%"
    third = Distribution({1: Fraction(1, 3)}, unresolved=Fraction(2, 3))
    assert third.percent(Fraction(1, 3)) == "33.33% to 100.00%"
    assert Distribution.of_counts({1: 5}).percent(1) == "all runs"


def test_a_rounded_number_does_not_pass_for_an_exact_one():
    numbers = Fraction(7, 2), 3 - Fraction(1, 10**6), Fraction(1, 10**6), 10**18 + Fraction(1, 2)
    written = ["3.5", "3.0000", "1e-06", "1,000,000,000,000,000,000.5"]
    assert list(map(writing.decimal, numbers)) == written
