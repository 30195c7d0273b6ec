"""Pools and decks: the reference cases, and generated programs against every way they can go."""

import json
from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path
from textwrap import indent

import pytest
from enumeration import every_way
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekeep as api

REFERENCE = Path(__file__).parents[1] / "reference"
CASES = json.loads((REFERENCE / "pools.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expr"])
def test_the_reference_cases(case):
    odds = api.load(REFERENCE / "pools").odds(case["expr"])
    assert odds.unresolved < 1e-9
    for value, chance in case["distribution"].items():
        assert abs(odds.result[value] - Fraction(chance)) <= odds.unresolved + (
            1e-15 if "." in chance else 0
        )


def joined(form, *parts):
    return st.tuples(*parts).map(lambda found: form.format(*found))


counts = st.sampled_from(["0", "1", "2", "3", "k", "k + 1", "later"])
tests = st.sampled_from(["x > 1", "x == k", "x mod 2 == 0", "is_high(x)", "x != later", "x > coin"])
changes = st.sampled_from(
    ["x", "x mod 2", "5 - x", "x * k", "min(x, 2)", "6 / (x - 3) rounded down"]
)
sources = st.sampled_from(
    [
        *(f"(roll {dice}).faces" for dice in ("4d3", "4d3kh2", "3d4dl1", "d4 + 2d2", "3d{1,1,3}")),
        *(f"(roll {dice}).faces" for dice in ("3d3ro1", "2d3xo", "(2d2 + d4)kh2", "(k)d4min2")),
        "[(roll d2 + d2).total for n in 1..3]",
        "[(roll d(sides)).total for sides in [2, 4, 3]]",
        "[pick([1, k, 4]) for n in 1..4]",
        "take(shuffle(1..5), 3)",
        "take(shuffle([1, 1, 2, 3, 3]), k)",
        "shuffle([1, 2, 2, 4])",
        "drop(shuffle(1..4), 1)",
        "fresh()",
    ]
)


def lists(depth):
    if not depth:
        return st.sampled_from(["xs", "xs", "xs", "ys"])
    inner = lists(depth - 1)
    return inner | st.one_of(
        joined("[{} for x in {} where {}]", changes, inner, tests),
        joined("[{} for x in {}]", changes, inner),
        joined("{}({})", st.sampled_from(["sorted", "reversed", "distinct", "same"]), inner),
        joined("reversed(sorted({}))", inner),
        joined("{}({}, {})", st.sampled_from(["take", "drop", "without"]), inner, counts),
        joined("({} + {})", inner, inner),
        joined("{}(xs, ys)", st.sampled_from(["unmatched", "beating", "pair_off"])),
        joined("[count({0}, v) for v in distinct({0})]", lists(0)),
        joined("[count(x for x in {} where x == v) for v in 1..3]", lists(0)),
    )


figures = st.one_of(
    joined("{}({})", st.sampled_from(["sum", "count", "max", "min", "best_two"]), lists(3)),
    joined("{}[{}]", lists(2), st.sampled_from(["1", "2", "k"])),
    joined("({}({}) otherwise 9)", st.sampled_from(["first", "last"]), lists(2)),
    joined("(1 if {} in {} else 0)", counts, lists(2)),
    joined("(1 if {}({} for x in {}) else 0)", st.sampled_from(["any", "all"]), tests, lists(2)),
)
statements = st.one_of(
    joined("found += [{}]", figures),
    joined("for x in {}:\n    if {}:\n        total += {}", lists(1), tests, changes),
    joined("for x in {}:\n    if {}:\n        total = x\n        break", lists(1), tests),
    joined("for x in {}:\n    total = total * 2 + x", lists(1)),
    st.sampled_from(
        [
            *("coin += 1", "later += 1", "total += draw(ys)", "total += draw(pile)", "pile = ys"),
            *("pile = drop(ys, 1)", "repeat 2 times:\n    pile = ys\n    total += draw(pile)"),
        ]
    ),
)
PROGRAM = """
state coin: int = 1
state pile: list of int = [7]
rule is_high(face: int) -> bool = face >= 3
rule same(items: list of int) -> list of int = items
rule best_two(items: list of int) -> int = sum(take(reversed(sorted(items)), 2))
rule fresh() -> list of int = shuffle([1, 2, 4])
rule main(k: int) -> list of int:
    let later = 1
    let xs = {}
    let ys = {}
    let found: list of int = []
    let total = 0
{}
    return found + [total]
"""
second_sources = st.sampled_from(["[2, 3]", "[2, 3]", "(roll 2d3).faces", "shuffle([1, 3, 4])"])
bodies = st.lists(statements, min_size=1, max_size=3).map(
    lambda lines: indent("\n".join(lines), "    ")
)


@pytest.mark.slow
@settings(max_examples=100)
@given(program=joined(PROGRAM, sources, second_sources, bodies))
def test_stand_ins_and_lazy_decks_change_no_chance(program, make_pack):
    pack = make_pack({"a.rules": program})
    ways = list(every_way(pack, "main(2)"))
    failures = {outcome.message for _, outcome in ways if isinstance(outcome, Exception)}
    if failures:
        with pytest.raises(api.RuleError):
            api.load(pack).odds("main(2)")
        return
    expected = Counter()
    for chance, outcome in ways:
        expected[outcome] += chance
    assert api.load(pack).odds("main(2)").result == expected


@pytest.mark.parametrize(
    ("expression", "value", "chance"),
    [
        ("widest((roll 20d10).faces) == 20", "true", Fraction(10, 10**20)),
        ("count(distinct((roll 12d12).faces)) == 1", "true", Fraction(12, 12**12)),
        (
            "is_straight((roll 25d10).faces)",
            "true",
            sum(
                (-1) ** missing * comb(5, missing) * Fraction(10 - missing, 10) ** 25
                for missing in range(6)
            ),
        ),
        (
            "count(distinct([c / 13 rounded down for c in take(shuffle(0..51), 5)]))",
            "1",
            Fraction(33, 16660),
        ),
        ("first_ace()", "1", Fraction(1, 13)),
        ("cards_to_reach(11) == 1", "false", 1),
        ("cards_to_reach(3)", "1", Fraction(11, 13)),
    ],
)
def test_other_programs_of_the_same_sorts_are_solved(expression, value, chance, make_pack):
    rules = """
        state deck: list of int
        rule widest(faces: list of int) -> int = max(count(faces, v) for v in 1..10)
        rule is_straight(faces: list of int) -> bool = all(v in faces for v in 1..5)
        rule first_ace() -> int:
            let turned = 0
            for card in shuffle([1 if n <= 4 else 0 for n in 1..52]):
                turned += 1
                if card == 1:
                    break
            return turned
        rule cards_to_reach(target: int) -> int:
            deck = shuffle([min(rank, 10) for rank in 1..13 for suit in 1..4])
            let total = 0
            while total < target:
                total += draw(deck)
            return 52 - count(deck)
    """
    odds = api.load(make_pack({"a.rules": rules})).odds(expression)
    assert odds.unresolved == 0
    assert odds.result[value] == chance


def test_a_question_that_is_too_big_names_the_line(make_pack, rulekeep):
    rules = "rule rolls() -> list of int:\n    let coin = roll d2\n"
    rules += "    return [roll d100 for n in 1..8 + coin]"
    result = rulekeep("odds", "-p", make_pack({"a.rules": rules}), "rolls()", "--max-seconds", 1)
    assert "a.rules:3:13" in result.stderr
    assert "the states multiply here" in result.stderr
    assert "Ask for less" in result.stderr
