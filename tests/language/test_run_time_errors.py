"""A run-time error gives its chain of rules, and leads with the author's own line."""

from pathlib import Path

import pytest

import rulekeep as api
from rulekeep import loading


def test_an_effect_that_sets_itself_off_shows_the_chain(make_pack, rulekeep):
    """Cataclysm-DDA 68909."""
    rules = "event hurt()\non hurt:\n    retaliate()\nrule retaliate():\n    announce hurt()\n"
    ran = rulekeep("run", "-p", make_pack({"a.rules": rules}), "retaliate()")
    assert ran.exit_code == 1
    assert "more than 100 deep" in ran.output
    assert "a.rules:3" in ran.output and "a.rules:5" in ran.output


BEASTS = {
    "kinds.rules": """
        kind Beast in beasts:
            hp: int = 1
            name: text = ""
            bite: dice = 1
        """,
    "beasts.yaml": "beasts:\n  wolf: {hp: 8}\n  cub: {based_on: wolf}\n",
}


def errors(*packs):
    return loading.load(packs).errors


def test_an_error_names_the_mod_behind_it_through_every_merge(make_pack):
    """Cataclysm-DDA 20410."""
    make_pack(BEASTS, "base")
    make_pack({"a.yaml": "\npatch:\n  - {at: beasts.wolf.bite, set: d0}"}, "culprit", ["base"])
    [error] = errors(make_pack({"a.yaml": "beasts: {pup: {based_on: cub}}"}, "mod", ["culprit"]))
    assert (error.span.pack, error.span.line) == ("culprit", 3)


TALK = """
    quests:
      chat:
        name: Chat
        scenes:
          talk:
            choices:
              ask_him: {{text: Who are you?, next: answer, guard: {guard}}}
              leave: {{text: Goodbye, next: done, guard: {guard}}}
          answer: {{text: Orm., next: talk}}
          done: {{ending: success}}
"""


@pytest.mark.parametrize("measure", ["run", "odds", "simulate"])
def test_an_error_in_a_required_pack_leads_with_the_authors_entry(measure, make_pack):
    pack = make_pack({"q.yaml": TALK.format(guard="false")}, requires=["quests"])
    runs = [1] if measure == "simulate" else []
    with pytest.raises(api.RuleError) as failure:
        getattr(api.load(pack), measure)("try_quest(quests.chat)", *runs, policy="usual")
    [found] = failure.value.diagnostics
    assert (Path(found.file).name, found.line) == ("q.yaml", 6)


def test_an_error_in_a_required_pack_leads_with_the_authors_line(make_pack):
    make_pack({"a.rules": "rule share(n: int) -> int = 6 / n rounded down"}, "base")
    mod = make_pack({"m.rules": "\nrule mine() -> int = share(0)"}, "mod", ["base"])
    with pytest.raises(api.RuleError) as failure:
        api.load(mod).run("mine()")
    [found] = failure.value.diagnostics
    assert (Path(found.file).name, found.line) == ("m.rules", 2)
