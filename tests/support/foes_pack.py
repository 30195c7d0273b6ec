"""A small pack of foes, for the tests of the tools that describe a pack."""

import pytest

GAME = {
    "game.rules": """\
        enum Health: healthy, hurt, down "Out cold"

        ## [G-10] A tier gives the DC.
        kind Tier in tiers:
            ## The number to meet.
            dc: int

        kind Habit:
            every: int = 1

        kind Foe in foes:
            name: text
            tier: Tier
            ## Taken off each blow.
            soak: int = 1
            toughness: int = 10 + soak
            bite: dice = d4
            flying: bool = false
            friends: list of Foe
            fears: map of Health to int
            rival: optional Foe
            habit: optional Habit
            changing health: Health = healthy
            changing turns: int = 0
            on_hit: rule(target: Foe)
            cry: template(target: Foe) = ""

        ## Whether a blow can kill.
        setting deadly: bool = false

        event struck(who: Foe)

        ## [G-3] Loses a turn. Ruling: even out of a fight.
        condition dazed "Dazed" on Foe

        condition counted on Foe

        ## [G-2, G-4] A blow moves a foe down the track. Ruling: soak comes off first.
        rule harm(who: Foe, steps: int = 1):
            who.health = shift(who.health, steps - who.soak)

        ## Keeps the books.
        rule tally(who: Foe) -> int = who.turns

        check "nobody soaks everything":
            for foe in foes:
                require foe.soak < 9 else "too much soak" at foe
        """,
    "content.yaml": """\
        tiers:
          basic: {dc: 10}
          skilled: {dc: 15}
        foes:
          orc: {name: Orc, tier: skilled}
          rat: {name: Rat, tier: basic, soak: 0}
        """,
}


@pytest.fixture
def game(make_pack):
    return make_pack(GAME, name="game")


@pytest.fixture
def make_mod(game, make_pack):
    return lambda files: make_pack(files, name="mod", requires=["game"])
