"""Which rules `why` gives for what has just happened."""

from rulekeep.play.game import Game
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.setup import Setup

RULES = """
    ## [A-1] A turn is a throw, and then a lesson.
    rule campaign():
        throw()
        learn()
    ## [A-2] A throw is a d6.
    rule throw():
        let face = roll d6
    ## [A-3] Every throw teaches something.
    rule learn():
        tally()
    ## Keeps the count in one place.
    rule tally():
        say "A lesson."
        ask ready()
    ## [A-4] The player says when.
    question ready() -> bool:
        option true
"""


def test_it_gives_the_question_then_what_led_to_it_and_no_workings(make_pack):
    game = Game.new(Rulebook.load(Setup([make_pack({"a.rules": RULES})])).playable(), 1)
    game.begin()
    assert [each.clauses for each in game.why()] == [("A-4",), ("A-3",), ("A-1",), ("A-2",)]


def test_a_test_that_cites_a_clause_does_not_turn_the_rules_into_workings(make_pack):
    rules = """
        ## A turn is a lesson.
        rule campaign():
            say "A lesson."
        ## [A-1] Sums work.
        test "sums":
            expect 1 + 1 == 2
    """
    game = Game.new(Rulebook.load(Setup([make_pack({"a.rules": rules})])).playable(), 1)
    game.begin()
    assert [each.text for each in game.why()] == ["A turn is a lesson."]
