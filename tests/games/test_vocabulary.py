"""What designers write: the same YAML, with the same tests, in every game."""

import shutil
from pathlib import Path

import pytest

from rulekeep import loading

ROOT = Path(__file__).parents[2]
VOCABULARY = Path(__file__).parent / "vocabulary"
GAMES = {
    "d20-slice": ["shared"],
    "heros-gambit": ["shared", "ground", "fights"],
    "tales-and-tails": ["shared", "ground"],
    "smash-and-flash": ["shared", "ground"],
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_vocabulary_works(game, make_pack, rulekeep):
    paths = [path for folder in GAMES[game] for path in (VOCABULARY / folder).iterdir()]
    paths += (VOCABULARY / "games").glob(f"{game}.*")
    mod = make_pack({path.name: path.read_bytes() for path in paths}, requires=[game])
    if game not in loading.bundled_names():  # A pack is also sought beside one that requires it.
        shutil.copytree(ROOT / "examples" / "games" / game, mod.parent / game)
    done = rulekeep("test", mod)
    assert done.exit_code == 0, done.output


SUMMONER = """
conditions:
  calling:
    name: Calling
    reactions:
      - {when: round_starts, affects: summoned, summon: [minion], inflict: [timed], ends: true}
  timed: {name: Timed, reactions: [{when: turn_starts, says: "Turn in {current_round()}."}]}
"""
SUMMONS = """
wrap rule begin_conditions_round():
    if current_round() == 1:
        let foe = certain(first(who for who in combatants() where not is_of_party(who)))
        inflict(calling, foe, foe)
    original()

wrap rule take_harm(who: Actor, amount: int, cause: Cause) -> int:
    return 0 if current_round() < 3 else original(who, amount, cause)

test "it waits":
    use policy random
    use seed 1
    fight(encounters.arena)
    expect said("Turn in 2.") and not said("Turn in 1.")
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_one_who_is_summoned_as_a_round_starts_acts_from_the_next(game, make_pack, rulekeep):
    cast = (VOCABULARY / "games" / f"{game}.yaml").read_text()
    cast = cast.partition("  watched_arena")[0]
    mod = make_pack({"cast.yaml": cast, "a.yaml": SUMMONER, "a.rules": SUMMONS}, requires=[game])
    if game not in loading.bundled_names():
        shutil.copytree(ROOT / "examples" / "games" / game, mod.parent / game)
    done = rulekeep("test", mod)
    assert done.exit_code == 0, done.output
