"""What the rule tests of Smash & Flash cannot show: its checks, its mods and whole campaigns."""

import json
import re
from pathlib import Path

import pytest

GAME = "smash-and-flash"
ROOT = Path(__file__).parents[2]
PACK = ROOT / "rulesets" / GAME


def simulate(rulekeep, expression, *options):
    result = rulekeep("sim", "-p", GAME, expression, "--seed", 1, "--json", *options)
    return json.loads(result.stdout)["result"]


@pytest.mark.parametrize(
    ("folder", "opening"), [("rules", r"## \[[^]]*"), ("tests", 'test "[^"]*')], ids=str
)
def test_every_clause_has_a_described_rule_and_a_test(folder, opening):
    text = "\n".join(path.read_text("utf-8") for path in (PACK / folder).glob("*.rules"))
    numbers = re.findall(r"SF-(\d+)", " ".join(re.findall(opening, text)))
    assert set(map(int, numbers)) == set(range(1, 15))


@pytest.mark.slow
def test_the_policy_wins_nearly_every_campaign(rulekeep):
    assert simulate(rulekeep, "campaign()", "--runs", 100)["victory"] >= 90


@pytest.mark.slow
def test_careless_play_can_lose(rulekeep):
    assert simulate(rulekeep, "campaign()", "--runs", 30, "--policy", "random")["defeat"] > 0


@pytest.mark.slow
def test_the_manuals_new_job_is_yaml_alone(rulekeep, make_pack):
    manual = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    mod = make_pack({"job.yaml": re.search(r"```yaml\n(.*?)```", manual, re.S)[1]}, requires=[GAME])
    assert rulekeep("check", mod, "--strict").exit_code == 0
    result = rulekeep("run", "-p", mod, "--seed", 1, "begin_quest(quests.pigeon_loft)")
    assert "Vesper sees the glint first" in result.stdout
    assert "Guard drops" in result.stdout


@pytest.mark.slow
def test_the_manuals_examples_check(rulekeep, make_pack):
    manual = (ROOT / "docs" / f"{GAME}.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.S)
    mod = make_pack({f"{n}.yaml": text for n, text in enumerate(examples)}, requires=[GAME])
    done = rulekeep("check", mod)
    assert done.exit_code == 0, done.output


@pytest.mark.slow
def test_what_the_game_adds_to_the_kit_works(rulekeep):
    done = rulekeep("test", Path(__file__).parent / "neon")
    assert done.exit_code == 0, done.output


@pytest.mark.slow
def test_check_reports_content_that_cannot_be_played(rulekeep, make_pack):
    patches = """
        patch:
          - {at: encounters.dam.zones, set: [walkway]}
          - {at: covers.parked_car.zone, set: walkway}
          - {at: encounters.vault.task.extended, set: false}
          - {at: encounters.vault.task_zone, set: walkway}
          - {at: grids.extra.rows, set: [[]]}
          - {at: heroes.moth.grid, remove: true}
          - {at: gear.flak_vest.crit_dice, set: 1}
          - {at: manoeuvres.grenade.area, set: 5}
    """
    mod = make_pack({"mod.yaml": patches}, requires=[GAME])
    report = json.loads(rulekeep("check", mod, "--format", "json").stdout)
    assert {one["message"] for one in report["diagnostics"] if one["severity"] == "error"} == {
        "the mast deck is not among its `zones`",
        "that cover is in another zone",
        "a fight's task must be `extended`",
        "`task_zone` is not among its `zones`",
        "this grid has no boxes",
        "a BDH needs a `grid`, such as `bdh`",
        "`crit_dice` and `on_hit` are for a weapon: give it `slot: gun` or `slot: melee_weapon`",
        "the rules say whom a manoeuvre reaches: "
        "put `affects`, `within`, `area` or `only_if` under `also`",
    }
