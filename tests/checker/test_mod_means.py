"""Patches of many entries, roll tables, private names, and changes to a condition."""

import pytest

import rulekeep as api

BASE = {
    "a.rules": """
        kind Egg:
            chance: int = 0
            into: text = ""
        kind Beast in beasts:
            bite: int = 1
            reach: optional int
            egg: optional Egg
            finds: map of int to text
        event tick()
        value armour(beast: Beast):
            pass
        condition hot on Beast:
            heat: int = 1
            modify armour when beast == bearer:
                add -self.heat
            until tick
        private rule secret() -> int = 7
        private enum Hush: quiet
        rule told() -> int = secret()
        rule heated() -> list of int:
            apply hot to beasts.wolf
            let before = armour(beasts.wolf)
            announce tick()
            return [before, armour(beasts.wolf)]
    """,
    "a.yaml": """
        beasts:
          wolf: {bite: 3, reach: 5, egg: {chance: 70, into: pup}}
          dire: {based_on: wolf}
          old: {based_on: wolf, bite: 2, reach: none}
          rat:
    """,
}


@pytest.fixture
def mods(make_pack):
    def make(*texts):
        make_pack(BASE, "base")
        suffixes = (
            ".rules" if text.startswith(("rule", "extend", "replace")) else ".yaml"
            for text in texts
        )
        files = ({f"m{suffix}": text} for suffix, text in zip(suffixes, texts, strict=True))
        return [make_pack(each, f"mod{n}", ["base"]) for n, each in enumerate(files)]

    return make


def result(packs, expression):
    return api.load(*packs).run(expression).result


def errors(packs):
    return [str(found) for found in api.check(*packs) if found.severity == "error"]


@pytest.mark.parametrize(
    ("patches", "bites"),
    [
        (["{at: beasts.*.bite, add: 1}"], "[4, 4, 3, 2]"),
        (["{at: beasts.*.bite, multiply: 150%}"], "[5, 5, 3, 2]"),
        (["{at: beasts.*.bite, set: 9}, {at: beasts.rat.bite, set: 0}"], "[9, 9, 9, 0]"),
        (["{at: beasts.*.bite, multiply: 2}", "{at: beasts.rat.bite, set: 4}"], "[6, 6, 4, 8]"),
        (["{at: beasts.rat.bite, multiply: 3}", "{at: beasts.*.bite, add: 1}"], "[4, 4, 3, 6]"),
        (["{at: beasts.dire.bite, set: 7}", "{at: beasts.*.bite, add: 1}"], "[4, 8, 3, 2]"),
        (["{at: beasts.*.bite, add: 1}", "{at: beasts.rat, remove: true}"], "[4, 4, 3]"),
    ],
)
def test_patches_reach_each_entry_once_in_either_load_order(mods, patches, bites):
    for ordered in patches, patches[::-1]:
        packs = mods(*(f"patch: [{patch}]" for patch in ordered))
        assert result(packs, "[beast.bite for beast in beasts]") == bites


def test_a_patch_of_every_entry_passes_over_none(mods):
    packs = mods("patch: [{at: beasts.*.reach, add: 5}]")
    assert result(packs, "[beast.reach for beast in beasts]") == "[10, 10, none, none]"


@pytest.mark.parametrize(
    ("change", "chances"),
    [("add: 5", "[75, 75, 75]"), ("multiply: 2", "[140, 140, 140]"), ("set: 1", "[1, 1, 1, 1]")],
)
def test_a_patch_of_every_entry_makes_a_record_only_if_it_sets(mods, change, chances):
    packs = mods(f"patch: [{{at: beasts.*.egg.chance, {change}}}]")
    eggs = "[certain(beast.egg).chance for beast in beasts where beast.egg != none]"
    assert result(packs, eggs) == chances


