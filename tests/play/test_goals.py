"""Which goal a hint is for, as rules call and go to one another."""

import pytest

import rulekeep as api

RULES = """
question stake() -> int:
    option 1
    option 2
    default 1

goal "stake high" in duel = result == 2
goal "stake low" in race = result == 1
goal "end odd" in festival = result mod 2 == 1

rule duel() -> int:
    ask stake()
    go last_blow()
rule last_blow() -> int = ask stake()
rule race() -> int = ask stake()

rule campaign() -> int:
    ask stake()
    go duel()
rule to_race() -> int:
    go race()
rule festival() -> int:
    ask stake()
    go race()
rule called() -> int:
    let first = to_race()
    return first + 10 * ask stake()
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("goals")
    (folder / "pack.yaml").write_text("name: g\nversion: 1.0.0\n")
    (folder / "g.rules").write_text(RULES)
    return api.load(folder)


@pytest.mark.parametrize(
    ("start", "hints"),
    [
        ("campaign()", [(None, 1, 1), ("stake high", 0, 0), ("stake high", 0, 1)]),
        ("festival()", [("end odd", 1, 1), ("stake low", 1, 0)]),
        ("called()", [("stake low", 1, 0), (None, 11, 21)]),
    ],
)
def test_a_goal_counts_from_the_go_that_enters_its_rule(rules, start, hints):
    game = rules.play(start)
    for expected in hints:
        for each in game, rules.resume(game.save()):
            hint = each._game.hint()
            assert (hint.goal, *(mean for mean, _ in hint.estimates.values())) == expected
        game.answer(1)
