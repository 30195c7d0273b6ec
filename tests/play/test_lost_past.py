"""In a save with no past, a lot of a bundled pack is a secret only if a mod has a hand in it."""

import json

import pytest

import rulekeep as api
from rulekeep.play.knowledge.guarding import Guard
from rulekeep.play.knowledge.minds import LOST

GAME = """
kind Omen in omens:
    name: text = "Omen"
    chance: int = 100
    one_of: list of Omen
    changing has_come: bool = false

question door() -> bool:
    option true:
        preview "Doom": omens.doom.has_come
    option false

rule campaign() -> bool:
    heed(omens.doom)
    greet(stranger())
    go leave()

rule heed(omen: Omen):
    let odds = omen.chance
    omen.has_come = odds >= 100 or pick({true: odds, false: 100 - odds})
    if omen.one_of != []:
        heed(pick(omen.one_of))

rule stranger() -> Omen = pick(omens)

rule greet(omen: Omen):
    show meeting(omen.name)

view meeting(name: text):
    say "You meet {name}."

rule leave() -> bool = ask door()
"""
PATCH = "patch: [{{at: omens.doom.{}, set: {}}}]"


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        ({"m.yaml": "omens: {raven: {name: Raven}}"}, ""),
        ({"m.yaml": "omens: {raven: {name: Luck}}"}, LOST),
        ({"m.rules": "replace view meeting(name: text):\n    pass"}, LOST),
        ({"m.rules": "wrap rule leave() -> bool = not original()"}, ""),
        ({"m.yaml": PATCH.format("chance", 50)}, LOST),
        ({"m.yaml": PATCH.format("one_of", "[luck]")}, LOST),
        ({"m.rules": "wrap rule heed(omen: Omen):\n    original(new Omen(chance: 50))"}, LOST),
        ({"m.rules": "replace rule greet(omen: Omen):\n    omen.has_come = false"}, LOST),
    ],
)
def test_a_mod_cannot_leak_by_a_bundled_lot(make_pack, monkeypatch, files, doubt):
    omens = "omens: {doom: {name: Doom}, luck: {name: Luck}}"
    game = make_pack({"g.rules": GAME, "g.yaml": omens}, "game")
    rules = api.load(game, make_pack(files, requires=["game"]))
    monkeypatch.setattr("rulekeep.play.knowledge.guarding.guard_of", guard_with_game_bundled)
    document = json.loads(rules.play(seed=1).save())
    del document["past"]
    assert rules.resume(json.dumps(document)).previews("true")[0].doubt == doubt


def guard_with_game_bundled(game, opening):
    guard = Guard(game, opening)
    guard._bundled = ["game"]
    return guard
