"""What the rule tests of Hero's Gambit cannot show: its balance, its prompts and its manual."""

import json
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from rulekeep import load

GAME = "heros-gambit"
ROOT = Path(__file__).parents[2]
PACK = ROOT / "rulesets" / GAME


def clauses_in(pattern):
    texts = [path.read_text("utf-8") for path in PACK.rglob("*.*")]
    lines = [line for text in texts for line in re.findall(pattern, text, re.MULTILINE)]
    return {int(number) for line in lines for number in re.findall(r"HG-(\d+)", line)}


def test_every_clause_has_a_description_and_a_test():
    assert clauses_in(r"^ *(?:## )?\[HG.*?\]") == set(range(1, 35))
    assert clauses_in(r"^test .*") == set(range(1, 35))


def test_every_quest_has_an_example_script():
    quests = {path.name for path in (PACK / "quests").iterdir()}
    scripts = {path.name for path in (ROOT / "examples" / "scripts" / GAME).iterdir()}
    assert scripts == quests | {"whole-campaign.yaml", "own-hero.yaml"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("policy", "least", "most"), [("rusher", 0, 5), ("cautious", 0, 30), ("trainer", 70, 95)]
)
def test_growth_decides_the_caves(rulekeep, policy, least, most):
    options = ["--policy", policy, "--runs", 100, "--jobs", 1, "--seed", 1, "--json"]
    watch = "quests.caves_of_chaos.attempts"
    report = json.loads(
        rulekeep("sim", "-p", GAME, "campaign()", *options, "--watch", watch).stdout
    )
    assert least <= report["result"].get("victory", 0) <= most
    assert report["watch"][watch] == {"1": 100}


@pytest.mark.slow
def test_the_suggestions_win_before_the_dark_moon_with_no_grind(rulekeep):
    watches = ["days <= dark_moon", "all(quest.attempts <= 2 for quest in quests)"]
    options = ["--policy", "usual", "--runs", 100, "--jobs", 1, "--seed", 1, "--json"]
    options += [word for watch in watches for word in ("--watch", watch)]
    report = json.loads(rulekeep("sim", "-p", GAME, "campaign()", *options).stdout)
    assert report["result"] == {"victory": 100}
    assert all(report["watch"][watch]["true"] >= 90 for watch in watches)


@pytest.mark.slow
def test_each_side_quest_has_its_own_best_tactic():
    """The quest is drawn first, so one seed gives every tactic the same tries at each."""
    suited = {
        "many_blows": "quests.rat_tide",
        "heavy_blows": "quests.clay_man",
        "first_blow": "quests.horn_tower",
        "holding_out": "quests.trolls_ford",
    }
    party = {"arden.skills.combat": 5, "sil.skills.stealth": 5, "lyra.skills.arcana": 5}
    changes = {f"heroes.{path}": value for path, value in (party | {"arden.soak": 1}).items()}
    any_one = f"try_quest(pick([{', '.join(suited.values())}]))"
    watch = [f"{quest}.completed" for quest in suited.values()]
    found = {
        tactic: load(GAME, set=changes | {"tactic": tactic})
        .simulate(any_one, 240, policy="tactician", watch=watch, seed=1)
        .watch
        for tactic in suited
    }
    for best, won in zip(suited, watch, strict=True):
        wins = {tactic: found[tactic][won].get("true", 0) for tactic in suited}
        assert wins.pop(best) >= max(wins.values()) + 10


def test_the_feat_menu_gives_the_chance_and_hopeless_dice_are_marked():
    game = load(GAME).play("fight(new Encounter(monsters: [straw_knight]))", seed=1)
    game.answer(game.question.default)
    assert game.previews("firebolt")[0].chances["true"] == Fraction(11, 20)
    game.answer("firebolt")
    hopeless = [option.id for option in game.question.options if option.is_hopeless]
    assert hopeless == ["d8", "d6", "d4"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hero", "chance", "price"),
    [
        ({}, Fraction(7, 20), "the d20 costs 1 step of health"),
        ({"fatigue": 1, "health": "wounded"}, Fraction(3, 10), "2 steps"),
        ({"attributes.dexterity": 5, "fatigue": 9, "health": "maimed"}, 0, "need 13"),
        ({"attributes.dexterity": 7, "fatigue": 13, "health": "maimed"}, Fraction(1, 6), "d12"),
    ],
)
def test_a_feats_chance_is_that_of_the_best_die_on_offer(hero, chance, price):
    changes = {f"heroes.arden.{path}": value for path, value in hero.items()}
    fight = "fight(new Encounter(heroes: [arden], monsters: [straw_knight]))"
    game = load(GAME, set=changes).play(fight, seed=1)
    game.answer("nobody")
    game.answer("other")
    [backstab] = [option for option in game.question.options if option.id == "backstab"]
    assert price in " ".join(backstab.details)
    assert game.previews("backstab")[0].chances.get("true", 0) == chance
    game.answer("backstab")
    dice = [option.id for option in game.question.options if option.refusal is None]
    assert max(game.previews(die)[0].chances.get("success", 0) for die in dice) == chance


def test_sheet_shows_one_hero_and_why_finds_a_foes_ability(rulekeep):
    shown = rulekeep("play", "--seed", 1, input="sheet sil\nwhy venom\nwhy hold person\n").stdout
    assert "A poacher" in shown
    assert "A farrier" not in shown
    assert "[HG-29] Spider venom" in shown
    assert "[HG-30] Hold Person" in shown


