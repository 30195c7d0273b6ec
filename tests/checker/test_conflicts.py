"""Two mods that change one thing. Each case is tried in both load orders."""

import pytest

from rulekeep import loading

ORDERS = pytest.mark.parametrize("names", [("a", "b"), ("b", "a")], ids="-".join)
REPLACE = "replace rule heal(amount: int) -> int = {}\n"
WRAP = "wrap rule heal(amount: int) -> int = original(amount) {}\n"
DISPUTES = [
    ("at: beasts.rat.hp, set: 3", "at: beasts.rat.hp, set: 4"),
    ("at: beasts.rat.hp, set: 3", "at: beasts.rat.hp, add: 1"),
    ("at: beasts.rat.hp, remove: true", "at: beasts.rat.hp, add: 1"),
    ("at: beasts.rat, remove: true", "at: beasts.rat.hp, set: 4"),
    ("at: beasts.rat.loot, set: {small: 1}", "at: beasts.rat.loot.large, set: 4"),
    ("at: beasts.rat.traits, append: sly", "at: beasts.rat.traits, remove: sly"),
]


@ORDERS
@pytest.mark.parametrize("patches", DISPUTES)
def test_patches_that_disagree_name_both_places(patch, refusal, names, patches):
    error = refusal(*(patch(one, name=name) for one, name in zip(patches, names, strict=True)))
    assert error.code == "conflict"
    assert (error.place, error.related) == ("b/mod.yaml:2", ["a/mod.yaml:2"])


@ORDERS
@pytest.mark.parametrize("patches", DISPUTES)
def test_a_third_that_requires_both_settles_it(patch, value, names, patches):
    for one, name in zip(patches, names, strict=True):
        patch(one, name=name)
    truce = patch("at: beasts.rat, set: {name: Rat, hp: 9}", requires=names)
    assert value("beasts.rat.hp", truce) == "9"


@ORDERS
@pytest.mark.parametrize(
    ("first", "second", "expression", "expected"),
    [
        ("at: beasts.rat.hp, set: 3", "at: beasts.rat.hp, set: +3", "beasts.rat.hp", "3"),
        ("at: settings.harsh, set: yes", "at: settings.harsh, set: true", "harsh", "true"),
        ("at: beasts.rat.hp, add: 1", "at: beasts.rat.hp, add: 1", "beasts.rat.hp", "4"),
        ("at: beasts.rat.hp, set: 3", "at: beasts.rat.name, set: Mouse", "beasts.rat.hp", "3"),
        ("at: settings.tolls, append: 3", "at: settings.tolls, append: 4", "sum(tolls)", "10"),
        ("at: settings.tolls, append: 3", "at: settings.tolls, remove: 1", "tolls", "[2, 3]"),
        ("at: settings.tolls, remove: 1", "at: settings.tolls, remove: 1", "tolls", "[2]"),
        ("at: beasts.rat, remove: true", "at: beasts.rat, remove: true", "count(beasts)", "2"),
    ],
)
def test_patches_that_go_together(patch, value, names, first, second, expression, expected):
    assert value(expression, patch(first, name=names[0]), patch(second, name=names[1])) == expected


@ORDERS
def test_a_mod_overrules_one_that_it_requires(patch, value, names):
    patch("at: beasts.rat.hp, set: 3", name=names[0])
    later = patch("at: beasts.rat.hp, set: 4", name=names[1], requires=[names[0]])
    assert value("beasts.rat.hp", later) == "4"


def test_requiring_both_is_not_enough(patch, refusal):
    patch("at: beasts.rat.hp, set: 3", name="a")
    patch("at: beasts.rat.hp, set: 4", name="b")
    assert refusal(patch("at: beasts.rat.hp, add: 1", requires=["a", "b"])).code == "conflict"


def test_one_word_for_two_things_is_a_disagreement(mod, refusal):
    text = "traits: {keen: }\npatch: [{at: beasts.rat.traits, set: [keen]}]"
    assert refusal(mod(text, "a"), mod(text, "b")).code == "conflict"


def test_a_patch_may_not_undo_one_above_it(patch, refusal):
    error = refusal(patch("at: beasts.rat.hp, add: 1", "at: beasts.rat.hp, set: 4"))
    assert (error.code, error.related) == ("conflict", ["mod/mod.yaml:2"])


