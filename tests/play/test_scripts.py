from pathlib import Path
from textwrap import dedent

import pytest

from rulekeep.play.log import Answer, Face
from rulekeep.play.scripts.recording import write_script
from rulekeep.play.setup import Setup

pytestmark = pytest.mark.usefixtures("surroundings")

HEAD = "format: 1\npacks: [vault]\nsteps:\n"
TO_THE_ROLL = "- {ask: door, answer: hall}\n- {ask: tool, answer: wire}\n"


@pytest.fixture
def replay(rulekeep, vault):
    def run(steps, *options, head=HEAD):
        Path("script.yaml").write_text(head + dedent(steps), "utf-8")
        return rulekeep("play", "--script", "script.yaml", *options)

    return run


def test_a_script_gives_answers_and_dice_and_checks_what_follows(replay):
    result = replay("""\
        - {dice: [4], said: it weighs 4 tons}
        - {ask: "vault::door", answer: hall}
        - {ask: tool, answer: key, said: "How much force?"}
        - {ask: force, answer: 2, dice: [d20=5]}
        - said: ["= 12 against 12", "Kit: open"]
        - expect:
            - thieves.kit.picks[key] == 1 and thieves.kit.charm != none
            - thieves.kit has not shaken
        - {policy: steady, until: ready}
        - {ask: ready, answer: roll}
        - {ask: door, way_on: true, command: sheet, said: Kit set a pin}
        - {policy: steady, result: rich}
    """)
    assert result.exit_code == 0, result.stderr
    assert "The end: rich" in result.stdout


@pytest.mark.parametrize(
    ("steps", "line", "message"),
    [
        (
            "- {ask: tool, answer: wire}",
            4,
            "expected the question `tool`, but the game asks `door`",
        ),
        ("- {ask: dor, answer: hall}", 4, "did you mean `door`?"),
        ("- {ask: door, answer: hal}", 4, "did you mean `hall`?"),
        ("- {ask: door, answer: hall}\n- {ask: tool, answer: bar}", 5, "It costs a coin"),
        (TO_THE_ROLL + "- {ask: force, answer: 4}", 6, "a number from 0 to 3"),
        (TO_THE_ROLL + "- {ask: force, answer: 0, dice: [21]}", 6, "rolls a d20 here"),
        (TO_THE_ROLL + "- {ask: force, answer: 0, dice: [0]}", 6, "rolls a d20 here"),
        (TO_THE_ROLL + "- {ask: force, answer: 0, dice: [d12=3]}", 6, "rolls a d20 here"),
        (TO_THE_ROLL + "- {ask: force, answer: 0, dice: [3, 4]}", 6, "never rolled"),
        (TO_THE_ROLL + "- dice: [3]", 6, "nothing is rolled in this step"),
        (TO_THE_ROLL + "- said: The door swings", 6, "this was not said"),
        (TO_THE_ROLL + "- expect: rooms.hall.visits == 2", 6, "`rooms.hall.visits` is 1"),
        ("- expect: thieves.kit.mood > calm", 4, "`thieves.kit.mood` is calm"),
        ("- expect: coin", 4, "expected bool, found int"),
        ("- expect: coins == 1", 4, "`coin`"),
        ("- expect: roll d6 > 0", 4, "only reads"),
        ("- result: rich", 4, "expected the result `rich`, but the game asks `door`"),
        ("- {ask: door, answer: home, result: rich}", 4, "has ended with `poor`"),
        ("- {ask: door, answer: home}\n- {ask: door, answer: home}", 5, "has ended with `poor`"),
        ("- command: shet", 4, "did you mean `sheet`?"),
        ("- {policy: stedy}", 4, "did you mean `steady`?"),
        ("- {ask: door, anser: hall}", 4, "did you mean `answer`?"),
        ("- {answer: hall}", 4, "ask"),
        ("- {ask: door, answer: hall, dice: [many]}", 4, "write `15` or `d20=15`"),
        ("- way_on: no", 4, "write `way_on: true`"),
        ("- hall", 4, "expected a mapping"),
    ],
)
def test_a_difference_is_reported_at_its_line(replay, steps, line, message):
    result = replay(steps)
    assert result.exit_code == 1
    assert f"script.yaml:{line}:" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("format: 2\nnews: 1\nsteps: ", "format 2"),
        ("packs: [vault]\nsteps: ", "`format` is missing"),
        ("format: 1\npacks: [gone]\nsteps: ", "`gone` is neither"),
        ("format: 1\npacks: [vault]\nstart: landin()\nsteps: ", "script.yaml:3:8"),
        ("format: 1\npacks: [vault]\ncheckpoint: '{'\nsteps: ", "not a checkpoint"),
        ("format: 1\npacks: [vault]\nall_dice: true\nsteps: ", "a d6 is rolled that"),
    ],
)
def test_a_faulty_head_is_refused(replay, head, message):
    result = replay("[]", head=head)
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize("wrong", ["luck=3", "thieves.kit.nerve=lots", "thieves.kit.nerve", "a=["])
@pytest.mark.parametrize("options", [(), ("--save", "game.json")])
def test_a_faulty_setting_is_reported_at_its_line(replay, play, wrong, options):
    play(options=["--save", "game.json"])
    head = f"format: 1\npacks: [vault]\nset:\n- rooms.hall.name=Foyer\n- '{wrong}'\nsteps: "
    result = replay("[]", *options, head=head)
    assert result.exit_code == 1
    assert "script.yaml:5:3" in result.stderr
    assert "--set" not in result.stderr


