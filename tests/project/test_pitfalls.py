"""Faults that users of similar systems ran into, and traps in our libraries. None can happen here.

Each test's docstring names where the fault was reported.
"""

import json
import os
import random
import subprocess
import sys
from fractions import Fraction

import pytest

from rulekeep import loading
from rulekeep_dsl.cache import cache_folder

BEASTS = {
    "kinds.rules": """
        kind Beast in beasts:
            hp: int = 1
            name: text = ""
            bite: dice = 1
        """,
    "beasts.yaml": "beasts:\n  wolf: {hp: 8}\n  cub: {based_on: wolf}\n",
}
DOORS = """
    kind Door in doors:
        name: text
    question door() -> Door:
        for one in doors:
            option one
    rule campaign() -> text:
        let first_door = ask door()
        let luck = roll d1000000
        let second_door = ask door()
        return "{first_door.id} {luck.total} {second_door.id}"
    """


@pytest.fixture
def result(rulekeep):
    def evaluate(expression, *options):
        ran = rulekeep("run", "--json", *options, expression)
        assert ran.exit_code == 0, ran.output
        return json.loads(ran.stdout)["result"]

    return evaluate


@pytest.fixture
def odds(rulekeep):
    def chances(expression):
        found = json.loads(rulekeep("odds", "--json", expression).stdout)["result"]
        return {int(value): Fraction(chance) for value, chance in found.items()}

    return chances


def errors(*packs):
    return loading.load(packs).errors


def test_a_penalty_and_a_bonus_of_one_name_both_count(make_pack, result):
    """foundryvtt/pf2e 22727."""
    rules = """
        enum Group: stance
        value aim():
            add 2 as "Stance"
            add -1 as "Stance"
            add 30 as "Stance" group stance
            add -10 as "Stance" group stance
        """
    assert result("aim()", "-p", make_pack({"a.rules": rules})) == "21"


@pytest.fixture
def doors(make_pack, rulekeep, tmp_path):
    """A game saved after the answer `blue` and a roll, and a way to go on with other doors."""

    def play(content, typed, *options):
        pack = make_pack({"a.rules": DOORS, "a.yaml": f"doors: {{{content}}}"})
        played = rulekeep("play", "-p", pack, "--save", tmp_path / "save", *options, input=typed)
        assert played.exit_code == 0, played.output
        return json.loads((tmp_path / "save").read_text("utf-8"))

    saved = play("red: {name: Red}, blue: {name: Blue}", "2\n", "--seed", 1)
    [face] = [one["face"] for one in saved["tail"] if "face" in one]
    return play, saved, f"blue {face} red"


def test_a_translation_changes_no_id(doors):
    """foundryvtt/pf2e 22156."""
    play, _, expected = doors
    assert play("red: {name: Rouge}, blue: {name: Bleue}", "1\n")["result"] == expected


def test_a_new_choice_breaks_no_save(doors):
    """inkle/inky 253."""
    play, _, expected = doors
    content = "green: {name: Green}, red: {name: Red}, blue: {name: Blue}"
    assert play(content, "2\n")["result"] == expected


def test_a_save_holds_its_rolls_whatever_the_generator_would_give(doors, tmp_path):
    """pokemon-showdown 10806."""
    play, saved, expected = doors
    (tmp_path / "save").write_text(json.dumps(saved | {"seed": 2}), "utf-8")
    assert play("red: {name: Red}, blue: {name: Blue}", "1\n")["result"] == expected


@pytest.mark.parametrize("seed", range(5))
def test_effects_keep_their_order_when_files_and_entries_are_shuffled(make_pack, result, seed):
    """foundryvtt/pf2e 10499."""
    declarations = [
        "event blow(changing trail: text)",
        "kind Beast in beasts",
        *(f'on blow priority {n}:\n    trail += "{n}"' for n in (1, 2, 3)),
        *(f'condition {name}:\n    on blow:\n        trail += "{name}"' for name in "abc"),
        "rule trail_left() -> text:\n    apply c to beasts.x\n    apply a to beasts.y\n"
        '    apply b to beasts.z\n    return (announce blow("")).trail',
    ]
    shuffle = random.Random(seed).sample
    files = {f"{n}.rules": one for n, one in enumerate(shuffle(declarations, len(declarations)))}
    files["a.yaml"] = "beasts:\n" + "".join(f"  {id_}:\n" for id_ in shuffle("xyz", 3))
    assert result("trail_left()", "-p", make_pack(files)) == "321abc"