def test_each_heros_menu_has_one_line_for_a_feat_in_80_columns(rulekeep):
    fight = "fight(new Encounter(monsters: [ford_troll], rounds: 1))"
    keys = "\n" + "wait\n" * 3
    shown = rulekeep(
        "play", "--seed", 2, "--start", fight, input=keys, env={"COLUMNS": "80"}
    ).stdout
    lines = [line for line in shown.splitlines() if ", need " in line]
    assert len(lines) == 13
    assert all(line.endswith("%") for line in lines)


def test_the_first_roll_comes_within_three_inputs(rulekeep):
    assert "against 10" in rulekeep("play", "--seed", 1, input="\n" * 3).stdout


def test_the_menu_of_dice_gives_the_worked_values_in_80_columns(rulekeep, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script, save = Path("script.yaml"), Path("save.json")
    script.write_text(
        f"format: 1\npacks: [{GAME}]\nstart: campaign_from(quests.sergeants_wager)\n"
        "steps:\n  - {ask: volunteer, answer: arden}\n",
        "utf-8",
    )
    assert rulekeep("play", "--script", script, "--save", save).exit_code == 0
    lines = rulekeep("play", "--save", save, input="", env={"COLUMNS": "80"}).stdout.splitlines()
    shown = " ".join(" ".join(lines).split())
    assert "d20 1 EP need 5 no milestone 80% 15% - 5%" in shown
    assert "d8 1 EP need 5 1 milestone 50% 37.5% - 12.5%" in shown
    assert "d4 1 EP need 5 no milestone - 75% - 25% ! Cannot succeed" in shown
    assert max(map(len, lines)) <= 80


@pytest.mark.slow
def test_the_mod_in_the_manual_is_sound_and_gets_played(rulekeep, make_pack):
    page = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    blocks = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    mod = make_pack({f"{at}.yaml": block for at, block in enumerate(blocks)}, requires=[GAME])
    assert rulekeep("check", "--strict", mod).exit_code == 0
    told = rulekeep("run", "-p", mod, "--seed", 1, "campaign()").stdout
    assert "Wren the drum" in told
    assert "The Dry Well" in told


@pytest.mark.slow
def test_the_rules_play_a_fight_with_the_tutorial_taken_away(rulekeep, tmp_path):
    """Any name from the campaign, its lessons or its training would be unknown here."""
    table = tmp_path / "table"
    tutorial = ["campaign", "quests", "tests", "lessons.yaml"]
    tutorial += ["training.rules", "players.rules", "set_pieces.rules"]
    shutil.copytree(PACK, table, ignore=shutil.ignore_patterns(*tutorial))
    (table / "pack.yaml").write_text("name: table\nversion: 1.0.0\nrequires: [shops, rests]\n")
    fight = "fight(new Encounter(monsters: [kobold, goblin]))"
    played = rulekeep("run", "-p", table, "--policy", "usual", "--seed", 1, fight)
    assert played.exit_code == 0, played.output
    assert played.stdout.splitlines()[-1] == "victory"


@pytest.mark.slow
def test_a_mod_hears_of_attacks_harm_saves_falls_and_rests(rulekeep):
    tested = rulekeep("test", Path(__file__).parent / "events")
    assert tested.exit_code == 0, tested.output


@pytest.mark.slow
def test_effects_in_yaml_meet_the_rules_of_feats_and_turns(rulekeep):
    tested = rulekeep("test", Path(__file__).parent / "gambits")
    assert tested.exit_code == 0, tested.output


@pytest.mark.slow
def test_the_menus_count_what_bears_on_one_target():
    fight = "fight(new Encounter(heroes: [arden], monsters: [sluggard, ogre]))"
    game = load(Path(__file__).parent / "gambits").play(fight, seed=1)
    assert game.question.events[0].text.endswith("Sluggard.")
    while game.question.id != "action":
        game.answer(game.suggest())
    best = game.previews("cleave")[0].chances["true"]
    game.answer("cleave")
    game.answer("sluggard")
    assert game.previews("d20")[0].chances["success"] == best == Fraction(15, 20)


@pytest.mark.slow
def test_a_field_that_could_do_nothing_is_refused(rulekeep, make_pack):
    content = """
        feats:
          flurry: {name: Flurry, tier: basic, skill: combat, times: 3}
          sweep: {name: Sweep, tier: basic, skill: combat, affects: enemies}
          dear: {name: Dear, tier: basic, skill: combat, spend: {ep: {combat: 1}}}
        monsters:
          sage: {based_on: wolf, skills: {arcana: 2}}
          giant: {based_on: goblin, steps: 12}
        gear:
          charm: {name: a charm, bonus: 1}
        heroes:
          witch: {based_on: lyra, abilities: [hold_person]}
    """
    mod = make_pack({"mod.yaml": content}, requires=[GAME])
    report = json.loads(rulekeep("check", mod, "--format", "json").stdout)
    errors = [one["message"] for one in report["diagnostics"] if one["severity"] == "error"]
    named = sorted(re.search(r"`(\w+)`", message)[1] for message in errors)
    assert named == ["affects", "bonus", "easy", "instead_of_attack", "skills", "tier", "times"]


@pytest.mark.slow
def test_the_handlers_in_the_manual_make_wolves_fiercer(rulekeep, make_pack):
    page = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    handlers = re.search(r"```text\n(on .*?)```", page, re.DOTALL)[1]
    bites = """
        test "bites":
            dice 10
            attack(wolf, sil)
            announce attack_misses(heroes.arden, monsters.wolf)
            expect heroes.sil.health == wounded and heroes.arden.health == hurt
    """
    mod = make_pack({"wolves.rules": handlers, "tests.rules": bites}, requires=[GAME])
    tested = rulekeep("test", mod)
    assert tested.exit_code == 0, tested.output
