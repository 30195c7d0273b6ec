"""A game of one blow, and a mod whose entries have worths that can be worked out by hand."""

import pytest

GAME = """
    kind Poison in poisons:
        harm: int
    kind Move in moves:
        harm: int
        poisons: list of Poison = []
    kind Charm in charms:
        harm: int
    kind Foe in foes:
        changing health: int
        tricks: list of Charm = []
    kind Den in dens:
        foes: list of Foe
    state worn: list of Charm = []
    rule wear(charm: Charm):
        worn += [charm]
    question move() -> Move:
        for move in moves:
            option move
    rule blow() -> int:
        let move = ask move()
        let extra = sum(each.harm for each in move.poisons) + sum(each.harm for each in worn)
        return roll d10 + move.harm + extra
    rule fight(den: Den) -> bool:
        let guard = sum(trick.harm for trick in den.foes[1].tricks)
        return blow() > den.foes[1].health + guard
"""
MOD = """
    poisons: {venom: {harm: 3}}
    moves:
      sting: {harm: 1, poisons: [venom]}
      smash: {harm: 3}
      flail: {harm: -1}
    charms: {ring: {harm: 1}, hide: {harm: 2}, relic: {harm: 9}}
    foes: {ogre: {health: 6, tricks: [hide]}}
    dens: {cave: {foes: [ogre]}}
"""


@pytest.fixture
def charms(make_pack):
    """The folders of the game and of the mod."""
    game = make_pack({"a.rules": GAME, "a.yaml": "moves: {jab: {harm: 0}}"}, "game")
    return game, make_pack({"a.yaml": MOD}, "mod", requires=["game"])
