"""The example mods, alone and together."""

import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "mods"
MODS = [EXAMPLES / name for name in ("burning", "rough-nights", "sixth-tier", "the-drowned-bell")]


@pytest.mark.slow
def test_together_they_check_and_pass_their_tests(rulekeep):
    for arguments in (["check", "--strict"], ["test", "--fail-under", 100]):
        result = rulekeep(*arguments, *MODS)
        assert result.exit_code == 0, result.output


@pytest.mark.slow
def test_menus_and_help_follow_the_sixth_tier(rulekeep):
    start = "single_feat(champion(), new Deed(feat: giant_slayer, target: spawn(monsters.brute)))"
    play = ["play", "-p", EXAMPLES / "sixth-tier", "--start", start, "--own-dice"]
    shown = rulekeep(*play, input="d20\n5\nlessons\nquit\n").output
    shown = " ".join(shown.replace("│", " ").split())
    assert "at DC 30" in shown
    assert "13 EP" in shown
    assert "10, 14, 18, 22, 26 and 30" in shown


def test_odds_follow_the_new_difficulties(rulekeep):
    expression = "outcome_of(heroes.arden, combat, tiers.skilled.dc, efforts.d20) == success"

    def chance(pack):
        return json.loads(rulekeep("odds", "--json", "-p", pack, expression).stdout)["result"][
            "true"
        ]

    assert (chance("heros-gambit"), chance(EXAMPLES / "sixth-tier")) == ("11/20", "3/5")


@pytest.mark.slow
def test_the_quest_in_yaml_can_be_played_through(rulekeep, tmp_path):
    script = tmp_path / "bell.yaml"
    script.write_text("""
        format: 1
        steps:
          - {ask: next_quest, answer: drowned_bell}
          - {ask: choice, answer: pray}
          - {ask: volunteer, answer: lyra, dice: [15]}
          - expect: quests.drowned_bell.completed and owns(gear.bell_clapper)
        """)
    result = rulekeep("play", "-p", EXAMPLES / "the-drowned-bell", "--script", script)
    assert result.exit_code == 0, result.output
