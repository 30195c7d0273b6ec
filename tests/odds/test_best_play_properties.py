"""`solve` on generated games, against `odds` and against trying every strategy."""

from fractions import Fraction
from itertools import product
from random import Random
from textwrap import indent

import pytest

from rulekeep import loading
from rulekeep.chance.budget import Limits
from rulekeep.query.best_play import find_best_play
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep.runtime.errors import RuleError

GAMES = 20
PRELUDE = """
kind Side in sides:
    size: int = 1
state deck: list of int = [0, 1, 2]
state secret: int = 0
state score: int = 0
question guess(seen: int) -> int:
    number from 0 to 2
question again() -> bool:
    default false
question move(who: Side, at: int) -> int:
    number from 1 to 2
"""
STEPS = [
    "secret = pick([0, 1, 1, 2])",
    "deck = shuffle(deck)",
    "secret = deck[2]",
    'say "It is {secret}."',
    'say "The top is {deck[1] > 0}."',
    "score += 1 if ask guess(0) == secret else 0",
    "score += 2 if ask guess(deck[1]) == deck[2] else -1",
    "score += (ask guess(roll d2)) * (secret - 1)",
    "while ask again():\n    if roll d2 == 1:\n        break\n    score = (score + 1) mod 3",
    "while roll d3 == 1:\n    secret = (secret + ask guess(score)) mod 3",
    "if roll d2 == 1:\n    deck = reversed(deck)",
]
GUESSES = ["1", "seen mod 3", "secret", "deck[1]", "deck[3]", "usual(guess(0))", "score mod 3"]
AGAINS = ["false", "true", "score < 1", "secret == 1", "deck[2] == 0"]


def checked(make_pack, rules, policy=None):
    pack = make_pack({"a.rules": PRELUDE + rules, "a.yaml": "sides: {us: {}, them: {}}"})
    return Query(loading.find([pack]), "game()", policy=policy).check()


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_policy_is_worth_what_its_odds_say(seed, make_pack):
    random = Random(seed)
    steps = [
        *random.choices(STEPS[:3], k=1),
        *random.choices(STEPS, k=3),
        random.choice(STEPS[5:8]),
    ]
    type_, result = random.choice([("int", "score"), ("bool", "score > 0")])
    body = indent("\n".join([*steps, f"return {result}"]), "    ")
    answers = f"answer guess = {random.choice(GUESSES)}\n    answer again = {random.choice(AGAINS)}"
    rules = f"rule game() -> {type_}:\n{body}\npolicy own:\n    {answers}\n"
    query = checked(make_pack, rules, random.choice(["own", "own", "own", "random", "first"]))
    odds = solve(query).result.odds
    truth = odds.mean if type_ == "int" else odds.chance("true")
    solution = find_best_play(query, Limits(), lambda nodes: None)
    assert solution.reason is None and odds.is_exact
    low, high = solution.verdict.bounds
    assert low <= truth <= high < low + Fraction(1, 10**9)
    assert truth <= solution.bounds.high or not solution.verdict.is_fair


def outcome(places, picks):
    """The chance of each score and of never ending (None), by elimination, from place 0."""
    rows = {}
    for at, (_, targets) in enumerate(places):
        taken = [targets[picks[at]]] if at in picks else targets
        rows[at] = {to: Fraction(taken.count(to), len(taken)) for to in taken}
    rows["start"] = {0: Fraction(1)}
    for at in range(len(places)):
        row = rows.pop(at)
        leaving = 1 - row.pop(at, 0)
        row = {to: chance / leaving for to, chance in row.items()} if leaving else {None: 1}
        for other in rows.values():
            through = other.pop(at, 0)
            for to, chance in row.items() if through else ():
                other[to] = other.get(to, 0) + through * chance
    return rows["start"]


def strategies(places, side):
    own = [at for at, (sort, _) in enumerate(places) if sort == side]
    return [dict(zip(own, picks, strict=True)) for picks in product((0, 1), repeat=len(own))]


def worth(places, ours, is_chance, sign):
    """Against the most spiteful opponent. A mean is the worst of all if the game may never end."""
    found = []
    for theirs in strategies(places, "them"):
        chances = outcome(places, ours | theirs)
        if is_chance:
            found.append(sum(chance for end, chance in chances.items() if end and int(end) > 0))
        elif None in chances:
            return float("-inf")
        else:
            found.append(sign * sum(int(end) * chance for end, chance in chances.items()))
    return min(found)


@pytest.mark.parametrize("seed", range(GAMES))
def test_best_play_is_the_best_of_all_strategies(seed, make_pack):
    random = Random(seed)
    targets = [*range(6), "-3", "0", "2", random.choice(["3", "1000000000000000"])]
    sorts = ["us", *random.choices(["us", "dice", "dice", "them"], k=5)]
    places = [(sort, random.sample(targets, 2)) for sort in sorts]
    is_chance, sign = random.choice([(True, 1), (False, 1), (False, -1)])
    type_, test = ("bool", " > 0") if is_chance else ("int", "")
    rules = f"rule game() -> {type_}:\n    go at_0()\n"
    for at, (sort, ways) in enumerate(places):
        one, two = (f"return {to}{test}" if isinstance(to, str) else f"go at_{to}()" for to in ways)
        asked = "roll d2" if sort == "dice" else f"ask move(sides.{sort}, {at})"
        rules += f"rule at_{at}() -> {type_}:\n    if {asked} == 1:\n        {one}\n    {two}\n"
    reached = {0}
    for _ in places:
        reached |= {to for at in reached for to in places[at][1] if isinstance(to, int)}
    opponent = "them" if any(sorts[at] == "them" for at in reached) else None
    best = max(worth(places, ours, is_chance, sign) for ours in strategies(places, "us"))
    asked = checked(make_pack, rules), Limits(), lambda nodes: None
    if best == float("-inf"):
        with pytest.raises(RuleError, match="may never end"):
            find_best_play(*asked, minimises=sign < 0, opponent=opponent)
        return
    solution = find_best_play(*asked, minimises=sign < 0, opponent=opponent)
    assert solution.bounds == (sign * best, sign * best)
