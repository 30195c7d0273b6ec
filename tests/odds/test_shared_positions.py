"""Each way in which `solve` shares work between positions, against `solve` without it."""

from fractions import Fraction
from random import Random
from textwrap import indent

import pytest

from rulekeep import loading
from rulekeep.chance.budget import Limits
from rulekeep.exact import emit
from rulekeep.exact.best_play import beliefs, solving
from rulekeep.exact.best_play.stretches import NoStretch, Stretches
from rulekeep.exact.best_play.totals import RunningTotals
from rulekeep.query.best_play import find_best_play
from rulekeep.query.query import Query

SCORING = """
state score: int = 0
state mark: int = 1
question take_it(face: int) -> bool:
    default true
question among(most: int) -> int:
    for n in 1..most + mark:
        option n
rule points() -> int:
    let face = roll d3
    return face if ask take_it(face) else roll d4 - 2
rule plus(a: int, b: int) -> int = a + b
rule bump(by: int):
    score += by
rule capped(most: int) -> int = count(n for n in 1..most where n > score)
rule game() -> int = turn(2, 0)
policy own:
    answer take_it = face + score > 2
    answer among = 1
rule turn(left: int, total: int) -> int:
    if left == 0:
        return {}
    let got = points()
{}
    {}
"""
ADDING = [
    "total += got",
    "total = plus(total, points())",
    "total -= ask among(2)",
    "bump(got)",
    "score += points()",
    "mark = got mod 2",
    "for n in 1..got:\n    total += n",
    "total += 3 if got > 1 else -7",
    "while roll d2 == 1:\n    mark = 1 - mark",
]
NOTICING = [
    "total += total",
    "total = got - total",
    "score = total",
    "total = max(total, 1)",
    "got = capped(3)",
    "if roll d2 == 1:\n    total = 0",
    "if ask take_it(1):\n    return got",
    "if score > 2:\n    got = 0",
    "for n in 1..2:\n    got = total\n    if n == mark:\n        break\n    got = 1",
]
ENDS = [
    "total + score",
    "total + score",
    "total",
    "score",
    "total * score",
    "min(total, 3) + score",
]
ONWARD = [
    "go turn(left - 1, total + got)",
    "return got + turn(left - 1, total)",
    "return total + turn(left - 1, got)",
    "return turn(left - 1, total) - got",
    "return got - turn(left - 1, total)",
    "return max(2, got + turn(left - 1, total))",
]


def solved(pack, policy=None, expression="game()", **options):
    query = Query(loading.find([pack]), expression, policy=policy).check()
    return find_best_play(query, Limits(), lambda nodes: None, **options)


@pytest.mark.parametrize("seed", range(20))
def test_sharing_totals_changes_no_value(seed, make_pack, monkeypatch):
    random = Random(seed)
    steps = [random.choice(ADDING), random.choice(ADDING + NOTICING)]
    random.shuffle(steps)
    body = indent("\n".join(steps), "    ")
    pack = make_pack({"a.rules": SCORING.format(random.choice(ENDS), body, random.choice(ONWARD))})
    policy, minimises = random.choice([None, None, "own"]), random.random() < 0.3
    shared = solved(pack, policy, minimises=minimises)
    monkeypatch.setattr(RunningTotals, "_find", lambda self, thens: None)
    monkeypatch.setattr(solving, "remember_results", lambda runner: None)
    plain = solved(pack, policy, minimises=minimises)
    assert shared.bounds == plain.bounds and plain.bounds.low == plain.bounds.high
    assert not policy or shared.verdict.bounds == plain.verdict.bounds


@pytest.mark.parametrize(
    ("end", "step", "onward"),
    [
        ("total", "pass", "go turn(left - 1, total + got)"),
        ("0", "pass", "return got + turn(left - 1, 0)"),
        ("score", "bump(got)", "go turn(left - 1, 0)"),
    ],
)
def test_a_running_total_does_not_multiply_the_positions(end, step, onward, make_pack):
    pack = make_pack({"a.rules": SCORING.format(end, f"    {step}", onward)})
    solution = solved(pack, expression="turn(40, 0)")
    assert solution.bounds == (80, 80) and solution.positions < 40 * 15
    assert [row.when for row in solution.tables[0].rows] == [{}]


def test_a_total_that_grows_in_a_loop_is_still_solved(make_pack):
    step = "    while roll d2 == 1:\n        total += 1"
    pack = make_pack({"a.rules": SCORING.format("total", step, "return total + got")})
    low, high = solved(pack, expression="turn(1, 0)").bounds
    assert low <= 3 <= high and low > 3 - Fraction(1, 10**6)


SECRETS = """
kind Token in tokens:
    worth: int = 0
state deck: list of int = [0, 1, 2]
state secret: int = 0
question guess(seen: int) -> int:
    number from 0 to 1
rule card() -> int = min(1, pick(0..2))
rule told() -> int:
    let drawn = card()
    say "It is {{drawn}}."
    return drawn
rule bid(start: int) -> int:
    let held = start
    while held < 2 and ask guess(held mod 2) == 1:
        held += 1 + card()
    return held
rule game() -> int:
    let hole = card()
    let score = ask guess(0)
{}
    return score + (2 if ask guess(0) == hole else 0)
"""
HIDING = [
    "score += bid(card()) mod 3",
    "score += told() * hole",
    "if card() == 1:\n    score += ask guess(1)\nelse:\n    score -= 3 * ask guess(1)",
    "if hole == 1:\n    score += ask guess(1)\nelse:\n    score += 2 * ask guess(1)",
    "hole = (hole + told()) mod 2",
    "repeat 2 times:\n    score = (score + bid(hole)) mod 3",
    "repeat 3 times:\n    if ask guess(0) == card():\n        continue\n    hole = 1 - hole",
    "repeat 2 times:\n    if ask guess(score) == hole:\n        break\n    score -= 1",
    "deck = shuffle(deck)\nscore += deck[1 + ask guess(deck[3])]",
    "secret = card()\nscore += bid(0) * secret - 1",
    "secretly:\n    hole = (hole + roll d3) mod 2",
    "score += (roll d2) * ask guess(hole * card())",
    "let token = spawn(tokens.one, worth: card())\nscore += token.worth * bid(1)",
    'let more = card()\nsay "{hole + more > 0}"',
]


@pytest.mark.parametrize("seed", range(20))
def test_sharing_stretches_changes_no_value(seed, make_pack, monkeypatch):
    def refuse(self, spots, value):
        raise NoStretch

    body = indent("\n".join(Random(seed).sample(HIDING, 2)), "    ")
    pack = make_pack({"a.rules": SECRETS.format(body), "a.yaml": "tokens: {one: {}}"})
    shared = solved(pack)
    monkeypatch.setattr(Stretches, "after", refuse)
    monkeypatch.setattr(emit, "with_last_turns", lambda flat: flat)
    monkeypatch.setattr(beliefs, "_by_place", lambda belief: [belief])
    plain = solved(pack)
    assert shared.bounds == plain.bounds and plain.bounds.low == plain.bounds.high


@pytest.mark.parametrize(("minimises", "value"), [(False, 1), (True, 0)])
def test_a_player_does_not_know_which_line_asks(minimises, value, make_pack):
    rules = """
        question bet() -> bool:
            default true
        rule game() -> int:
            if pick(1..2) == 1:
                return 3 if ask bet() else 0
            return -1 if ask bet() else 0
    """
    assert solved(make_pack({"a.rules": rules}), minimises=minimises).bounds == (value, value)
