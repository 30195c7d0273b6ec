"""The examples of the pages on effects and the party make one sound mod, and play as they show."""

import re
from pathlib import Path
from textwrap import dedent, indent

import pytest

from rulekeep import loading
from rulekeep.verify.checking import diagnose
from rulekeep.verify.rule_tests import run_tests

DOCS = Path(__file__).parents[2] / "docs"

# What is done, under each heading that has a transcript.
SCENES = {
    "An effect": """
        meet([wolf])
        dice 5
        take_effect(feats.gut_punch, heroes.arden, foes[1])
    """,
    "A condition": """
        meet([hornet])
        dice 15, 6, 13
        make_attack(foes[1], heroes.sil)
        begin_conditions_turn(heroes.sil)
        end_conditions_turn(heroes.sil)
    """,
    "How a condition ends": """
        meet([wolf])
        dice 12, 12
        perform(heroes.sil, sap, foes[1])
        take_turn(foes[1])
        perform(heroes.arden, slash, foes[1])
    """,
    "Stacks": """
        meet([wolf])
        repeat 2 times:
            take_effect(feats.rend, heroes.arden, foes[1])
        begin_conditions_turn(foes[1])
    """,
    "Tags and types of harm": """
        meet([wight])
        dice 12
        perform(heroes.lyra, smite, foes[1])
    """,
    "Traits": """
        meet([jackal, jackal, jackal])
        dice 6
        make_attack(foes[1], heroes.arden)
    """,
    "Amounts": """
        heroes.lyra.health = hurt
        meet([wolf])
        dice 12
        perform(heroes.lyra, leech, foes[1])
    """,
    "Whom it reaches": """
        meet([wolf])
        heroes.sil.position = -20
        heroes.lyra.position = -20
        dice 1, 14, 3
        take_effect(feats.fireball, heroes.lyra, foes[1])
    """,
    "A reaction": """
        meet([briar_troll])
        dice 12, 14
        perform(heroes.arden, slash, foes[1])
        perform(heroes.lyra, firebolt, foes[1])
        begin_conditions_turn(foes[1])
    """,
    "Before it happens": """
        meet([wolf])
        dice 15, 9
        make_attack(foes[1], heroes.arden)
    """,
    "Reacting to others": """
        meet([acolyte])
        round = 1
        dice 1
        take_turn(foes[1])
    """,
    "Bonds": """
        meet([wolf])
        dice 12, 3
        take_effect(feats.bless, heroes.lyra, heroes.lyra)
        make_attack(foes[1], heroes.lyra)
    """,
    "Auras, zones and surroundings": """
        meet([banshee])
        dice 12
        perform(heroes.lyra, bonfire, foes[1])
        begin_conditions_turn(foes[1])
    """,
    "Summons and control": """
        meet([necromancer])
        harm(foes[1], 4)
    """,
}
HELPERS = """
rule meet(some: list of Monster):
    begin_fight(new Encounter(monsters: some, distance: 5))

rule perform(hero: Hero, feat: Feat, target: Creature):
    single_feat(hero, new Deed(feat: feat, target: target))
"""


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def played(page, make_pack):
    """What each scene shows, less the line that opens its fight."""
    examples = blocks(page + (DOCS / "party.md").read_text(encoding="utf-8"), "yaml")
    files = {f"{number}.yaml": example for number, example in enumerate(examples)}
    tests = (
        f'test "{heading}":\n    use policy cautious{indent(dedent(scene), "    ")}'
        for heading, scene in SCENES.items()
    )
    files["scenes.rules"] = "\n".join((HELPERS, *tests))
    loaded = loading.load([make_pack(files, requires=["heros-gambit"])])
    assert [str(found) for found in diagnose(loaded, compile_all=False) if found.is_error] == []
    own = [test for test in loaded.program.tests if test.pack == "sample"]
    verdicts = list(run_tests(loaded.program, own))
    assert [str(verdict.failure) for verdict in verdicts if verdict.failure] == []
    return {verdict.test.name: list(verdict.transcript[1:]) for verdict in verdicts}


@pytest.mark.slow
def test_the_transcripts_are_what_is_played(make_pack):
    page = (DOCS / "effects.md").read_text(encoding="utf-8")
    sections = re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", page, re.MULTILINE)
    shown = {
        heading: transcript.splitlines()
        for heading, text in sections
        for transcript in blocks(text, "text")
    }
    assert shown == played(page, make_pack)
