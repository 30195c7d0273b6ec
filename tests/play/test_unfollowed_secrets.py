"""What is told where the rules alone must say whether a secret can be read."""

from fractions import Fraction

import pytest

import rulekeep as api
from rulekeep.play.advice import advice_for
from rulekeep.play.explaining import WITHHELD
from rulekeep.play.knowledge.minds import TOO_MANY

PLAYERS = "players: {ann: {}, bob: {}}\n"
STEERED = """
state lit: bool = false
question step(bonus: int, p: Player) -> int:
    let kept = lit
    for n in 1..2:
        option n:
            preview "Lit": lit
            preview "Kept": kept
            preview "Reach": roll d6 + bonus > n + 4
kind Player in players

## A lamp is lit.
rule light():
    lit = true
    say "Click."
## Nothing happens.
rule fail_to_light():
    say "Click."
## There is always a door.
rule door(number: int):
    say "Door {number} is shut."

rule hidden() -> bool:
    secretly:
        let face = roll d4!
    return face > 2
rule by_a_call():
    if hidden():
        light()
    else:
        fail_to_light()
rule by_leaving():
    if hidden():
        return
    lit = true
rule by_breaking():
    for n in 1..2:
        if hidden():
            break
        lit = true
rule by_a_line_that_may_not_come():
    let is_lit = hidden()
    if false:
        say "Lit: {is_lit}"
    lit = is_lit
rule game(way: int) -> int:
    door(way)
    if way == 1:
        by_a_call()
    elif way == 2:
        by_leaving()
    elif way == 3:
        by_breaking()
    else:
        by_a_line_that_may_not_come()
    return ask step(1, players.ann)
"""


@pytest.fixture(scope="module")
def steered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steered")
    files = {"pack.yaml": "name: g\nversion: 1.0.0\n", "g.rules": STEERED, "p.yaml": PLAYERS}
    for name, text in files.items():
        (folder / name).write_text(text)
    return api.load(folder)


def pair(rules, way):
    games = (rules.play(f"game({way})", seed=seed) for seed in range(20))
    by_secret = {}
    while len(by_secret) < 2:
        game = next(games)
        by_secret[game.value("lit")] = game
    return by_secret.values()


@pytest.mark.parametrize("way", [1, 2, 3, 4])
def test_what_a_secret_steers_has_no_figure(steered, way):
    for game in pair(steered, way):
        lit, kept, reach = game.previews("2")
        assert lit.doubt == kept.doubt == TOO_MANY and reach.chances["true"] == Fraction(1, 6)


def test_why_names_a_rule_only_if_no_other_has_such_a_line(steered):
    for game in pair(steered, 1):
        told = [(reason.example, reason.text) for reason in game._game.why()]
        assert told == [("Door 1 is shut.", "There is always a door."), ("Click.", WITHHELD)]


GUESSING = """
kind Player in players:
    changing hand: list of int
state killer: int = 0
state clue: int = 0

question wait() -> bool:
    option true
question accuse(p: Player, told: int) -> int:
    say "The clue is {clue}."
    for n in p.hand:
        option n

rule highest(who: Player) -> int = max(who.hand)
policy bot:
    answer accuse = ANSWER

rule campaign() -> bool:
    ask wait()
    killer = pick({1: 1, 2: 1, 3: 2})
    players.ann.hand = [1, 2, 3]
    players.bob.hand = [killer]
    clue = 3 if killer == 3 else 1
    return ask accuse(players.ann, 2) == killer
"""


@pytest.mark.parametrize(
    ("answer", "chance"),
    [
        ("killer", None),
        ("highest(players.bob)", None),
        ("highest(p)", 1 / 2),
        ("max(choices(accuse(p, told)))", 1 / 2),
        ("clue", 3 / 4),
        ("told", 1 / 4),
    ],
)
def test_a_hint_is_for_play_that_does_not_peek(answer, chance, make_pack):
    folder = make_pack({"g.rules": GUESSING.replace("ANSWER", answer), "p.yaml": PLAYERS})
    with (folder / "pack.yaml").open("a") as manifest:
        manifest.write("\npolicy: bot\n")
    game = api.load(folder).play()
    assert game.hint()["true"] == pytest.approx(chance or 1 / 3, abs=0.03)
    assert ("might peek" in advice_for(game._game).remark) == (chance is None)


def test_a_number_that_is_shown_with_its_sign_is_no_secret_from_a_hint(make_pack):
    rules = GUESSING.replace("ANSWER", "clue").replace("{clue}", "{signed(clue)}")
    folder = make_pack({"g.rules": rules, "p.yaml": PLAYERS})
    with (folder / "pack.yaml").open("a") as manifest:
        manifest.write("\npolicy: bot\n")
    game = api.load(folder).play()
    assert game.hint()["true"] == pytest.approx(3 / 4, abs=0.03)
    assert "might peek" not in advice_for(game._game).remark
