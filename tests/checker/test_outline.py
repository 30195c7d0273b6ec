"""The checked program keeps what was written, and the tools read it from there."""

import pytest

from rulekeep import loading
from rulekeep.play.reasons import reasons_about
from rulekeep.verify.coverage import Probes
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed.outline import Form

RULES = """\
kind Fighter:
    changing hp: int = 1
event tick(who: Fighter)
value armour(who: Fighter) = 10
condition burning "On fire" on Fighter:
    ## [F-1] Flames hurt.
    on tick priority 2 when who == bearer:
        bearer.hp -= 1
    modify armour when who == bearer:
        add -1
    until tick when who == bearer
on tick:
    for self in active(burning):
        self.bearer.hp -= 1
test "burns":
    let fighter = new Fighter()
    apply burning to fighter
    announce tick(fighter)
    expect armour(fighter) == 10
"""


@pytest.fixture
def pack(make_pack):
    return make_pack({"fire.rules": RULES})


@pytest.fixture
def program(pack):
    return loading.load([pack]).runnable()


def test_reactions_have_symbols(program):
    own, handler, modifier, until = program.reactions
    assert (own.form, own.condition) == (Form.HANDLER, None)
    assert (handler.condition.name, handler.target.name, handler.priority) == ("burning", "tick", 2)
    assert handler.doc.clauses == ("F-1",)
    assert handler.extent.text.splitlines() == RULES.splitlines()[5:8]
    assert (modifier.form, modifier.target.name) == (Form.MODIFIER, "armour")
    assert (until.form, until.target) == (Form.UNTIL, handler.target)


def test_a_variable_called_self_gets_no_warning(rulekeep, pack):
    assert "0 errors, 0 warnings" in rulekeep("check", pack).output


def test_a_loop_over_a_variable_called_self_counts_for_coverage(program):
    [file] = Probes(program, ["sample"], Role.COMMAND).files(set())
    assert 13 in file.lines


@pytest.mark.parametrize("words", ["burning", "on fire"])
def test_why_finds_a_condition_with_no_description(program, words):
    assert [reason.doc.text for reason in reasons_about(program, words)] == [
        "Flames hurt.",
        "On fire is a condition. It changes `armour`. It acts on `tick`. It can end on `tick`.",
    ]
