"""What `solve` says around its value. Each figure here is worked out by hand."""

import pytest

import rulekeep as api
from rulekeep.exact.best_play import strategy

QUESTIONS = """
    kind Foe in foes:
        name: text
    question digs() -> bool:
        default false
    question jumps(face: int, wet: bool) -> bool:
        default true
    question tips(seen: optional int) -> bool:
        default true
    question hits(among: list of Foe) -> Foe:
        for foe in among:
            option foe
    rule game() -> int:
"""


@pytest.fixture
def solve(make_pack):
    def solved(*lines, policy=None):
        rules = QUESTIONS + "".join(f"        {line}\n" for line in lines)
        pack = make_pack({"a.rules": rules, "a.yaml": "foes: {a: {name: Rat}, b: {name: Rat}}"})
        return api.load(pack).solve("game()", policy=policy)

    return solved


def rows(best):
    return [
        (*row["when"].values(), row["answer"], round(row["share"], 4), round(row["accuracy"], 4))
        for row in best.answers
    ]


def mistakes(best):
    return [
        (
            *row["when"].values(),
            row["answer"],
            row["best"],
            round(row["times"], 4),
            round(row["cost"], 4),
        )
        for row in best.mistakes
    ]


def test_a_range_names_the_decisions_with_no_such_number_that_it_covers(solve):
    best = solve(
        "if roll d2 == 1:",
        "    return 2 if ask digs() else 0",
        "let depth: int = roll d4",
        "return 2 * depth if ask digs() else 5",
    )
    assert rows(best) == [("up to 2", "no", 0.25, 1), ("3 or more, or -", "yes", 0.75, 1)]


def test_a_number_that_may_be_none_is_told_by_ranges(solve):
    best = solve("let n: int = roll d20", "return 2 * n if ask tips(none if n == 1 else n) else 21")
    expected = ("up to 10", "no", 0.45, 1), ("11 to 20", "yes", 0.5, 1), ("none", "no", 0.05, 1)
    assert rows(best) == list(expected)


def test_a_roll_is_told_by_ranges_of_its_total(solve):
    best = solve("let dice = roll 2d10", "return 2 * dice.total if ask digs() else 21")
    assert rows(best) == [("up to 10", "no", 0.45, 1), ("11 or more", "yes", 0.55, 1)]


def test_decisions_that_read_alike_are_one_row_which_says_how_often_it_is_right(solve):
    best = solve(
        "if roll d4 == 1:", "    return 2 if ask digs() else 0", "return 0 if ask digs() else 6"
    )
    assert rows(best) == [("no", 1, 0.75)]


def test_decisions_too_rare_to_be_looked_at_still_count_in_how_often(solve, monkeypatch):
    monkeypatch.setattr(strategy, "_MOST_DECISIONS", 1)
    monkeypatch.setattr(strategy, "_LEAST_OF_A_TABLE", 1)
    best = solve(
        "let face = min(2, (roll d4).total)",
        "if ask jumps(face, false):",
        "    return 0 if face == 1 else 3",
        "return 1 if ask digs() else 0",
    )
    assert rows(best) == [("yes", 0.75, 1), ("yes", 1, 1)]


@pytest.mark.parametrize("pair", ["[foes.a, foes.b]", "[spawn(foes.a), spawn(foes.a)]"])
def test_answers_with_one_name_are_told_apart(pair, solve):
    best = solve(
        f"let pair = {pair}", "return 1 if (ask hits(pair)) == pair[2] else 0", policy="first"
    )
    assert rows(best) == [("Rat (2 of 2)", 1, 1)]
    assert mistakes(best) == [("Rat, Rat", "Rat (1 of 2)", "Rat (2 of 2)", 1, 1)]


def test_a_mistake_shows_what_sets_it_apart_from_good_answers(solve):
    best = solve(
        "let wet = roll d2 == 1",
        "let face: int = roll d4",
        "return (face - 3 if wet else face) if ask jumps(face, wet) else 0",
        policy="usual",
    )
    assert mistakes(best) == [
        ("1", "yes", "yes", "no", 0.125, 2),
        ("2", "yes", "yes", "no", 0.125, 1),
    ]


def test_mistakes_are_counted_to_the_end_of_a_long_loop(solve):
    best = solve(
        "while roll d200 > 1:",
        "    if not ask digs() and roll d200 == 1:",
        "        return 0",
        "return 1",
        policy="usual",
    )
    assert mistakes(best) == [("no", "yes", round(199 * 200 / 399, 4), 0.005)]


@pytest.mark.parametrize(
    ("prize", "expected"),
    [
        (1, [("no", "yes", 1, 9.3333)]),
        (5, [("no", "yes", 1, 8.3333), ("0", "no", "yes", "no", 1, 1)]),
    ],
)
def test_a_mistake_is_not_judged_by_a_hidden_card(prize, expected, solve):
    best = solve(
        "if ask digs():",
        "    return 10",
        "if pick(1..3) == 1:",
        f"    return 0 if ask jumps(0, false) else {prize}",
        "return 1 if ask jumps(0, false) else 0",
        policy="usual",
    )
    assert mistakes(best) == expected


@pytest.mark.parametrize("costly", [1, 2])
def test_a_mistake_counts_wherever_a_hidden_card_lies_and_does_not_show_it(costly, solve):
    best = solve(
        "let card = pick(1..2)",
        f"if card == {costly}:",
        "    return card if ask jumps(0, false) else card + 3",
        "return card if ask jumps(0, false) else card",
        policy="usual",
    )
    assert mistakes(best) == [("0", "no", "yes", "no", 1, 1.5)]
