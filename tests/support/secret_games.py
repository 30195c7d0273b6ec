"""Generates small games with secrets, and plays each in every way that it can go."""

from collections import defaultdict
from fractions import Fraction
from itertools import count

from rulekeep.play.game import Game
from rulekeep.play.seats import Seats
from rulekeep.play.session import Session

PLAYERS = "players: {ann: {}, bob: {}}\n"
PREAMBLE = """
kind Player in players:
    changing hand: list of int
state deck: list of int = []
state x: int = 0
state y: int = 0

question play(p: Player) -> int:
    for card in p.hand + [0]:
        option card
question shed(p: Player) -> list of int:
    several from 0 to 1
    for card in p.hand:
        option card
question look(p: Player, at: int) -> bool:
    option true
question sign(p: Player) -> int:
    option 1
    option 2

## It is low.
rule low():
    say "Hm."
## It is high.
rule high():
    say "Hm."
"""
_DECKS = ("[1, 2, 3, 4]", "[1, 1, 2, 3]", "[1, 2, 3]")
_DRAWS = (
    "x = pick(1..3)",
    "y = pick({1: 1, 2: 2})",
    "x += pick([0, 1])",
    "secretly:\n        y = roll 2d2",
    "secretly to players.bob:\n        x = roll d2",
    "secretly:\n        y = ask sign(players.bob)",
    "if x == 1:\n        y = pick(1..2)",
    "y += roll d2",
    "deck = shuffle(take(deck, 2)) + drop(deck, 2)",
)
_OTHERS = (
    "players.bob.hand += draw(deck, min(2, count(deck)))",
    "players.ann.hand += draw(deck, min(1, count(deck)))",
    'say "{x + y}"',
    'say "{x}"',
    'say "{take(deck, 1)}"',
    'say "{sorted(take(deck, 2))}"',
    'if x > y:\n        say "More."',
    "if x < 2:\n        low()\n    else:\n        high()",
    'secretly to players.bob:\n        say "{deck} {x}"',
    'secretly to players.ann:\n        say "{y}"',
    "ask look(players.bob, x)",
    "ask look(players.ann, y)",
    "ask play(players.ann)",
    "let c{n} = ask play(players.bob)\n    players.bob.hand = without(players.bob.hand, c{n})",
    "y += sum(ask shed(players.bob))",
    "deck = reversed(deck)",
    "go {name}_{n}()\nrule {name}_{n}() -> bool:",
    "go {name}_{n}()\nrule {name}_{n}() -> bool:",
)
_STAKES = (
    "x > y",
    "sum(take(deck, 1)) > 1",
    "sum(players.bob.hand) + x > 3",
    "sum(take(deck, 2)) > y + 1",
    "2 in players.bob.hand or y == 2",
)


def game_text(name, random):
    """The rule `name()`, and the expression that it gives once Ann has had her last question."""
    stake = random.choice(_STAKES)
    steps = [*random.sample(_DRAWS, 2), *random.choices(_OTHERS, k=4)]
    steps[1:] = random.sample(steps[1:], len(steps) - 1)
    steps[:0] = f"deck = shuffle({random.choice(_DECKS)})", _OTHERS[random.randrange(2)]
    lines = (step.replace("{name}", name).replace("{n}", str(n)) for n, step in enumerate(steps))
    body = "".join(f"    {line}\n" for line in lines)
    text = (
        f"question {name}_bet(p: Player) -> bool:\n"
        f'    option true:\n        preview "Stake": {stake}\n    option false\n'
        f"rule {name}() -> bool:\n{body}    return ask {name}_bet(players.ann) == ({stake})\n"
    )
    return text, stake


class _Fork(Exception):
    pass


def played(playable, decisions):
    """The game at Ann's last question, what she saw, and its chance. Bob answers by lot.

    The decisions are each die's face and each place of Bob's. With too few it raises `_Fork`.
    """
    session = Session(playable, 0)
    session.seats = seats = Seats.of(playable.program, ["players.bob=person"])
    made, chance, view = count(), Fraction(1), []

    def decide(ways):
        nonlocal chance
        if (at := next(made)) == len(decisions):
            raise _Fork(ways)
        chance /= ways
        return decisions[at]

    session.supply = decide
    game = Game(session)
    session.begin()
    ann = seats.called(playable.program, "ann")
    while True:
        view += (str(each) for each, _ in session.take_traced() if seats.is_shown(ann, each))
        pause = session.pause
        if seats.asked(pause) != ann:
            session.answer(pause.id_of(pause.choice_at(decide(pause.how_many()))))
            continue
        view.append((pause.arguments[1:], *(option.id for option in pause.menu.options)))
        if pause.question.name.endswith("_bet"):
            return game, tuple(view), chance
        session.answer(pause.menu.allowed[0].id)


def views_of(playable):
    """For each thing that Ann may see: her chance of a yes, and the decisions that show it."""
    waiting, found = [()], defaultdict(list)
    while waiting:
        decisions = waiting.pop()
        try:
            game, view, chance = played(playable, decisions)
        except _Fork as fork:
            waiting += ((*decisions, way + 1) for way in range(fork.args[0]))
            continue
        game.session.answer("true")
        found[view].append((decisions, chance, game.session.result == "true"))
    return [
        (
            sum(chance * wins for _, chance, wins in ways) / sum(way[1] for way in ways),
            [way[0] for way in ways],
        )
        for ways in found.values()
    ]
