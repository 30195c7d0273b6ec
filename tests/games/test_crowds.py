"""A crowd's lots are shown, so that the menus after them have their figures."""

import pytest

import rulekeep as api

CROWD = """
encounters:
  crowd:
    monsters: [skeleton, skeleton, skeleton, skeleton, skeleton, skeleton, skeleton, skeleton]
    distance: 60
"""


@pytest.mark.slow
def test_monsters_that_are_all_as_near_to_each_hero_leave_no_secret(make_pack):
    rules = api.load(make_pack({"crowd.yaml": CROWD}, requires=["heros-gambit"]))
    game = rules.play("fight(encounters.crowd)", seed=1)
    while not any("moves" in event.text and "Skeleton 8" in event.text for event in game.events):
        game.answer(game.suggest())
    assert game.odds("heroes.sil.position == heroes.sil.position").result == {"true": 1}