def test_a_recording_goes_without_only_the_settings_that_are_refused(replay):
    head = "format: 1\npacks: [vault]\nall_dice: true\nset: [luck=3, thieves.kit.nerve=9]\nsteps:\n"
    steps = "- {dice: [4], expect: thieves.kit.nerve == 9}"
    result = replay(steps, head=head)
    assert result.exit_code == 0, result.stderr
    assert result.stdout.count("no longer takes") == result.stdout.count("`luck=3`") == 1

    result = replay(steps, "--set", "luck=4", head=head)
    assert result.exit_code == 1
    assert "--set:1:" in result.stderr


def test_a_broken_invariant_names_the_step(replay, edit):
    edit("vault.rules", "    room.visits += 1\n", "    room.visits += 1\n    coin -= 1\n")
    result = replay(TO_THE_ROLL)
    assert result.exit_code == 1
    assert "coin is -1" in result.stderr
    assert "step at script.yaml:4:" in result.stderr


def test_a_policy_plays_on_from_the_end_of_a_script(replay):
    assert "The script ends here, at `force`" in replay(TO_THE_ROLL).stdout
    assert "The end: rich" in replay(TO_THE_ROLL, "--policy", "steady").stdout


def test_a_recording_replays_from_anywhere_whatever_the_seed(rulekeep, vault, monkeypatch):
    options = "--policy", "steady", "--set", "thieves.kit.nerve=9", "--start", "landing()"
    first = rulekeep("play", "-p", "vault", *options, "--record", "scripts/all.yaml")
    monkeypatch.chdir(vault)
    second = rulekeep("play", "--script", "../scripts/all.yaml", "--seed", 99)
    assert second.exit_code == 0, second.stderr
    assert "9 Nerve" in second.stdout
    assert first.stdout == second.stdout + "Recorded in scripts/all.yaml.\n"


def test_a_recording_of_live_play_leaves_out_what_was_undone(play):
    play("cellar", "undo", "hall", "", "2", options=["--record", "live.yaml"])
    assert Path("live.yaml").read_text("utf-8").splitlines()[:5] == [
        "format: 1",
        "packs: [./vault]",
        "seed: 3",
        "all_dice: true",
        "steps:",
    ]
    assert "cellar" not in Path("live.yaml").read_text("utf-8")
    assert "  - {ask: force, answer: 2, dice: [d20=" in Path("live.yaml").read_text("utf-8")


def test_a_resumed_game_can_be_recorded(play, rulekeep):
    play("hall", "", "", "", "", "", options=["--save", "game.json"])
    play("auto all", options=["--save", "game.json", "--record", "rest.yaml"])
    result = rulekeep("play", "--script", "rest.yaml")
    assert result.exit_code == 0, result.stderr
    assert "The end: rich" in result.stdout
    assert "swings shut" not in result.stdout


def test_a_game_that_is_left_in_the_middle_of_a_roll_still_replays(play, rulekeep):
    play("4", "hall", "", "", options=["--own-dice", "--record", "left.yaml"])
    assert "weighs 4 tons" in (result := rulekeep("play", "--script", "left.yaml")).stdout
    assert result.exit_code == 0


def test_a_game_that_fails_is_recorded_up_to_its_failure(play, rulekeep, edit):
    edit("vault.rules", "    who.picks[used] += 1\n", '    require false else "It broke"\n')
    assert play("hall", "", "", options=["--record", "bug.yaml"]).exit_code == 1
    assert "It broke" in rulekeep("play", "--script", "bug.yaml").stderr


def test_a_recording_is_kept_out_of_packs_and_off_other_files(play):
    assert play(options=["--record", "vault/game.yaml"]).exit_code == 2
    assert play(options=["--record", "game", "--save", "./game"]).exit_code == 2


@pytest.mark.parametrize("id_", ["null", "a, b", "yes: no", "#1", "[x]", "-", "'", "é"])
def test_any_id_survives_being_written(rulekeep, vault, edit, id_):
    edit("vault.rules", 'id "home"', f'id "{id_}"')
    log = [Face(6, 2), Answer("vault::door", id_)]
    end = {"result": "poor"}
    write_script(Path("made.yaml"), Setup([vault]), 1, log, last_step=end, comment="Found\nby bots")
    assert rulekeep("play", "--script", "made.yaml").exit_code == 0