@pytest.mark.parametrize("code", ["modify atack:\n    add 1", "on strke:\n    pass"])
def test_a_bonus_or_handler_that_could_never_apply_is_refused(make_pack, code):
    """foundryvtt/pf2e 21002."""
    [error] = errors(make_pack({"a.rules": f"value attack() = 1\nevent strike()\n{code}"}))
    assert (error.code.value, error.span.line) == ("unknown-name", 3)


def test_removing_an_inherited_field_works_or_says_why_not(make_pack, result):
    """Cataclysm-DDA 56877."""
    make_pack(BEASTS, "base")

    def removing(field):
        patch = f"patch: [{{at: beasts.cub.{field}, remove: true}}]"
        return make_pack({"a.yaml": patch}, field, ["base"])

    assert result("[beasts.cub.hp, beasts.wolf.hp]", "-p", removing("hp")) == "[1, 8]"
    assert [one.code.value for one in errors(removing("bite"))] == ["patch"]


def test_a_conflict_is_the_same_in_every_load_order(make_pack):
    """Cataclysm-DDA 85879."""
    base = make_pack(BEASTS, "base")
    a, b = (
        make_pack({"a.yaml": f"patch: [{{at: beasts.wolf.hp, set: {hp}}}]"}, name, ["base"])
        for name, hp in (("a", 1), ("b", 2))
    )
    [told] = {one.render() for order in [(a, b), (b, a), (b, base, a)] for one in errors(*order)}
    assert str(a) in told and str(b) in told


def test_an_effect_that_sets_itself_off_shows_the_chain(make_pack, rulekeep):
    """Cataclysm-DDA 68909."""
    rules = "event hurt()\non hurt:\n    retaliate()\nrule retaliate():\n    announce hurt()\n"
    ran = rulekeep("run", "-p", make_pack({"a.rules": rules}), "retaliate()")
    assert ran.exit_code == 1
    assert "more than 100 deep" in ran.output
    assert "a.rules:3" in ran.output and "a.rules:5" in ran.output


def test_an_error_names_the_mod_behind_it_through_every_merge(make_pack):
    """Cataclysm-DDA 20410."""
    make_pack(BEASTS, "base")
    make_pack({"a.yaml": "\npatch:\n  - {at: beasts.wolf.bite, set: d0}"}, "culprit", ["base"])
    [error] = errors(make_pack({"a.yaml": "beasts: {pup: {based_on: cub}}"}, "mod", ["culprit"]))
    assert (error.span.pack, error.span.line) == ("culprit", 3)


def test_a_duration_can_name_whose_turn_ends_it(make_pack, result):
    """avrae 1936."""
    rules = """
        kind Fighter
        event turn_starts(who: Fighter)
        condition dazed on Fighter from Fighter:
            until turn_starts when who == source
        rule after_each_turn() -> list of bool:
            let caster = new Fighter()
            let victim = new Fighter()
            apply dazed to victim from caster
            let seen: list of bool = []
            for who in [victim, caster]:
                announce turn_starts(who)
                seen += [victim has dazed]
            return seen
        """
    assert result("after_each_turn()", "-p", make_pack({"a.rules": rules})) == "[true, false]"


def test_running_no_test_is_a_failure(make_pack, rulekeep):
    """OPA 7960."""
    pack = make_pack({"a.rules": 'test "sums":\n    expect 1 + 1 == 2'})
    assert [rulekeep("test", pack, "-k", text).exit_code for text in ("sums", "smus")] == [0, 1]


@pytest.mark.parametrize("dice", ["d1!", "d(2 - 1)!"])
def test_a_die_that_would_explode_for_ever_is_refused(rulekeep, dice):
    """rpg-dice-roller 94."""
    assert "explode for ever" in rulekeep("run", dice).output


@pytest.mark.parametrize("minus", ["\u2212", "\u2013"])
def test_a_pasted_minus_subtracts(make_pack, result, minus):
    """Beyond20 1379."""
    assert result(f"1d20{minus}2", "--dice", 10) == "8"
    pack = make_pack(BEASTS | {"a.yaml": f"beasts: {{rat: {{bite: 1d20{minus}2}}}}"})
    assert result("beasts.rat.bite", "-p", pack, "--dice", 10) == "8"


def test_a_negative_count_of_dice_is_an_error(rulekeep):
    """foundryvtt 11010."""
    assert "-3 dice cannot be rolled" in rulekeep("run", "(-3)d6").output


def test_a_threshold_may_be_worked_out(result):
    """foundryvtt 11689."""
    assert result("3d6cs>=(2 + 3)", "--dice", "4,5,6") == "2"


