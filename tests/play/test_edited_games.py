"""After any edit, a player has what they had or is told otherwise; and is not told for nothing."""

import re
from dataclasses import replace
from random import Random

import generated_games as games
import pytest

import rulekeep as api

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]


def what_is_had(game):
    """As the game's own sheet and prompt show it, which owe nothing to how saves are written."""
    return sorted(event.text for event in game.view("sheet")), game.question.prompt


def resumed_at_each_prompt(game, edited, make_pack, seed):
    """What the player had, and the game as it resumes after the edit."""
    played = api.load(*game.written(make_pack)).play(seed=seed)
    rules = api.load(*edited.written(make_pack))
    for _ in range(8):
        yield what_is_had(played), rules.resume(played.save())
        played.answer(played.suggest("random"))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edit", games.HARMLESS)
def test_an_edit_that_changes_nothing_that_the_player_has_gives_no_notice(edit, seed, make_pack):
    random = Random(f"{edit.__name__} {seed}")
    game = games.generate(random)
    for had, resumed in resumed_at_each_prompt(game, edit(game, random), make_pack, seed):
        assert (what_is_had(resumed), resumed.notices) == (had, ())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("turn", range(2))
@pytest.mark.parametrize("edit", games.RISKY)
def test_the_player_has_what_they_had_or_is_told(edit, turn, seed, make_pack):
    random = Random(f"{edit.__name__} {turn} {seed}")
    game = replace(games.generate(random), has_mod=edit is games.drop_the_mod)
    edited = edit(game, random)
    if turn:
        edited = games.reorder(edited, random)
    for had, resumed in resumed_at_each_prompt(game, edited, make_pack, seed):
        if edit is games.merge:  # The author has said that a lamp is a rope.
            had = sorted(line.replace("LAMP", "ROPE") for line in had[0]), had[1]
        assert what_is_had(resumed) == had or resumed.notices
        assert not re.search(r"::|[#_`{]", " ".join(resumed.notices))
        if edit is games.change_a_number and not any("wear" in told for told in resumed.notices):
            assert what_is_had(resumed) != had or not resumed.notices
