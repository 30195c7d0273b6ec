"""Two games that differ only in what a seat has not seen give it the same, and right, figures."""

import os
from itertools import count
from pathlib import Path
from random import Random

import pytest
from secret_games import PLAYERS, PREAMBLE, game_text, played, views_of

from rulekeep import loading
from rulekeep.chance.budget import Limits
from rulekeep.play import explaining, search
from rulekeep.play.game import Game
from rulekeep.play.knowledge.minds import Effort
from rulekeep.play.knowledge.tracking import Tracker
from rulekeep.play.knowledge.worlds import TooMany
from rulekeep.play.saves import Save, save_text
from rulekeep.play.setup import Playable, Setup
from rulekeep.query.odds import solve_in_game
from rulekeep.simulate.sampler import Engine

GAMES = int(os.environ.get("RULEKEEP_SECRET_GAMES", "6"))


def generated(seed, make_pack):
    text, stake = game_text("game", Random(seed))
    folder = make_pack({"a.rules": PREAMBLE + text, "a.yaml": PLAYERS})
    print(text)
    program = loading.load([folder]).runnable()
    return Playable.of(program, Setup([folder], "game()")), stake


def resumed(game):
    save = Save.parse(save_text(game.session, Path()), "save")
    return Game(*save.resume(game.session.game))


def figures(game, stake, bot):
    session, ann = game.session, game.table.asked
    odds = solve_in_game(game, ann, stake, Limits()).result.chances_by_id.get("true", 0)
    return game.previews("true")[0][0].odds.chance(True), odds, bot.hint(session)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, GAMES))]
)
def test_a_pair_of_games_gives_the_same_figures_as_brute_force(seed, make_pack, monkeypatch):
    monkeypatch.setattr("rulekeep.play.search.hints._ROLLOUTS", range(24, 201))
    playable, stake = generated(seed, make_pack)
    views, bot = views_of(playable), search.player(Engine.PYTHON)
    for chance, ways in Random(seed).sample(views, min(2, len(views))):
        told = []
        for decisions in ways[0], ways[-1]:
            game = played(playable, decisions)[0]
            ann = game.table.asked
            why = explaining.explain(game.session, ann, game.table.story_of(ann), "")
            told.append((figures(game, stake, bot), why, bot.choose(game.session)))
        assert told[0] == told[1]
        preview, odds, hint = told[0][0]
        assert preview == odds == chance
        assert abs(hint.estimates["true"].mean - chance) <= 2 * hint.estimates["true"].margin
        assert figures(resumed(game), stake, bot)[:2] == (chance, chance)


@pytest.mark.slow
@pytest.mark.parametrize("is_sampled", [False, True])
def test_the_margin_of_a_hint_holds_the_truth(is_sampled, make_pack, monkeypatch):
    def give_up(_):
        raise TooMany

    monkeypatch.setattr("rulekeep.play.search.hints._ROLLOUTS", range(24, 401))
    if is_sampled:
        monkeypatch.setattr(Tracker, "advance", give_up)
        monkeypatch.setattr("rulekeep.play.search.search._SAMPLING", {Effort.THOROUGH: 8_000})
    held, seeds = [], count()
    while len(held) < 5 * GAMES:
        playable, _ = generated(next(seeds), make_pack)
        bot = search.player(Engine.PYTHON)
        doubtful = [view for view in views_of(playable) if 0 < view[0] < 1][:8]
        for chance, ways in doubtful:
            hint = bot.hint(played(playable, ways[0])[0].session)
            held.append(abs(hint.estimates["true"].mean - chance) <= hint.estimates["true"].margin)
        if doubtful:
            assert hint == bot.hint(played(playable, ways[-1])[0].session)
    print(sum(held), "of", len(held))
    assert sum(held) >= 0.88 * len(held)
