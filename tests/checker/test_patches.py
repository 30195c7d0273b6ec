"""What each patch does, and when it cannot apply."""

from pathlib import Path

import pytest

import rulekeep as api
from rulekeep import loading


@pytest.mark.parametrize(
    ("written", "expression", "expected"),
    [
        ("at: beasts.rat.hp, set: 5", "beasts.rat.hp", "5"),
        ("at: beasts.rat.hp, add: -1", "beasts.rat.hp", "1"),
        ("at: beasts.rat.hp, remove: true", "beasts.rat.hp", "10"),
        ("at: beasts.rat, set: {name: Mouse}", "beasts.rat.hp", "10"),
        ("at: beasts.rat, set: {based_on: wolf}", "beasts.rat.hp", "8"),
        ("at: beasts.rat, remove: true", "beasts", "[wolf, dire_wolf]"),
        ("at: base::beasts.base::rat.base::hp, add: 1", "beasts.rat.hp", "3"),
        ("at: beasts.rat.threat, set: self.hp * 2", "beasts.rat.threat()", "4"),
        ("at: beasts.wolf.hp, add: 1", "beasts.dire_wolf.hp", "9"),
        ("at: beasts.dire_wolf.hp, add: 1", "[b.hp for b in beasts]", "[2, 8, 9]"),
        ("at: beasts.wolf.traits, append: tough", "beasts.wolf.traits", "[sly, tough]"),
        ("at: beasts.rat.traits, append: [tough, sly]", "beasts.rat.traits", "[tough, sly]"),
        ("at: beasts.wolf.traits, remove: base::sly", "beasts.wolf.traits", "[]"),
        ("at: beasts.rat.senses, append: no", "beasts.rat.senses", "[sight, smell, no]"),
        ("at: beasts.rat.senses, remove: sight", "beasts.rat.senses", "[smell]"),
        ("at: beasts.wolf.loot.large, add: 2", "beasts.wolf.loot", "{small: 3, large: 2}"),
        ("at: beasts.wolf.loot.small, remove: true", "beasts.wolf.loot", "{}"),
        ("at: beasts.rat.tactics.nerve, add: 2", "certain(beasts.rat.tactics).nerve", "3"),
        ("at: beasts.wolf.moves.maul.power, add: 1", "beasts.wolf.moves.maul.power", "4"),
        ("at: beasts.wolf.moves.howl, set: {then: nip}", "beasts.wolf.moves", "[nip, maul, howl]"),
        ("at: beasts.wolf.moves, append: {howl: {}}", "beasts.wolf.moves", "[nip, maul, howl]"),
        ("at: beasts.rat.moves, append: {gnaw: {}}", "beasts.rat.moves", "[gnaw]"),
        ("at: beasts.rat.moves, append: {power: 7}", "beasts.rat.moves[1].power", "7"),
        ("at: beasts.wolf.moves, remove: nip", "beasts.wolf.moves", "[maul]"),
        ("at: settings.harsh, set: yes", "harsh", "true"),
        ("at: settings.tolls, append: 3", "tolls", "[1, 2, 3]"),
        ("at: settings.tolls, remove: +1", "tolls", "[2]"),
    ],
)
def test_a_patch_applies(patch, value, written, expression, expected):
    assert value(expression, patch(written)) == expected


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("at: beast.rat.hp, set: 1", "did you mean `beasts`?"),
        ("at: beasts.rats.hp, set: 1", "did you mean `rat`?"),
        ("at: beasts.rat.HP, set: 1", "did you mean `hp`?"),
        ("at: beasts, set: 1", "not a path"),
        ("at: beasts..rat, set: 1", "not a path"),
        ("at: beasts.rat.hp", "has `at` and one of"),
        ("at: beasts.rat.hp, set: 1, add: 1", "has `at` and one of"),
        ("at: beasts.rat.hp, sett: 1", "did you mean `set`?"),
        ("at: beasts.rat.hp, set: many", "expected int"),
        ("at: beasts.rat.hp, add: many", "takes a whole number"),
        ("at: beasts.rat.hp, add: 1000000000000000000", "a number can be at most"),
        ("at: beasts.rat.name, add: 1", "`add` is for a number"),
        ("at: beasts.rat.hp, append: 1", "`append` is for a list"),
        ("at: beasts.rat.hp, remove: false", "write `remove: true`"),
        ("at: beasts.rat.hp.most, set: 1", "int has no `most`"),
        ("at: beasts.rat.size, remove: true", "`size` is not given there"),
        ("at: beasts.rat.name, remove: true", "every Beast needs `name`"),
        ("at: beasts.rat, set: {hp: 1}", "needs `name`"),
        ("at: beasts.wolf.traits, remove: tough", "`tough` is not in that list"),
        ("at: beasts.wolf.traits, append: tuogh", "did you mean `tough`?"),
        ("at: beasts.wolf.traits.sly.name, set: Sly", "no ids of their own"),
        ("at: beasts.wolf.loot.huge, set: 1", "`loot` does not take `huge`"),
        ("at: beasts.wolf.moves.mual.power, set: 1", "did you mean `maul`?"),
        ("at: beasts.wolf.moves.nip.then.power, set: 1", "a mention of `maul`"),
        ("at: beasts.wolf.moves, append: {nip: {}}", "`nip` is there already"),
        ("at: settings.hrash, set: true", "did you mean `harsh`?"),
        ("at: settings.harsh, remove: true", "a setting cannot be removed"),
    ],
)
def test_a_patch_that_cannot_apply_is_an_error_at_the_patch(patch, refusal, written, reason):
    error = refusal(patch(written))
    assert reason in error.text
    assert error.place == "mod/mod.yaml:2"


