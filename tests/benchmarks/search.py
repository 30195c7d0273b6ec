"""How long `search` and `hint` take, in skirmishes, and how much memory. Times are of the CPU."""

import resource
import sys
from time import process_time

from best_play import HARDER
from harness import DRILLS, REFERENCE, python

import rulekeep

SKIRMISHES = 3_000
RIVALS = {"players.bob": "person", "players.cat": "person"}


def skirmish():
    def spent(count):
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        python(REFERENCE / "fight.py", DRILLS / "drills.yaml", "drill_skirmish", count)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    return (spent(SKIRMISHES + 1) - spent(1)) / SKIRMISHES


def report(name, seconds, unit, most):
    print(f"{name:<52} {seconds:7.3f} s {seconds / unit:8.0f} skirmishes (at most {most:,})")


def searched(rules, start, games):
    """The seconds that a game and a decision take, and the results. The first game compiles."""
    bots, seconds, decisions, results = None, 0, 0, []
    for seed in range(games + 1):
        began = process_time()
        game = rules.play(start, seed=seed)
        game._game._bots = bots = game._game._bots if bots is None else bots
        while game.question:
            decisions += bool(seed) and game._session.pause.how_many() > 1
            game.answer(game.suggest("search"))
        seconds += process_time() - began if seed else 0
        results += [game.result] if seed else []
    return seconds / games, seconds / decisions, results


def slowest_hint(rules, start):
    game, slowest = rules.play(start, seed=1, seats=RIVALS), 0
    while game.question:
        if game.question.seat == "" and len(game.question.options) > 1:
            began = process_time()
            game.hint()
            slowest = max(slowest, process_time() - began)
        game.answer(game.question.options[0].id)
    return slowest


def main(games=200):
    unit, cards = skirmish(), rulekeep.load(REFERENCE / "cards")
    harder = {f"monsters.{name}.bonus": bonus for name, bonus in HARDER.items()}
    fight = "fight(encounters.drill_skirmish) == victory"
    _, decision, results = searched(rulekeep.load(DRILLS, set=harder), fight, games)
    report("A decision in the hard skirmish", decision, unit, 150)
    print(f"  `search` wins {results.count('true')} of {games} (at least 98%)")
    report("A game of eight shuffled cards", searched(cards, "turn_over(8)", 20)[0], unit, 400)
    for start in ("tricks(false)", "tricks(true)"):
        report(f"The slowest hint in {start}", slowest_hint(cards, start), unit, 5_000)
    searched(cards, f"marathon({5 * games})", 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Peak memory, after {5 * games:,} decks in one game: {peak:.0f} MB (under 200)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
