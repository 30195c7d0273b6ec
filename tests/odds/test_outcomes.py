"""Results that differ are counted apart, by the solver and by both engines."""

import json

import pytest

RULES = """
    kind Thing:
        weight: int = 0
    kind Weapon extends Thing in weapons:
        parts: list of Thing
    kind Spell extends Thing in spells:
        cost: int = 0
"""
CONTENT = """
    weapons:
      fire: {parts: {tip: {}}}
      axe: {parts: {tip: {}}}
    spells: {fire: {}}
"""


@pytest.mark.parametrize(
    ("items", "names"),
    [
        ("weapons.fire, spells.fire, weapons.axe", {"weapons.fire", "spells.fire", "axe"}),
        ("spawn(weapons.fire), spawn(spells.fire)", {"weapons.fire", "spells.fire"}),
        ("weapons.fire, weapons.axe", {"fire", "axe"}),
        (
            "weapons.fire.parts.tip, weapons.axe.parts.tip",
            {"weapons.fire.parts.tip", "weapons.axe.parts.tip"},
        ),
    ],
)
def test_entries_that_share_an_id_are_counted_apart(make_pack, rulekeep, items, names):
    pack = make_pack({"a.rules": RULES, "c.yaml": CONTENT})
    sim = ["sim", "--runs", "60", "--seed", "1", "--jobs", "1", "--engine"]
    for command in ["odds"], [*sim, "python"], [*sim, "native"]:
        found = rulekeep(*command, f"pick([{items}])", "-p", pack, "--json")
        assert set(json.loads(found.stdout)["result"]) == names


def test_a_mod_does_not_rename_an_outcome(make_pack, rulekeep):
    base = make_pack({"a.rules": RULES, "c.yaml": CONTENT}, name="base")
    mod = make_pack({"c.yaml": "weapons: {axe: {}}"}, name="mod", requires=["base"])
    found = rulekeep("odds", "pick(weapons)", "-p", base, "-p", mod, "--json")
    assert set(json.loads(found.stdout)["result"]) == {"fire", "axe", "mod::weapons.axe"}
