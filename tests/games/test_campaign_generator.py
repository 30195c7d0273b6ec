"""What the generator's rule tests cannot show: how campaigns differ from seed to seed."""

import json
from pathlib import Path

import pytest

import rulekeep as api

PACK = Path(__file__).parents[2] / "examples" / "mods" / "campaign-generator"
OUTLINE = '"{villain()}: {[[one.name, job_of(one).patron.name] for one in chain]}"'


@pytest.mark.slow
def test_seeds_build_different_chains(rulekeep):
    options = ["--runs", 50, "--seed", 1, "--watch", OUTLINE, "--json"]
    report = json.loads(rulekeep("sim", "-p", PACK, "campaign()", *options).stdout)
    assert len(report["watch"][OUTLINE]) == 50


@pytest.mark.slow
def test_a_seed_always_tells_the_same_tale(rulekeep):
    tales = [rulekeep("run", "-p", PACK, "--seed", seed, "campaign()").stdout for seed in (1, 1, 2)]
    assert tales[0] == tales[1] != tales[2]
    assert all("The Chronicle" in tale for tale in tales)


@pytest.mark.slow
def test_the_usual_choices_win_most_campaigns(rulekeep):
    options = ["--runs", 60, "--seed", 1, "--json"]
    report = json.loads(rulekeep("sim", "-p", PACK, "campaign()", *options).stdout)
    assert report["result"]["victory"] > 30


@pytest.mark.slow
def test_its_draws_leave_no_preview_in_doubt():
    game, doubts = api.load(PACK).play(seed=1), []
    while game.value("count(chain)") == "1" or not doubts:
        doubts += (each.doubt for own in game._game.previews() for each in own)
        game.answer(game.suggest())
    assert set(doubts) == {""}


@pytest.mark.slow
def test_a_mod_adds_to_a_table_with_yaml_alone(rulekeep, make_pack):
    villain = """
        villains:
          heron:
            name: the Heron
            weight: 100000
            monster: wolf
            scheme: It means to empty the fishponds.
            token: a grey feather
            lair: ferry
    """
    mod = make_pack({"villain.yaml": villain}, requires=["campaign-generator"])
    options = ["--policy", "usual", "--seed", 1]
    result = rulekeep("run", "-p", PACK, "-p", mod, *options, "campaign()")
    assert "set out to stop the Heron" in result.stdout
