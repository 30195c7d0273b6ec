"""Each recipe of the cookbook is a mod that does what its heading says."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", PAGE, re.MULTILINE))

PROOFS = {
    "A poison": """
        begin_fight(encounters.nest)
        dice 15, 1, 20
        attack(foes[1], heroes.sil)
        answer action with manoeuvres.wait
        take_turn(heroes.sil)
        expect heroes.sil.health == wounded and not has_condition(heroes.sil, poisoned)
    """,
    "A feat that stuns": """
        begin_fight(new Encounter(monsters: [brute]))
        use policy usual
        dice 15, 2
        take_turn(heroes.arden)
        take_turn(foes[1])
        expect said("Brute is Stunned, and loses the turn")
    """,
    "A fear aura": """
        begin_fight(new Encounter(monsters: [barrow_lord], distance: 10))
        heroes.lyra.position = -5
        expect [roll_modifiers(hero) for hero in party] == [-2, -2, 0]
    """,
    "A troll that fears fire": """
        begin_fight(new Encounter(monsters: [troll]))
        take_harm(foes[1], 4, Cause(none, none, [cold]))
        begin_conditions_turn(foes[1])
        take_harm(foes[1], 1, Cause(none, none, [fire]))
        begin_conditions_turn(foes[1])
        expect health_left(foes[1]) == 6
    """,
    "A resource to build and spend": """
        begin_fight(new Encounter(monsters: [wolf]))
        repeat 2 times:
            harm(heroes.arden, 1)
        answer take_reaction with true
        use policy cautious
        dice 15
        single_feat(heroes.arden, new Deed(feat: slash, target: foes[1]))
        expect foes[1].health == maimed and conditions_of(heroes.arden) == []
    """,
    "A chill that builds to a freeze": """
        begin_fight(new Encounter(monsters: [wolf]))
        repeat 3 times:
            take_effect(feats.rime, heroes.lyra, foes[1])
        expect states_of(foes[1]) == ["Frozen"]
    """,
    "A hero with a blessing": """
        begin_fight(new Encounter(monsters: [brute]))
        use policy usual
        dice 15
        take_turn(heroes.odo)
        expect [roll_modifiers(hero) for hero in party] == [2, 2, 2, 2]
    """,
    "A reaction": """
        begin_fight(new Encounter(monsters: [wolf]))
        dice 2, 2
        attack(foes[1], heroes.sil)
        attack(foes[1], heroes.sil)
        expect foes[1].health == hurt
    """,
    "A boss in two phases": """
        begin_fight(encounters.den)
        dice 2, 2
        repeat 3 times:
            end_conditions_turn(heroes.arden)
        harm(foes[1], 5)
        expect count(foes) == 1
        harm(foes[1], 1)
        expect join(foes, ", ") == "Wolf King, Wolf 1, Wolf 2" and has_condition(foes[1], enraged)
    """,
    "A set of gear": """
        answer wearer with heroes.sil, heroes.sil
        equip(old_crown)
        expect soak(heroes.sil) == 0
        equip(old_mantle)
        expect soak(heroes.sil) == 1
    """,
    "A companion who wants wages": """
        coin = 3
        run_errand(errands.tavern)
        answer take_reaction with true
        pass_time(2)
        expect coin == 1 and said("No coin, no sword") and not in_party(heroes.brannoc)
    """,
    "A race against time": """
        pass_time(3)
        use policy usual
        coin = 7
        expect try_quest(quests.the_fever) == defeat and said("The bell tolls")
    """,
    "A potion and a shop": """
        coin = 30
        answer purchase with items.smoke_egg, none, items.troll_sweat, none
        run_errand(errands.pedlar)
        run_errand(errands.market)
        expect coin == 10 and items.smoke_egg not in choices(purchase(errands.market))
        begin_fight(new Encounter(monsters: [kobold]))
        heroes.sil.health = maimed
        use policy trainer
        dice 2
        take_turn(heroes.arden)
        expect heroes.sil.health == healthy and satchel == [smoke_egg]
    """,
    "An errand and a manoeuvre": """
        coin = 6
        expect errands.feast in choices(keep())
        run_errand(errands.feast)
        begin_fight(new Encounter(monsters: [kobold]))
        answer action with manoeuvres.brace
        take_turn(heroes.arden)
        expect soak(heroes.arden) == 1
        end_conditions_fight()
        expect coin == 0 and roll_modifiers(heroes.lyra) == 1
    """,
    "Other numbers for venom and Hold Person": """
        let venom = "deals 2 steps (tagged poison), unless resisted by a DC 13 Faith save"
        expect abilities.spider_venom.description == "On a hit that harms: {venom}."
        teach_saves()
        expect said("DC 13, or the venom deals 2 steps") and said("for 2 of your turns")
        begin_fight(new Encounter(monsters: [acolyte]))
        round = 1
        dice 1, 1
        take_turn(foes[1])
        expect count(hero for hero in party where turns_left(hero, held) == 2) == 1
    """,
    "Quests that remember": """
        use policy usual
        expect try_quest(quests.the_flood) == defeat
        try_quest(quests.the_troll)
        expect try_quest(quests.the_flood) == victory
    """,
    "A conversation": """
        expect count(choices(choice(quests.the_hermit.scenes.talk))) == 2
        use policy first
        expect try_quest(quests.the_hermit) == victory and said("fallen asleep")
    """,
    "A roll table": """
        dice 100, 51, 52, 91
        grant(certain(quests.toll_bridge.scenes.paid.reward))
        expect satchel == [draught] and coin == 20
    """,
    "Foes from a spreadsheet": """
        expect monsters.rat.easy and monsters.rat.bonus == -3 and monsters.rat.tier == basic
        expect monsters.adder.abilities == [spider_venom] and not monsters.adder.easy
    """,
    "A harder game": "        expect monsters.wolf.bonus == 3 and chapel_price == 15",
    "A patch for another mod": "        expect monsters.wolf.bonus == 1",
    "A change to one of the game's conditions": """
        inflict(petrified, heroes.sil, heroes.sil)
        expect soak(heroes.sil) == -1 and turns_left(heroes.sil, petrified) == 3
    """,
    "A test for a boss": "        expect monsters.boar.abilities == [fury]",
    "A second version": "        expect quests.hermits_hut == quests.hermitage",
    "Sharing a mod": "        expect count(party) == 3",
}
HELPERS = "rule teach_saves():\n    show lesson_note(lessons.saves)\n"

# These change what the others count on, so they make a mod of their own.
UPSETTING = ["A hero with a blessing", "Other numbers for venom and Hold Person", "A harder game"]


def mod_of(recipes, make_pack):
    files = {"pack.yaml": "name: my-mod\nversion: 1.0.0\nrequires: [heros-gambit]\n"}
    for number, recipe in enumerate(recipes):
        blocks = re.findall(r"```\w+\n(?:# (\S+\.\w+)\n)?(.*?)```", RECIPES[recipe], re.DOTALL)
        for name, text in blocks:
            files[name or f"{number}.yaml"] = files.get(name, "") + text
    proofs = (f'test "{recipe}":\n{PROOFS[recipe]}\n' for recipe in recipes)
    return make_pack(files | {"tests/proofs.rules": HELPERS + "".join(proofs)}, "my-mod")


@pytest.mark.parametrize("recipes", [UPSETTING, [one for one in RECIPES if one not in UPSETTING]])
def test_each_recipe_does_what_it_says(recipes, make_pack, rulekeep):
    result = rulekeep("test", mod_of(recipes, make_pack))
    assert result.exit_code == 0, result.output


def test_the_patch_for_another_mod_applies_once_that_is_loaded(make_pack, rulekeep):
    mod = mod_of(["A patch for another mod"], make_pack)
    other = ROOT / "examples/mods/the-fever-fen"
    assert rulekeep("run", "-p", mod, "-p", other, "monsters.leech.bonus").output == "1\n"
