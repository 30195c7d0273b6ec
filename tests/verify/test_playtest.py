"""`playtest`: what the bots find, and that `play --script` shows each failure again."""

import json
from pathlib import Path

import pytest

HUB = """
enum Deed: rest, dig, leave
state coin: int = 0

question deed() -> Deed:
    prompt "What now?"

rule campaign() -> bool:
    go hub()

rule hub() -> bool:
    let deed = ask deed()
    if deed == leave:
        return true
    if deed == dig:
        dig()
    go hub()
"""
DIG = "rule dig():\n    coin += roll d6\n"
PIT = """
state lit: bool = false
question torch() -> bool:
    prompt "Light the torch?"
rule dig():
    while true:
        lit = ask torch()
"""
MAZE = """
question stride() -> int:
    number from 1 to 3
rule dig():
    go maze(roll d6)
rule maze(at: int):
    let next = at + ask stride()
    go maze(next - 9 if next > 9 else next)
"""


@pytest.fixture
def playtest(make_pack, rulekeep, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        make_pack(files if isinstance(files, dict) else {"a.rules": files})
        result = rulekeep("playtest", "-p", "sample", "--seed", 1, "--runs", 20, "--json", *options)
        return {**json.loads(result.stdout), "status": result.exit_code}

    return run


def test_a_sound_game_passes_and_leaves_no_file(playtest):
    report = playtest(HUB + DIG)
    assert (report["status"], report["failures"], report["missed_lines"]) == (0, [], {})
    assert report["result"]["true"] + report["called_off"] == 20
    assert not Path(".playtest").exists()


def test_the_seed_fixes_the_report(playtest):
    assert playtest(HUB + DIG) == playtest(HUB + DIG) != playtest(HUB + DIG, "--seed", 2)


@pytest.mark.parametrize(
    ("kind", "rules", "message"),
    [
        ("error", "rule dig():\n    coin = 6 / ((roll d6) - 1) rounded down", "divided by 0"),
        ("error", "rule dig():\n    while coin == 0:\n        pass", "never stop"),
        ("invariant", DIG + 'invariant "poor":\n    require coin < 9 else "rich"', "rich"),
        (
            "dead-end",
            'question gem() -> int:\n    option 1:\n        require coin > 0 else "No coin"\n'
            "rule dig():\n    coin = ask gem()",
            "`gem` allows no answer",
        ),
        (
            "error",
            "question bid() -> int:\n    number from 1 to 500\n"
            'rule dig():\n    require ask bid() < 500 else "too high"',
            "too high",
        ),
        ("error", DIG + "command share:\n    say 6 / coin rounded down", "divided by 0"),
        ("dead-end", PIT, "whatever the answer to `torch`"),
        ("dead-end", MAZE, "whatever the answer to `stride`"),
    ],
)
def test_each_failure_comes_once_as_a_script_that_shows_it(
    playtest, rulekeep, kind, rules, message
):
    runs = 2 if message == "never stop" else 40
    report = playtest(HUB + rules, "--runs", runs)
    (failure,) = report["failures"]
    assert (report["status"], failure["kind"]) == (1, kind)
    assert message in failure["message"]
    replay = rulekeep("play", "--script", failure["script"])
    assert replay.exit_code == 1
    assert failure["message"] in replay.stderr
    assert f"a.rules:{failure['line']}:{failure['column']}" in replay.stderr


def test_an_invariant_is_tested_at_the_end_too(playtest):
    rules = """
        state coin: int = 0
        rule campaign():
            coin = -1
        invariant "solvent":
            require coin >= 0 else "in debt"
    """
    assert [one["message"] for one in playtest(rules)["failures"]] == ["in debt"]


@pytest.mark.parametrize(
    "way_out", ["repeat 400 times:", "while roll d1000000 > 1:"], ids=["counted", "rolled"]
)
def test_a_long_way_out_is_no_dead_end(playtest, way_out):
    rules = f"question on() -> bool:\n    pass\nrule campaign():\n    {way_out}\n        ask on()"
    report = playtest(rules, "--runs", 2)
    assert (report["status"], report["called_off"]) == (0, 2)


def test_a_broken_command_is_found(playtest):
    report = playtest(HUB + DIG + "command share:\n    say 6 / coin rounded down")
    assert [(one["kind"], one["command"]) for one in report["failures"]] == [("error", "share")]


def test_bots_set_out_from_checkpoints_to_get_deep(playtest, rulekeep):
    """Playing from the start gets through all twenty doors once in a million runs."""
    rules = f"""
        enum Room: {", ".join(f"room_{n}" for n in range(21))}
        question knock() -> bool:
            prompt "Knock?"
        rule campaign() -> bool:
            go enter(room_0)
        rule enter(room: Room) -> bool:
            require room != room_20 else "the last room is unfinished"
            ask knock()
            if roll d2 == 1:
                return false
            go enter(shift(room, 1))
    """
    (failure,) = playtest(rules, "--runs", 150)["failures"]
    assert "the last room is unfinished" in rulekeep("play", "--script", failure["script"]).stderr


def test_a_goal_is_not_among_the_lines_that_bots_miss(playtest):
    report = playtest(HUB + DIG + 'goal "get out" in campaign:\n    return result\n')
    assert (report["status"], report["missed_lines"]) == (0, {})


def test_content_never_reached(playtest):
    rules = """
        kind Room:
            name: text = "Room"
        kind Cave in caves:
            open: bool
            rooms: list of Room
        rule dig():
            for cave in [caves.near, caves.far] where cave.open:
                say cave.rooms[1]
            if coin < 0:
                say "Never"
        invariant "looking is not reaching":
            require caves.lost.open else "shut"
    """
    content = """
        caves:
          near: {open: true, rooms: {hall: {}, vault: {}}}
          far: {open: true, rooms: {hall: {}}}
          lost: {open: true, rooms: {hall: {}}}
    """
    files = {"a.rules": HUB, "b.rules": rules, "c.yaml": content}
    report = playtest(files)
    unreached = [(one["entry"], one["line"]) for one in report["unreached"]]
    assert unreached == [("caves.near.rooms.vault", 3), ("caves.lost", 5)]
    assert report["missed_lines"] == {"sample/b.rules": [11]}
    assert (report["status"], playtest(files, "--strict")["status"]) == (0, 1)


def test_the_text_report_says_how_to_see_a_failure(make_pack, rulekeep, monkeypatch):
    monkeypatch.chdir(make_pack({"a.rules": HUB + 'rule dig():\n    require false else "cave-in"'}))
    result = rulekeep("playtest", "-p", ".", "--seed", 1, "--runs", 8)
    assert result.output.startswith("Run-time error, after 1 answer\nerror[run-time]: cave-in\n")
    assert "to see it: rulekeep play --script .playtest/error-1.yaml\n" in result.output
    assert rulekeep("check", ".").exit_code == 0


def test_scripts_are_not_put_where_a_pack_would_read_them(make_pack, rulekeep):
    folder = make_pack({"a.rules": HUB + DIG})
    result = rulekeep("playtest", "-p", folder, "--scripts", folder / "failures")
    assert result.exit_code == 2
    assert "failures as content" in result.stderr


def test_a_pack_with_no_campaign_is_misuse(make_pack, rulekeep):
    result = rulekeep("playtest", "-p", make_pack({}))
    assert result.exit_code == 2
    assert "no `rule campaign()`" in result.stderr


def test_a_script_does_not_replace_a_file_of_another_kind(make_pack, rulekeep, tmp_path):
    folder = make_pack({"a.rules": HUB + 'rule dig():\n    require false else "cave-in"'})
    (notes := tmp_path / "error-1.yaml").write_text("mine")
    result = rulekeep("playtest", "-p", folder, "--seed", 1, "--runs", 8, "--scripts", tmp_path)
    assert "is not a recording" in result.stderr
    assert notes.read_text() == "mine"


def test_an_entry_that_is_only_words_is_reached_by_being_passed_to_a_rule(playtest):
    rules = """
        kind Signal in signals:
            name: text
        kind Cave in caves:
            depth: int
        state heard: list of Signal
        rule sound(signal: Signal, cave: Cave):
            heard = [signal]
        rule dig():
            sound(signals.bell, caves.far)
    """
    content = "signals: {bell: {name: Bell}, gong: {name: Gong}}\ncaves: {far: {depth: 1}}"
    report = playtest({"a.rules": HUB, "b.rules": rules, "c.yaml": content})
    assert {one["entry"] for one in report["unreached"]} == {"signals.gong", "caves.far"}
