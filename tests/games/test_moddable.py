"""What mods can do to the bundled games with YAML alone."""

import json

import pytest
import yaml

import rulekeep as api
from rulekeep import loading

QUEST = "quests:\n  errand: {name: An Errand, scenes: {only: {ending: success}}}\n"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["heros-gambit", "tales-and-tails", "smash-and-flash"])
def test_the_default_policy_plays_a_new_quest(make_pack, game):
    rules = api.load(make_pack({"q.yaml": QUEST}, requires=[game]))
    tally = rules.simulate("campaign()", 3, seed=1, watch=["quests.errand.completed"])
    assert tally.watch["quests.errand.completed"] == {"true": 3}


@pytest.mark.slow
def test_a_rest_away_from_the_keep_is_offered_between_fights(make_pack):
    content = """
        rests:
          camp: {name: Camp, description: M., mends: {maimed: healthy}, eases: 0, at_home: false}
        quests:
          q:
            name: Two fights
            scenes:
              a: {fight: {monsters: [kobold]}, next: b}
              b: {fight: {monsters: [kobold]}, ending: success}
    """
    game = api.load(make_pack({"c.yaml": content}, requires=["heros-gambit"])).play(
        "try_quest(quests.q)", seed=1
    )
    while game.question.id != "which_rest":
        game.answer(game.suggest())
    assert [option.id for option in game.question.options] == ["short", "camp", "press_on"]


@pytest.mark.slow
def test_foes_that_code_adds_are_numbered_and_keep_their_answers(make_pack):
    content = """
        monsters:
          witch: {name: Witch, tier: basic, bonus: -10, soak: 9, abilities: [call]}
        abilities:
          call:
            name: Call
            instead: |
              foes += [spawn(monsters.kobold), spawn(monsters.kobold)]
              return true
        encounters:
          e: {heroes: [lyra], monsters: [witch]}
    """
    rules = api.load(make_pack({"c.yaml": content}, requires=["heros-gambit"]))
    game = rules.play("fight(encounters.e)", seed=1)
    while game.question.id != "target":
        game.answer(game.suggest())
    named = [(option.id, option.label) for option in game.question.options]
    assert named[1:3] == [("kobold", "Kobold 1"), ("kobold_2", "Kobold 2")]


@pytest.mark.slow
def test_two_mods_can_both_add_wares_and_errands(make_pack):
    def shop(name):
        content = f"""
            items:
              {name}_tea: {{name: tea, heal: 1, price: 1}}
            errands:
              {name}_bath: {{name: Bath, description: Hot., fatigue: -1}}
        """
        return make_pack({"c.yaml": content}, name, ["heros-gambit"])

    game = api.load(shop("north"), shop("south"), set={"starting_coin": 5}).play()
    game.answer("leave")
    assert {"north_bath", "south_bath"} < {option.id for option in game.question.options}
    game.answer("market")
    assert {"north_tea", "south_tea"} < {option.id for option in game.question.options}


POISON = "conditions:\n  sick: {name: Sick, each_turn: {harm: 1}, stops: [turn], turns: 1}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "patch", "fight"),
    [
        (
            "tales-and-tails",
            "{at: creatures.teasel.weapons.prickles.inflict, set: [sick]},"
            "{at: creatures.teasel.max_dp, set: 9}",
            "try_quest(quests[1])",
        ),
        (
            "smash-and-flash",
            "{at: gear.pistol.on_hit, set: {inflict: [sick]}}",
            "fight(encounters.noodle_bar)",
        ),
    ],
)
def test_the_other_games_take_the_same_conditions(make_pack, game, patch, fight):
    rules = api.load(make_pack({"c.yaml": f"{POISON}patch: [{patch}]"}, requires=[game]))
    told = " ".join(
        event.text for seed in range(12) for event in rules.run(fight, seed=seed).events
    )
    assert "is Sick for 1 turn" in told
    assert "is Sick, and" in told
    assert "is no longer Sick" in told


DOOM = """
    state struck: bool = false
    on effect_lands when effect is Reaction and effect.uses == 1:
        struck = true
    wrap rule begin_conditions_fight(encounter: Encounter):
        for who in combatants() where roll d3 == 1:
            inflict(pick(each for each in conditions where each.name == "Doom"), who, who)
        original(encounter)
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["heros-gambit", "tales-and-tails", "smash-and-flash"])
def test_a_reaction_may_fell_a_whole_side_at_any_trigger(make_pack, game):
    words = yaml.safe_load((loading.BUNDLED / "effect-kit" / "triggers.yaml").read_bytes())
    dooms = {
        f"{when}_{whom}": {
            "name": "Doom",
            "reactions": [{"when": when, "affects": whom, "harm": 99, "uses": 1}],
        }
        for when in words["triggers"]
        if when not in ("day_starts", "quest_starts", "rests")
        and (game, when) != ("tales-and-tails", "crits")  # It has no critical hits.
        for whom in ("target", "user", "allies", "enemies", "everyone")
    }
    files = {"c.yaml": json.dumps({"conditions": dooms}), "a.rules": DOOM}
    rules = api.load(make_pack(files, requires=[game]))
    for policy in (None, "random"):
        tally = rules.simulate(
            "try_quest(pick(quests))", 400, policy=policy, seed=1, watch=["struck"]
        )
        assert tally.watch["struck"]["true"] >= 100
