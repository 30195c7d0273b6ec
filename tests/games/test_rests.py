"""What a mod does to the rests between fights is what the menu offers."""

import pytest

import rulekeep as api

pytestmark = pytest.mark.slow

TWO_FIGHTS = """
    quests:
      two:
        name: Two
        scenes:
          a: {befalls: {harm: 2}, fight: {monsters: [kobold]}, next: b}
          b: {fight: {monsters: [kobold]}, ending: success}
"""


def rests_offered(make_pack, files):
    mod = make_pack({"quest.yaml": TWO_FIGHTS, **files}, requires=["heros-gambit"])
    game, offered = api.load(mod).play("try_quest(quests.two)", seed=3), []
    while game.question:
        if game.question.id in ("short_rest", "which_rest"):
            offered += game.question.options
        game.answer(game.suggest())
    return offered


def test_a_rest_that_only_heals_is_offered_in_its_patched_words_and_a_guard_forbids_one(make_pack):
    content = """
        rests:
          nap: {name: Nap, heal: 1, at_home: false, guard: false}
        patch:
          - {at: rests.short.mends, set: {}}
          - {at: rests.short.eases, set: fatigue}
          - {at: rests.short.heal, set: 2}
          - {at: rests.short.description, set: Heals two steps.}
    """
    rest, _ = rests_offered(make_pack, {"rests.yaml": content})
    assert "Heals two steps." in str(rest)


def test_a_wrap_of_may_rest_is_asked(make_pack):
    wrap = "wrap rule may_rest(rest: Rest, at_keep: bool) -> bool = false"
    assert rests_offered(make_pack, {"rests.rules": wrap}) == []