def test_file_names_never_decide_within_a_pack(make_pack, base, refusal):
    files = {
        "a.yaml": "patch: [{at: beasts.rat.hp, set: 1}]",
        "b.yaml": "patch: [{at: beasts.rat.hp, add: 1}]",
    }
    assert refusal(make_pack(files, requires=["base"])).code == "conflict"


@pytest.fixture
def rules(mod):
    return lambda text, name, requires=("base",): mod(text, name, requires, "mod.rules")


def test_two_replacements_conflict_until_a_third_settles_it(rules, refusal, value):
    a, b = rules(REPLACE.format(10), "a"), rules(REPLACE.format(20), "b")
    for error in (refusal(a, b), refusal(b, a)):
        assert "`a` and `b` conflict" in error.text
        assert (error.place, error.related) == ("b/mod.rules:1", ["a/mod.rules:1"])
    assert refusal(rules(WRAP.format("+ 1"), "c", ["a", "b"])).code == "conflict"
    assert value("heal()", rules(REPLACE.format(30), "d", ["a", "b"])) == "30"


@ORDERS
def test_a_wrap_goes_around_a_strangers_replacement(rules, value, names):
    mods = rules(REPLACE.format(10), names[0]), rules(WRAP.format("+ 1"), names[1])
    assert value("heal()", *mods) == "11"


def test_a_replacement_ends_a_wrap_that_it_knew_of(rules, value):
    rules(WRAP.format("+ 1"), "b")
    assert value("heal()", rules(REPLACE.format(10), "a", ["b"])) == "10"


def test_wraps_nest_in_load_order_however_they_are_named(rules, value):
    a, b = rules(WRAP.format("+ 1"), "a"), rules(WRAP.format("* 10"), "b")
    assert value("heal()", a, b) == value("heal()", b, a) == "20"


def test_an_override_cannot_change_a_default_that_callers_fill_in(rules, refusal, value):
    assert value("heal()", rules("replace rule heal(amount: int = 1) -> int = 5", "a")) == "5"
    error = refusal(rules("replace rule heal(amount: int = 2) -> int = amount", "b"))
    assert "the default of `amount` cannot be changed" in error.text


def test_two_default_policies_conflict(make_pack, refusal):
    def choosing(policy, name, requires="[]"):
        manifest = f"name: {name}\nversion: 1\nrequires: {requires}\npolicy: {policy}\n"
        return make_pack({"pack.yaml": manifest}, name)

    error = refusal(choosing("first", "a"), choosing("random", "b"))
    assert (error.place, error.related) == ("b/pack.yaml:4", ["a/pack.yaml:4"])
    program = loading.load([choosing("first", "c", "[a, b]")]).runnable()
    assert program.default_policy.name == "first"


def test_two_answers_for_one_policy_conflict(rules, refusal, value):
    rules("question toll() -> bool:\n    pass\npolicy thrifty\n", "asks")
    extension = "extend policy thrifty:\n    answer toll = {}\n"
    a, b = (
        rules(extension.format(x), name, ["asks"]) for x, name in [("true", "a"), ("false", "b")]
    )
    assert refusal(a, b).related == ["a/mod.rules:2"]
    truce = rules(extension.format("true"), "c", ["a", "b"])
    assert value("ask toll()", truce, options=["--policy", "thrifty"]) == "true"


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


def test_a_conflict_is_the_same_in_every_load_order(make_pack):
    """Cataclysm-DDA 85879."""
    base = make_pack(BEASTS, "base")
    a, b = (
        make_pack({"a.yaml": f"patch: [{{at: beasts.wolf.hp, set: {hp}}}]"}, name, ["base"])
        for name, hp in (("a", 1), ("b", 2))
    )
    [told] = {one.render() for order in [(a, b), (b, a), (b, base, a)] for one in errors(*order)}
    assert str(a) in told and str(b) in told


THINGS = 'kind Thing in things:\n    name: text = ""\n    tags: list of text\n'


@pytest.mark.parametrize("path", ["things.bow", "things.bow.tags"])
def test_a_third_pack_settles_a_conflict_by_removing_again(path, make_pack):
    removal = {"p.yaml": f"patch: [{{at: {path}, remove: true}}]"}
    make_pack({"a.rules": THINGS, "c.yaml": "things: {bow: {tags: [long]}}"}, "base")
    make_pack({"p.yaml": "patch: [{at: things.bow.tags, append: elven}]"}, "elves", ["base"])
    make_pack(removal, "nobow", ["base"])
    assert loading.load([make_pack(removal, "peace", ["nobow", "elves"])]).errors == []
