"""Several hands from one shuffle, against every way that the deck can fall."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest
from enumeration import every_way

import rulekeep as api

DECKS = ["1..5", "[1, 1, 2, 3, 3]", "[4, 2, 2, 1]"]
CUTS = ["take({}, {})", "take({}, {})", "drop({}, {})"]
SIZES = ["1", "2", "2", "3", "k", "k - 3", "9"]
FIGURES = [
    "sum({})",
    "count(card for card in {} where card <= 2)",
    "count(distinct({}))",
    "(1 if 3 in {} else 0)",
    "sum(take(reversed(sorted({})), 2))",
    "sum(card mod 2 for card in {})",
]


def line(random):
    hand = "deck"
    for cut in random.choices(CUTS, k=random.randint(1, 2)):
        hand = cut.format(hand, random.choice(SIZES))
    figure = f"found += [{random.choice(FIGURES).format(hand)}]"
    return random.choice([figure] * 4 + ["deck = drop(deck, 1)", "found += [deck[1]]"])


@pytest.mark.parametrize("seed", range(25))
def test_dealing_hands_together_changes_no_chance(seed, make_pack):
    random = Random(seed)
    lines = [f"let deck = shuffle({random.choice(DECKS)})", "let found = [k]"]
    lines += [line(random) for _ in range(4)]
    rules = "\n    ".join(["rule main(k: int) -> list of int:", *lines, "return found"])
    pack, expected = make_pack({"a.rules": rules}), Counter()
    for chance, outcome in every_way(pack, "main(2)"):
        expected[outcome] += chance
    assert api.load(pack).odds("main(2)").result == expected


@pytest.mark.parametrize(
    "second",
    ["let south = take(drop(deck, 5), 5)", "deck = drop(deck, 5); let south = take(deck, 5)"],
)
def test_a_second_hand_from_a_whole_deck_is_exact(second, make_pack):
    lines = ["let deck = shuffle(1..52)", "let north = take(deck, 5)", *second.split("; ")]
    lines += ["return all(c > 13 for c in north) and count(c for c in south where c <= 13) == 5"]
    rules = "\n    ".join(["rule main() -> bool:", *lines])
    odds = api.load(make_pack({"a.rules": rules})).odds("main()")
    assert odds.result["true"] == Fraction(comb(39, 5) * comb(13, 5), comb(52, 5) * comb(47, 5))
