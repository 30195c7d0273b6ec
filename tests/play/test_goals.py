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


DUEL = """
    kind Player in players:
        name: text
    question keep(who: Player, face: int) -> bool:
        default true
    question bid() -> int:
        number from 1 to 200
        default 50
    rule lead() -> int = 4 - (1 if ask keep(players.bob, 1) else 3)
    rule win() -> bool = lead() > 2
    rule aimed() -> bool = win()
    goal "win" in aimed = result
    rule auction() -> int = ask bid()
"""


@pytest.fixture
def hint(make_pack, rulekeep):
    manifest = "name: sample\nversion: 1.0.0\nrivals: players"
    players = "players: {ann: {name: Ann}, bob: {name: Bob}}"
    pack = make_pack({"a.rules": DUEL, "a.yaml": players, "pack.yaml": manifest})

    def words(start):
        return " ".join(rulekeep("play", "-p", pack, "--start", start, input="hint").stdout.split())

    return words


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ("lead()", "The mean result, which you want low: 1.00 No 3.00 Yes"),
        ("win()", "The chance of a yes, which you want low: no runs No all runs Yes"),
        ("aimed()", "The chance for Ann to win, which you want low: no runs No all runs Yes"),
    ],
)
def test_the_second_rival_is_shown_the_lowest_figure_first(hint, start, words):
    assert words in hint(start)


def test_a_hint_for_a_long_range_tries_the_default_and_counts_the_rest(hint):
    words = hint("auction()")
    assert "55.00 55 50.00 50 46.00 46" in words and words.count(".00 ") == 25
    assert "175 other answers were not tried." in words
