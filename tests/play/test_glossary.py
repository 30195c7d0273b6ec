"""`why` explains an entry by its own description."""

import pytest

import rulekeep as api

RULES = """
    kind Spell in spells:
        name: text
        power: int
        description: template() = "deals {self.power}"
    question again() -> bool:
        default true
    rule campaign() -> bool:
        say "Ann is hit by {spells.bolt}."
        return ask again()
"""
CONTENT = "spells: {bolt: {name: Fire Bolt, power: 3}, frost: {name: Frost, power: 1}}"


@pytest.mark.parametrize(
    ("words", "texts"),
    [("", ["Fire Bolt: deals 3"]), ("frost", ["Frost: deals 1"]), ("FIRE", ["Fire Bolt: deals 3"])],
)
def test_why_finds_what_the_story_or_the_player_names(make_pack, words, texts):
    game = api.load(make_pack({"a.rules": RULES, "a.yaml": CONTENT})).play()._game
    assert [found.text for found in game.why(words)] == texts
