import pickle
import runpy
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import rulekeep as api

pytestmark = pytest.mark.usefixtures("surroundings")

ROOT = Path(__file__).parents[2]


@pytest.fixture
def rules(vault):
    return api.load(vault)


def test_importing_the_package_imports_nothing_else():
    code = "import sys, rulekeep; print([one for one in sys.modules if 'rulekeep' in one])"
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8"
    ).stdout
    assert output == "['rulekeep']\n"


def test_every_export_is_the_apis_own():
    for name in api.__all__:
        plain_data = ("rulekeep.play.questions", "rulekeep.runtime.events")
        assert getattr(api, name).__module__.startswith(("rulekeep.hosts.api.", *plain_data))
    assert not hasattr(api, "Session")


def test_mistakes_come_as_data(make_pack):
    pack = make_pack({"a.rules": "rule one() -> int:\n    return two\n"})
    (found,) = (one for one in api.check(pack) if one.severity == "error")
    assert (Path(found.file).name, found.line, found.column) == ("a.rules", 2, 12)
    with pytest.raises(api.Error) as caught:
        api.load(pack)
    assert caught.value.diagnostics == (found,)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda rules: api.load("no-such-pack"), api.Error),
        (lambda rules: rules.run("1 +"), api.Error),
        (lambda rules: rules.run("1 / coin rounded down"), api.RuleError),
        (lambda rules: rules.odds("d6", policy="nobody"), api.Error),
        (lambda rules: rules.simulate("d6", 0), api.Error),
        (lambda rules: rules.resume("{}"), api.BadSave),
        (lambda rules: rules.play().answer("attic"), api.BadAnswer),
        (lambda rules: rules.play().view("map"), api.Error),
        (lambda rules: rules.play().value("coins"), api.Error),
    ],
)
def test_every_failure_is_a_public_error(rules, call, error):
    with pytest.raises(error):
        call(rules)


def test_one_expression_is_run_solved_and_sampled(vault):
    rules, click = api.load(vault, set={"thieves.kit.nerve": 4}), "click(thieves.kit, wire, 0)"
    outcome = rules.run(click, dice=[6], watch=["coin"])
    assert (outcome.result, outcome.watch) == ("open", {"coin": "0"})
    assert outcome.events[0].data["parts"][0] == ("Nerve", 4)
    odds = rules.odds(click, watch=["coin"])
    assert (odds.result["open"], odds.watch) == (Fraction(3, 4), {"coin": {"0": 1}})
    tally = rules.simulate(click, 2000, seed=1)
    assert tally == rules.simulate(click, 2000, seed=1)
    assert tally.result["open"] / tally.runs == pytest.approx(0.75, abs=0.04)


def test_a_game_describes_its_question(rules):
    game = rules.play(seed=3)
    game.answer("hall")
    question = game.question
    assert (question.id, question.participant, question.default) == ("tool", "kit", "wire")
    assert question.options[2] == api.Option("bar", "Crowbar", ("+3",), (), "It costs a coin")
    assert game.previews("wire")[0].chances["open"] == Fraction(13, 20)
    game.answer("wire")
    assert game.question.numbers == ((0, 3),)


def test_games_that_share_rules_do_not_share_state(rules):
    first, second = rules.play(seed=1), rules.play(seed=1)
    while first.question:
        first.answer(first.suggest())
    assert (first.result, second.result, second.value("coin")) == ("rich", None, "0")
    with pytest.raises(api.BadAnswer, match="over"):
        first.answer("hall")
    assert first.undo()
    assert first.question.id == "door"


def test_a_rule_that_fails_leaves_the_game_as_it_was(vault, edit):
    edit("vault.rules", "    sprung =", '    require room != rooms.hall else "Shut"\n    sprung =')
    game = api.load(vault).play()
    before = game.save()
    with pytest.raises(api.RuleError, match="Shut"):
        game.answer("hall")
    assert game.save() == before
    game.answer("cellar")


def test_the_command_opens_what_the_api_saves_and_records(rules, rulekeep):
    game = rules.play()
    game.answer("hall")
    Path("game.json").write_text(game.save(), "utf-8")
    game.record("game.yaml")
    assert "What does Kit use?" in rulekeep("play", "--save", "game.json").stdout
    assert "ends here, at `tool`" in rulekeep("play", "--script", "game.yaml").stdout


@pytest.mark.slow
def test_the_embedding_example_is_short_and_works(capsys):
    example = ROOT / "examples" / "embedding.py"
    assert len(example.read_text("utf-8").splitlines()) < 40
    runpy.run_path(str(example), run_name="__main__")
    assert "`what?` is not an answer" in capsys.readouterr().out


def test_the_manuals_example_runs():
    exec((ROOT / "docs" / "api.md").read_text("utf-8").split("```python")[1].split("```")[0], {})


def test_nothing_that_is_asked_changes_the_checked_program():
    rules = api.load("heros-gambit")
    before = pickle.dumps(rules._program)
    rules.run("roll d6", watch=["coin"])
    rules.odds("d4")
    rules.simulate("d4", 2)
    assert rules.play(seed=1).value("coin + 1") == "11"
    assert pickle.dumps(rules._program) == before


def test_each_run_starts_from_the_same_worked_out_defaults(make_pack):
    code = """
        kind Purse:
            changing coins: int = 0
        kind Hero in heroes:
            grit: int
            changing hp: int = 10 + grit
            company: list of Hero = [hero for hero in heroes where hero.grit > grit]
            purse: Purse = new Purse(coins: hp)
        rule spend() -> list of int:
            let kit = heroes.kit
            kit.hp -= 1
            kit.purse.coins -= 2
            return [kit.hp, kit.purse.coins, kit.company[1].hp, new Hero(grit: 5).hp]
    """
    pack = make_pack({"a.rules": code, "a.yaml": "heroes: {kit: {grit: 1}, kat: {grit: 2}}"})
    rules = api.load(pack)
    assert [rules.run("spend() == [10, 9, 12, 15]").result for _ in range(2)] == ["true"] * 2


@pytest.mark.parametrize(
    ("type_", "start", "value", "wanted"),
    [
        ("optional int", "1", None, "none"),
        *(
            ("text", '"x"', text, text)
            for text in ("Room #1", "a: b", "", "[x] done", "???", "a\nb")
        ),
        ("list of text", "[]", ["a, b", "#1"], "[a, b, #1]"),
        ("list of int", "[]", "[1, 2]", "[1, 2]"),
        ("map of text to optional int", "{}", {"a": None, "b": 2}, "{a: none, b: 2}"),
    ],
)
def test_load_sets_any_python_value(type_, start, value, wanted, make_pack):
    pack = make_pack({"a.rules": f"setting it: {type_} = {start}"})
    assert api.load(pack, set={"it": value}).run("it").result == wanted


def test_the_api_sets_code_to_a_python_truth(make_pack):
    rules = "kind Door in doors:\n    is_open: formula() -> bool = true"
    pack = make_pack({"a.rules": rules, "a.yaml": "doors: {front: {}}"})
    shut = api.load(pack, set={"doors.front.is_open": False})
    assert shut.run("doors.front.is_open()").result == "false"
