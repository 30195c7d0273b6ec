"""A chain of different rules has one verdict, however long it is."""

import pytest

import rulekeep
from rulekeep_dsl import limits


def chain(length, last):
    links = "".join(f"rule r{n}() -> int = r{n + 1}() + 1\n" for n in range(length))
    return f"question pick_one() -> int:\n    option 1\n{links}rule r{length}() -> int = {last}\n"


def back_ends(rules):
    yield lambda: [rules.run("r0()", policy="first").result]
    yield lambda: list(rules.simulate("r0()", 2, policy="first").result)
    yield lambda: list(rules.odds("r0()", policy="first").result)


def test_a_chain_of_400_rules_runs_everywhere(make_pack):
    rules = rulekeep.load(make_pack({"a.rules": chain(400, "(roll d1) * ask pick_one()")}))
    assert [results() for results in back_ends(rules)] == [["401"]] * 3


def test_a_chain_past_the_depth_is_refused_everywhere(make_pack, monkeypatch):
    monkeypatch.setattr(limits, "CALLS_PER_LEVEL", 2)
    rules = rulekeep.load(make_pack({"a.rules": chain(210, "roll d1")}))
    for results in back_ends(rules):
        with pytest.raises(rulekeep.RuleError, match="more than 100 deep"):
            results()