NESTS = {
    "a.rules": """
        kind Egg:
            chance: int = 0
        kind Nest in nests:
            eggs: list of Egg
            rows: map of range to Egg
            twigs: map of text to int
            size: formula() -> int = 1
    """,
    "a.yaml": """
        nests:
          full: {eggs: {a: , b: }, rows: {1: {chance: 3}}, twigs: {oak: 2}}
          poor: {eggs.b.chance: 4, size: 1 + 1}
    """,
}


@pytest.mark.parametrize(
    ("patch", "field", "counts"),
    [
        ("eggs, remove: a", "eggs", "[1, 1]"),
        ("rows.1.chance, add: 1", "rows", "[1, 0]"),
        ("twigs.oak, multiply: 2", "twigs", "[1, 0]"),
        ("twigs.oak, add: 2", "twigs", "[1, 1]"),
    ],
)
def test_a_patch_of_every_entry_passes_over_what_is_not_there(make_pack, patch, field, counts):
    pack = make_pack(NESTS | {"p.yaml": f"patch: [{{at: nests.*.{patch}}}]"})
    assert result([pack], f"[count(nest.{field}) for nest in nests]") == counts


def test_a_patch_of_every_entry_names_the_one_that_it_does_not_fit(make_pack):
    [error] = errors([make_pack(NESTS | {"p.yaml": "patch: [{at: nests.*.size, add: 1}]"})])
    assert "cannot apply to `nests.poor`" in error


def test_a_patch_is_not_blamed_for_a_base_that_is_misspelt(make_pack):
    text = "nests: {new: {based_on: ful}}\npatch: [{at: nests.new.eggs, remove: a}]"
    [error] = errors([make_pack(NESTS | {"p.yaml": text})])
    assert "did you mean `full`?" in error


def test_a_path_as_a_key_makes_a_record_by_id_unless_there_is_a_base(make_pack):
    assert result([make_pack(NESTS)], "nests.poor.eggs[1].chance") == "4"
    slip = {"b.yaml": "nests: {new: {based_on: full, eggs.c.chance: 1}}"}
    [error] = errors([make_pack(NESTS | slip, "other")])
    assert "`c` is not given there" in error


def test_an_optional_pack_must_be_listed(mods):
    [error] = errors(mods("patch: [{at: beasts.rat.bite, add: 5, if_loaded: winter}]"))
    assert "add `optional: [winter]`" in error


def test_one_inner_field_can_be_changed_and_replacing_them_all_is_warned_of(mods):
    packs = mods(
        "beasts:\n  a: {based_on: wolf, egg.into: cub}\n  b: {based_on: wolf, egg: {into: cub}}"
    )
    assert (
        result(packs, "[certain(beasts.a.egg).chance, certain(beasts.b.egg).chance]") == "[70, 0]"
    )
    [warning] = (found for found in api.check(*packs) if found.code == "replaced-whole")
    assert (warning.line, "`egg.into:`" in warning.hint) == (3, True)


def test_a_private_name_is_its_own_packs_alone(mods):
    [error] = errors(mods("rule peek() -> int = secret()"))
    assert "`base` has one, but keeps it private" in error
    assert errors(mods('rule peek() -> text = "{quiet}"'))
    packs = mods("rule secret() -> int = 1\nrule both() -> int = secret() + told()")
    assert result(packs, "both()") == "8"
    assert "hidden-name" not in {found.code for found in api.check(*packs)}


EXTEND = "extend condition hot:\n    modify armour when beast == bearer:\n        add -10"
REPLACE = """replace condition hot on Beast:
    heat: int = 5
    modify armour when beast == bearer:
        add self.heat
"""


@pytest.mark.parametrize(
    ("changes", "armours"),
    [([EXTEND], "[-11, 0]"), ([REPLACE], "[5, 5]"), ([EXTEND, REPLACE], "[-5, -5]")],
)
def test_a_condition_can_be_extended_or_replaced(mods, changes, armours):
    assert result(mods(*changes), "heated()") == armours


def test_two_replacements_conflict(mods):
    [error] = errors(mods(REPLACE, REPLACE))
    assert "`hot` is replaced twice" in error
