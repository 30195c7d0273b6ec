"""`search` keeps rollouts from one question for the next, which must change no result."""

import rulekeep as api
from rulekeep.play import search
from rulekeep.play.search.trials import Trials
from rulekeep.simulate.sampler import Engine

RULES = """
question add(total: int) -> int:
    number from 1 to 3
    default 1 + total mod 3

rule campaign() -> bool:
    let total = 0
    repeat 3 times:
        repeat 3 times:
            total += ask add(total)
        total += roll d6
    return total mod 7 < 3
"""


def test_a_kept_rollout_is_the_one_that_would_be_made_afresh(make_pack, monkeypatch):
    run, kept = Trials.run, []

    def checked(trials, plan, numbers):
        if numbers.start == 0 and plan in trials._made:
            kept.append(len(trials._made[plan].scores))
        results = run(trials, plan, numbers)
        assert results == trials._run(plan, numbers)
        return results

    monkeypatch.setattr(Trials, "run", checked)
    monkeypatch.setattr("rulekeep.play.search.race._FIRST_ROLLOUTS", range(6, 9))
    rules, bot = api.load(make_pack({"g.rules": RULES})), search.player(Engine.PYTHON)
    for seed in range(3):
        game = rules.play(seed=seed)
        while game.question:
            game.answer(bot.choose(game._session))
    assert max(kept) > 8