def test_a_patch_builds_on_defaults_that_name_things(make_pack, value):
    rules = """
        enum Side: left, right
        kind Tool in tools
        kind Kit in kits:
            items: list of Tool = [tools.rope, tools.pole]
            slots: map of Side to int = {left: 1}
            rolls: list of dice = [2d6kh1 + 1]
        """
    make_pack({"a.rules": rules, "a.yaml": "tools: {rope: , pole: }\nkits: {plain: }"}, "base")
    patches = """
        tools: {rope: }
        patch:
          - {at: kits.plain.items, remove: pole}
          - {at: kits.plain.slots.left, add: 1}
          - {at: kits.plain.rolls, append: d4}
        """
    mod = make_pack({"a.yaml": patches}, "mod", ["base"])
    assert value("kits.plain.items == [tools.base::rope]", mod) == "true"
    assert value("kits.plain.slots", mod) == "{left: 2}"
    assert value("kits.plain.rolls", mod) == "[2d6kh1+1, d4]"


def test_patches_in_one_file_apply_in_order(patch, value):
    mod = patch("at: beasts.rat.hp, set: 5", "at: beasts.rat.hp, add: 1")
    assert value("beasts.rat.hp", mod) == "6"


def test_the_command_line_overrules_every_pack(patch, value):
    options = ["--set", "beasts.rat.hp=7", "--set", "harsh=yes"]
    mod = patch("at: beasts.rat.hp, set: 5")
    assert value("beasts.rat.hp == 7 and harsh", mod, options=options) == "true"


@pytest.mark.parametrize(
    "assignment", ["harsh", "=1", "beasts.rat.hp=", "harsh=[", "a=\udcff", "a=1\nb: 2"]
)
def test_a_bad_assignment_is_refused(base, rulekeep, assignment):
    result = rulekeep("run", "-p", base, "--set", assignment, "1")
    assert result.exit_code != 0
    assert "--set" in result.output


def test_removing_what_is_still_used_blames_the_patch(patch, refusal):
    error = refusal(patch("at: traits.sly, remove: true"))
    assert "`traits.sly` cannot be removed while it is still used" in error.text
    assert (error.place, error.related) == ("mod/mod.yaml:2", ["base/content.yaml:9"])


def test_an_entry_can_be_removed_along_with_its_uses(patch, value):
    mod = patch("at: traits.sly, remove: true", "at: beasts.wolf.traits, remove: sly")
    assert value("traits", mod) == "[tough]"


def test_a_removed_entry_can_still_be_a_base(patch, value):
    assert value("[b.hp for b in beasts]", patch("at: beasts.wolf, remove: true")) == "[2, 8]"


def test_a_removed_entry_takes_its_own_packs_tests_with_it(base, patch):
    tests = 'test "rat":\n    expect beasts.rat.hp == 2\ntest "heal":\n    expect heal() == 1\n'
    (base / "tests.rules").write_text(tests, "utf-8")
    program = loading.load([patch("at: beasts.rat, remove: true")]).runnable()
    assert [test.name for test in program.tests] == ["heal"]


def test_a_removed_entry_cannot_be_patched(patch, refusal):
    patch("at: beasts.rat, remove: true", name="cull")
    error = refusal(patch("at: beasts.rat.hp, set: 1", requires=["cull"]))
    assert "has been removed" in error.text
    assert error.related == ["cull/mod.yaml:2"]


BEASTS = {
    "kinds.rules": """
        kind Beast in beasts:
            hp: int = 1
            name: text = ""
            bite: dice = 1
        """,
    "beasts.yaml": "beasts:\n  wolf: {hp: 8}\n  cub: {based_on: wolf}\n",
}


def errors(*packs):
    return loading.load(packs).errors


def test_removing_an_inherited_field_works_or_says_why_not(make_pack, result):
    """Cataclysm-DDA 56877."""
    make_pack(BEASTS, "base")

    def removing(field):
        patch = f"patch: [{{at: beasts.cub.{field}, remove: true}}]"
        return make_pack({"a.yaml": patch}, field, ["base"])

    assert result("[beasts.cub.hp, beasts.wolf.hp]", "-p", removing("hp")) == "[1, 8]"
    assert [one.code.value for one in errors(removing("bite"))] == ["patch"]


THINGS = 'kind Thing in things:\n    name: text = ""\n    tags: list of text\n'


def test_a_new_field_with_no_default_is_one_error_in_the_mod(make_pack):
    make_pack({"a.rules": THINGS, "c.yaml": "things: {bow: {}, axe: {}}"}, "base")
    [error] = api.check(
        make_pack({"m.rules": "extend kind Thing:\n    worth: int"}, "mod", ["base"])
    )
    assert (Path(error.file).name, error.line) == ("m.rules", 2)
