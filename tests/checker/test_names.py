"""Names belong to their pack."""

import pytest

from rulekeep import loading


def test_a_pack_sees_its_own_names_first(mod, value):
    own = mod("rule heal() -> int = 7\nrule both() -> int = heal() + base::heal()", file="a.rules")
    assert value("both()", own) == "8"


def test_a_game_can_gain_a_name_that_a_mod_has(mod, value):
    own = mod("traits: {sly: {name: Mine}}\nbeasts: {fox: {name: Fox, traits: [sly]}}")
    names = "[beasts.fox.traits[1].name, beasts.wolf.traits[1].name]"
    assert value(names, own) == "[Mine, Trait]"
    [warning] = [one for one in loading.load([own]).diagnostics if one.code.value == "reused-id"]
    assert "use `patch`" in warning.hint


def test_a_name_in_two_required_packs_needs_its_pack(mod, refusal, value):
    mod("traits: {keen: {name: A}}", "mod-a")
    mod("traits: {keen: {name: B}}", "mod-b")
    fox, both = "beasts: {{fox: {{name: Fox, traits: [{}]}}}}", ["mod-a", "mod-b"]
    error = refusal(mod(fox.format("keen"), requires=both))
    assert error.code == "ambiguous-name"
    assert error.related == ["mod-a/mod.yaml:1", "mod-b/mod.yaml:1"]
    for name in ("mod-b::keen", "mod_b::keen", "traits.mod_b::keen"):
        assert value("beasts.fox.traits[1].name", mod(fox.format(name), requires=both)) == "B"


def test_a_pack_cannot_lean_on_one_that_it_does_not_require(mod, refusal):
    other = mod("traits: {keen: }", "other")
    error = refusal(other, mod("beasts: {fox: {name: Fox, traits: [keen]}}"))
    assert "`other` has one; add that pack to `requires`" in error.text


def test_two_mods_can_each_add_a_field_of_one_name(make_pack, base, value):
    def adding(name, number):
        files = {
            "a.rules": f"extend kind Beast:\n    luck: int = 0\n"
            f"rule luck_{name}() -> int = beasts.rat.luck + beasts.{name}.luck",
            "a.yaml": f"patch: [{{at: beasts.rat.luck, set: {number}}}]\n"
            f"beasts: {{{name}: {{based_on: rat, luck: 10}}}}",
        }
        return make_pack(files, name, ["base"])

    assert value("[luck_a(), luck_b()]", adding("a", 1), adding("b", 2)) == "[11, 12]"


def test_an_id_twice_in_one_pack_names_both_files(make_pack, base, refusal):
    twice = make_pack({"a.yaml": "traits: {keen: }", "b.yml": "traits: {keen: }"}, "mod", ["base"])
    error = refusal(twice)
    assert (error.place, error.related) == ("mod/b.yml:1", ["mod/a.yaml:1"])


def test_a_collection_is_in_order_of_pack_then_path_then_line(make_pack, base, value):
    files = {"b.yaml": "traits: {b2: , b1: }", "a/z.yaml": "traits: {az: }"}
    late = make_pack({"a.yaml": "traits: {late: }"}, "zz", ["base"])
    early = make_pack(files, "aa", ["base"])
    assert value("traits", late, early) == "[sly, tough, az, b2, b1, late]"


def errors(*packs):
    return loading.load(packs).errors


@pytest.mark.parametrize("code", ["modify atack:\n    add 1", "on strke:\n    pass"])
def test_a_bonus_or_handler_that_could_never_apply_is_refused(make_pack, code):
    """foundryvtt/pf2e 21002."""
    [error] = errors(make_pack({"a.rules": f"value attack() = 1\nevent strike()\n{code}"}))
    assert (error.code.value, error.span.line) == ("unknown-name", 3)


def test_a_keyword_is_not_cut_out_of_a_name(make_pack):
    [error] = errors(make_pack({"a.rules": "rule f(x: bool, ange: bool) -> bool = x orange"}))
    assert error.span.text == "orange"
