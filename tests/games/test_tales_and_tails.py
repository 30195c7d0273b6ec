"""What the rule tests of Tales & Tails cannot show: its checks, its mods and whole campaigns."""

import json
import re
from pathlib import Path

import pytest

GAME = "tales-and-tails"
ROOT = Path(__file__).parents[2]
PACK = ROOT / "rulesets" / GAME


@pytest.fixture
def make_mod(make_pack):
    return lambda content: make_pack({"mod.yaml": content}, requires=[GAME])


def findings(rulekeep, mod):
    report = json.loads(rulekeep("check", mod, "--format", "json").stdout)
    return [(one["severity"], one["message"]) for one in report["diagnostics"]]


def clauses_in(folder, pattern):
    texts = [path.read_text("utf-8") for path in folder.glob("*.rules")]
    lines = [line for text in texts for line in re.findall(pattern, text, re.MULTILINE)]
    return {int(number) for line in lines for number in re.findall(r"TT-(\d+)", line)}


def test_every_clause_has_a_described_rule_and_a_test():
    assert clauses_in(PACK / "rules", r"^## \[.*?\]") == set(range(1, 24))
    assert clauses_in(PACK / "tests", r"^test .*") == set(range(1, 24))


@pytest.mark.slow
def test_the_policy_wins_without_ever_trying_a_fight_again(rulekeep, make_pack):
    rules = "policy no_second_chances extends kindly:\n    answer try_again = false\n"
    mod = make_pack({"policy.rules": rules}, requires=[GAME])
    options = ["--policy", "no_second_chances", "--runs", 20, "--seed", 1, "--json"]
    report = json.loads(rulekeep("sim", "-p", mod, "campaign()", *options).stdout)
    assert report["result"]["victory"] >= 18


@pytest.mark.slow
def test_tt_16_warns_of_each_number_outside_a_creatures_tier(rulekeep, make_mod):
    mod = make_mod("""
        patch:
          - {at: creatures.teasel.max_hp, set: 13}
          - {at: creatures.old_bobbin.dodge, set: 10}
          - {at: creatures.marmalade.mettle, set: 2}
          - {at: creatures.miller_weir.attack, set: 6}
          - {at: creatures.quillon.max_dp, set: 11}
    """)
    assert {(level, text.split(" has ")[-1]) for level, text in findings(rulekeep, mod)} == {
        ("warning", "HP 8 to 12, not 13"),
        ("warning", "Dodge 11 to 13, not 10"),
        ("warning", "Mettle 1, not 2"),
        ("warning", "attack 4 to 5, not 6"),
        ("warning", "DP 5 to 10, not 11"),
    }
    assert rulekeep("check", mod).exit_code == 0


@pytest.mark.slow
def test_content_that_breaks_a_rule_is_an_error(rulekeep, make_mod):
    complaints = {
        "{at: creatures.filch.max_dp, set: 3}": "a creature has DP at `scales_grow`",
        "{at: creatures.quillon.stage, set: scales_grow}": "has dark abilities",
        "{at: creatures.mrs_puddle.mood, set: hostile}": "is not yet hostile",
        "{at: abilities.steady_paw.aim, set: foe}": "`aim: corrupted_foe`",
        "{at: encounters.cat_in_the_stacks.creatures, append: dusk}": "listed only once",
        "{at: items.cocoa.rarity, set: common}": "no item is rare",
        "{at: weapons.sword.sweeping, set: true}": "only for a creature's attack",
        "{at: weapons.bow.against, set: poison}": "`against` needs a `dc`",
        "{at: weapons.wand.difficulty, set: hard}": "such as `dc: 15`",
        "{at: abilities.lullaby.specks, set: 1}": "this happens to a creature",
        "{at: conditions.dazed.advantage, set: [dodge]}": "`dodge` is not one",
        "{at: conditions.fleet.ends_on, set: [crits]}": "no critical hits",
        "{at: heroes.pim.max_dp, set: 1}": "only for a creature",
        "{at: quests.mill.scenes.thaw.hires, set: [pim]}": "needs `founder: false`",
    }
    found = findings(rulekeep, make_mod(f"patch: [{', '.join(complaints)}]"))
    assert [level for level, _ in found] == ["error"] * len(complaints)
    for complaint in complaints.values():
        assert any(complaint in text for _, text in found), complaint


@pytest.mark.slow
def test_the_manuals_quest_is_yaml_alone_and_can_be_played(rulekeep, make_mod):
    manual = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    mod = make_mod(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert findings(rulekeep, mod) == []
    options = ["--seed", 1, "--json", "--watch", "creatures.nettle.mood"]
    played = rulekeep("run", "-p", mod, "begin_quest(quests.warren)", *options)
    assert json.loads(played.stdout)["watch"] == {"creatures.nettle.mood": "friendly"}


@pytest.mark.slow
def test_the_manuals_other_examples_have_no_mistakes(rulekeep, make_pack):
    manual = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[1:]
    mod = make_pack({f"{at}.yaml": text for at, text in enumerate(examples)}, requires=[GAME])
    assert [text for level, text in findings(rulekeep, mod) if level == "error"] == []


@pytest.mark.slow
def test_what_designers_write_works_in_this_games_own_words(rulekeep):
    done = rulekeep("test", Path(__file__).parent / "tinder-wood")
    assert done.exit_code == 0, done.output