@pytest.mark.parametrize(
    ("dice", "explicit"), [("4d6r1", "ro"), ("4d6k3", "kh"), ("4d6>4", "cs>="), ("4d6<2", "cs<=")]
)
def test_notation_that_rollers_disagree_on_is_refused(rulekeep, dice, explicit):
    ran = rulekeep("run", dice)
    assert ran.exit_code != 0
    assert f"`{explicit}" in ran.output


def test_notation_that_is_settled(odds, result):
    assert odds("d%") == dict.fromkeys(range(1, 101), Fraction(1, 100))
    assert result("3d6kh2kl1", "--dice", "1,4,6") == "4"
    assert result("3d6kl2kh1", "--dice", "1,3,6") == "3"
    assert odds("5d10cs>=6+1") == {n + 1: chance for n, chance in odds("5d10cs>=6").items()}


# PyYAML. tests/packs/ tries each of these in many more forms.


@pytest.mark.parametrize("text", ["no", "on", "1:30", "010", "1.10"])
def test_yaml_mangles_no_text(make_pack, result, text):
    pack = make_pack(BEASTS | {"a.yaml": f"beasts:\n  no:\n    name: {text}"})
    assert result("beasts.no.name", "-p", pack) == text


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("beasts: {rat: {hp: 1, hp: 2}}", "`hp` is given twice"),
        ("beasts: {rat: {hp: 010}}", "expected int"),
        ("beasts: {rat: {name: max(1, 2)}}", "a comma ends the value"),
        ("beasts:\n  rat:\n    name: roll #2", "drops everything from ` #` on"),
        ("[" * 50_000, "nested more than 100 deep"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            "aliases can repeat at most",
        ),
    ],
    ids=["duplicate", "octal", "comma", "comment", "nesting", "aliases"],
)
def test_yamls_traps_are_named(make_pack, yaml, message):
    [error] = errors(make_pack(BEASTS | {"a.yaml": yaml}))
    assert message in error.message


def test_a_column_is_right_in_a_folded_scalar(make_pack):
    [error] = errors(make_pack(BEASTS | {"a.yaml": 'beasts: {rat: {bite: "d4 +\n   \\x31 + x"}}'}))
    assert (error.span.line, error.span.column) == (2, 11)


# Lark, generated Python, imports and rich.


def test_a_keyword_is_not_cut_out_of_a_name(make_pack):
    [error] = errors(make_pack({"a.rules": "rule f(x: bool, ange: bool) -> bool = x orange"}))
    assert error.span.text == "orange"


def test_parsing_goes_on_after_an_error_and_a_bad_dedent_has_a_place(make_pack):
    rules = "rule f():\n        pass\n    pass\nrule g():\n    say )\nrule h():\n    say nothing\n"
    assert [one.span.line for one in errors(make_pack({"a.rules": rules}))] == [3, 5, 7]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no HOME, and no modes for folders")
def test_the_cache_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("RULEKEEP_CACHE")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert cache_folder().is_relative_to(tmp_path)
    assert cache_folder().stat().st_mode & 0o077 == 0


def nested(opening, depth):
    lines = [f"{' ' * n}{opening.format(n)}:" for n in range(1, depth + 1)]
    return "\n".join([*lines, f"{' ' * (depth + 1)}say 1"])


@pytest.mark.parametrize(
    "body",
    [
        nested("for x{} in 1..1", 21),
        nested("if true", 100),
        f" say {'1 + ' * 1_100}1",
        f" say {'(' * 600}1{')' * 600}",
    ],
    ids=["loops", "ifs", "operators", "brackets"],
)
def test_what_python_could_not_compile_is_refused_first(make_pack, body):
    found = errors(make_pack({"a.rules": f"rule deep():\n{body}\n"}))
    assert {one.code.value for one in found} == {"limit"}


def test_rolling_dice_imports_no_slow_library_that_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "rulekeep", "run", "--json", "d6"]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "lark" in imported
    assert imported.isdisjoint({"jsonschema", "pygls", "prompt_toolkit", "distributed"})


@pytest.mark.parametrize("command", [["play"], ["run", "campaign()"]], ids=" ".join)
def test_an_authors_square_brackets_are_not_markup(make_pack, rulekeep, command):
    rules = """
        rule campaign():
            say "[bold]said[/oops]"
            show heading("[red]heading")
            show table(["[b]column"], [["[i]cell"]])
        """
    shown = rulekeep(*command, "-p", make_pack({"a.rules": rules})).output
    for text in ("[bold]said[/oops]", "[red]heading", "[b]column", "[i]cell"):
        assert text in shown
