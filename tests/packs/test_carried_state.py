"""Saved state that moves to a library by `renamed`, or changes its shape by `carried`."""

from pathlib import Path
from textwrap import dedent

import pytest

import rulekeep as api

RELEASED = Path(__file__).parents[1] / "released" / "release_2" / "before-a-library.save"
PLAY = """
    question onward() -> bool:
        default true
    rule campaign() -> bool:
        trouble(heroes.ann)
        go camp()
    rule camp() -> bool:
        ask onward()
        trouble(heroes.bob)
        return ask onward()
"""
OLD = """
    kind Hero in heroes:
        changing weapon: int = 1
        changing place: int = 0
    kind Gear in gear:
        changing wear: int = 0
    condition held on Hero:
        changing turns: int = 1
    state purse: int = 0
    state rested: bool = false
    rule trouble(who: Hero):
        who.weapon = 4
        who.place += 2
        gear.axe.wear += 1
        apply held to who with turns: 3
        purse += 5
        rested = true
"""
LIBRARY = """
    kind Actor:
        changing position: int = 0
    kind Ware in wares:
        changing wear: int = 0
    condition afflicted on Actor:
        ailment: text
        changing turns: int
    state coin: int = 0
"""
NEW = """
    kind Hero extends Actor in heroes:
        changing weapon: list of int = [1]
    state rests: int = 0
    rule trouble(who: Hero):
        who.weapon = [4]
        who.position += 2
        wares.axe.wear += 1
        apply afflicted to who with ailment: "held", turns: 3
        coin += 5
        rests = 1
    private rule carry_weapon(who: Hero, was: int):
        who.weapon = [was]
    private rule carry_held(bearer: Hero, turns: int = 1):
        apply afflicted to bearer with ailment: "held", turns: turns
    private rule carry_rested(was: bool):
        rests = 1 if was else 0
"""
MANIFEST = """
    name: sample
    version: 2.0.0
    requires: [the-kit]
    renamed:
      purse: the_kit::coin
      Hero.place: the-kit::Actor.position
      Gear: the-kit::Ware
      gear: the-kit::wares
    carried: {Hero.weapon: carry_weapon, held: carry_held, rested: carry_rested}
"""
HEROES = "heroes: {ann: , bob: }\n"


@pytest.fixture
def second(make_pack):
    def make(rules=NEW, manifest=MANIFEST):
        make_pack({"a.rules": LIBRARY}, "the-kit")
        files = {"a.rules": rules + PLAY, "a.yaml": HEROES + "wares: {axe: }"}
        return make_pack(files | {"pack.yaml": manifest}, "second")

    return make


@pytest.fixture
def first(make_pack):
    return make_pack({"a.rules": OLD + PLAY, "a.yaml": HEROES + "gear: {axe: }"})


@pytest.mark.parametrize("format_", [2, 3])
def test_a_save_arrives_whole(first, second, format_):
    played = api.load(first).play()
    played.answer(True)
    game = api.load(second()).resume(played.save() if format_ == 3 else RELEASED.read_bytes())
    assert game.notices == ()
    assert game.value("[coin, rests, wares.axe.wear, heroes.ann.position]") == "[10, 1, 2, 2]"
    assert game.value("[who.weapon for who in heroes]") == "[[4], [4]]"
    assert game.value("[case.turns for case in active(afflicted)]") == "[3, 3]"


def test_a_mod_may_still_use_a_name_that_has_moved(second, make_pack):
    second()
    mod = make_pack({"m.rules": 'command rich:\n    say "{purse}"'}, "mod", ["sample"])
    [warning] = api.check(mod, second())
    assert "`the-kit` now calls this `coin`" in str(warning)


def test_only_what_a_mod_would_miss_is_reported_as_broken(first, second, rulekeep):
    reported = rulekeep("check", second(), "--against", first).output
    assert "`Hero.weapon` was" in reported
    assert not any(f"`{moved}`" in reported for moved in ("purse", "Hero.place", "Gear", "gear"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("the_kit::coin", "other::coin", "does not require a pack called `other`"),
        ("the_kit::coin", "the_kit::coins", "did you mean `coin`?"),
        ("rested: carry_rested", "rested: carry_restd", "did you mean `carry_rested`?"),
        ("rested: carry_rested", "rested: camp", "does not roll or ask"),
        ("Hero.weapon: carry_weapon", "Hero.weapon: carry_rested", "must take the record"),
    ],
)
def test_a_line_that_does_not_fit_is_reported(second, old, new, words):
    found = api.check(second(manifest=MANIFEST.replace(old, new)))
    assert any(words in str(each) and "pack.yaml" in str(each) for each in found)


@pytest.mark.parametrize(
    ("old", "new", "change", "carry", "value"),
    [
        ("Mood = calm", "Heat = cold", "cross", "hot if was == cross else cold", "hot"),
        ("list of Mood = []", "list of Heat = []", "[cross]", "[hot for it in was]", "[hot]"),
        (
            "optional Hero = none",
            "Heat = cold",
            "heroes.bob",
            "cold if was == none else hot",
            "hot",
        ),
        ("Mood = calm", "Hero = heroes.ann", "cross", "heroes[place(was)]", "bob"),
    ],
)
def test_a_name_of_another_type_is_carried_and_is_not_gone(
    make_pack, old, new, change, carry, value
):
    shared = "enum Mood: calm, cross\nenum Heat: cold, hot\nkind Hero in heroes\n" + dedent(PLAY)
    before = f"state temper: {old}\nrule trouble(who: Hero):\n    temper = {change}\n"
    save = api.load(make_pack({"a.rules": shared + before, "a.yaml": HEROES})).play().save()
    after = (
        f"state temper: {new}\nrule trouble(who: Hero):\n    pass\n"
        f"rule carry(was: {old.partition(' =')[0]}):\n    temper = {carry}\n"
    )
    manifest = "name: sample\nversion: 2.0.0\ncarried: {temper: carry}"
    files = {"a.rules": shared + after, "a.yaml": HEROES, "pack.yaml": manifest}
    game = api.load(make_pack(files, "second")).resume(save)
    assert (game.value("temper"), game.notices) == (value, ())
