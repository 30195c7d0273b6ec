"""Large packs and long games work, and what is past a limit is refused by that limit's name."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

import rulekeep as api
from rulekeep.chance.budget import WIND_DOWN, _share_of_time
from rulekeep.play import previews

FILLING = """
    kind Bag in bags:
        changing items: list of int
    state seen: map of int to int
    rule note(number: int):
        seen[number] += 1
    rule fill(size: int) -> list of int:
        let squares: map of int to int = {}
        let row: list of int = []
        for number in 1..size:
            squares[number] = number
            row += [number]
            row[number] = squares[number]
            bags.sack.items += [count(row)]
            note(number)
        return [count(squares), count(row), count(seen), count(bags.sack.items)]
    rule pass_on(size: int) -> int:
        let row: list of int = []
        for number in 1..size:
            row += [length_of(row)]
        return 0
    rule length_of(row: list of int) -> int = count(row)
    rule search(size: int) -> int = count(n for n in 1..size where n in reversed(1..size))
"""


@pytest.fixture
def filling(make_pack):
    return api.load(make_pack({"a.rules": FILLING, "c.yaml": "bags: {sack: {}}"}))


def test_lists_and_maps_can_be_filled_to_their_limit(filling):
    full = "[100000, 100000, 100000, 100000]"
    assert filling.run("fill(100000)").result == full
    assert filling.simulate("fill(100000)", 2).result == {full: 2}
    assert filling.odds("fill(300)").result == {"[300, 300, 300, 300]": 1}


@pytest.mark.parametrize(
    ("expression", "limit"),
    [
        ("fill(100001)", "grew past 100,000 items"),
        ("pass_on(50000)", "copied 64,000,000 items"),
        ("search(5000)", "long lists, maps or texts"),
    ],
)
def test_the_limit_that_was_met_is_named(filling, expression, limit):
    with pytest.raises(api.RuleError, match=limit):
        filling.run(expression)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak where Linux keeps it")
@pytest.mark.parametrize("hoard", ["spawn(_wide)", f"[{'at, ' * 5000}]"], ids=["records", "lists"])
def test_a_check_that_hoards_is_stopped_in_good_time(make_pack, hoard):
    fields = "".join(f"    field_{number}: int = 0\n" for number in range(400))
    hoarding = f"count([[{hoard} for at in 1..1000] for row in 1..900]) > 0"
    check = f'check "c":\n    let _wide = new Wide()\n    require {hoarding} else "x"\n'
    pack = make_pack({"a.rules": f"kind Wide:\n{fields}{check}"})
    program = (
        "import rulekeep, sys; print(rulekeep.check(sys.argv[1])[0].message);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", program, pack], text=True)
    message, kilobytes = output.splitlines()
    assert message == "the rules hold more than 300 MB"
    assert int(kilobytes) < 500 * 1024


def test_a_check_that_reports_for_ever_is_stopped(make_pack):
    pack = make_pack({"a.rules": 'check "c":\n    while true:\n        advise 1 > 2 else "x"'})
    assert "a check can report at most" in "".join(map(str, api.check(pack)))


def test_a_quest_of_two_thousand_scenes_is_checked(make_pack):
    scenes = "".join(f"      s{at}: {{next: s{at + 1}}}\n" for at in range(2000))
    quest = f"quests:\n  q:\n    name: Q\n    scenes:\n{scenes}      s2000: {{ending: success}}\n"
    assert api.check(make_pack({"q.yaml": quest}, requires=["quests"])) == ()


@pytest.mark.slow
def test_an_endless_go_is_one_report_from_one_bot(make_pack, rulekeep, tmp_path):
    pack = make_pack({"a.rules": "rule campaign() -> int:\n    go campaign()"})
    found = json.loads(rulekeep("playtest", "-p", pack, "--json", "--scripts", tmp_path).stdout)
    assert (found["runs"], len(found["failures"])) == (1, 1)


def test_a_flood_does_not_bury_its_error(make_pack, rulekeep):
    pack = make_pack({"a.rules": 'rule campaign():\n    while true:\n        say "again"'})
    for command in (["play", "--policy", "first"], ["run", "campaign()"]):
        lines = rulekeep(*command, "-p", pack).output.splitlines()
        assert len(lines) < 24
        assert any("more lines are left out" in line for line in lines)


def test_the_previews_of_a_menu_share_one_budget(make_pack, monkeypatch):
    rules = """
        rule hard(at: int) -> int = count(distinct([roll d100 for n in 1..at + 9]))
        question which() -> int:
            for at in 1..20:
                option at:
                    preview "Easy": roll d4 > 1
                    preview "Hard": hard(at)
        rule campaign() -> int = ask which()
    """
    from rulekeep import exact as odds

    now, solve = [0.0], odds.odds_of_call

    def using_its_time(machine, call, policy, limits):
        if call.routine.result.value == "bool":
            return solve(machine, call)
        now[0] += limits.seconds
        return odds.Distribution({}, Fraction(1), "time")

    monkeypatch.setattr(previews, "monotonic", lambda: now[0])
    monkeypatch.setattr(odds, "odds_of_call", using_its_time)
    session = api.load(make_pack({"a.rules": rules})).play()._session
    found = previews.forecasts(session)
    assert [easy.odds.chances[True] for easy, _ in found] == [Fraction(3, 4)] * 20
    assert now[0] == pytest.approx(3, abs=0.01)


def test_the_solver_searches_for_most_of_its_time():
    assert _share_of_time(0.84) < WIND_DOWN <= _share_of_time(0.85)


@pytest.mark.parametrize("action", ["return {}", "found = {}"])
def test_a_flat_table_may_have_any_number_of_rows(make_pack, action):
    rows = "".join(
        f"    elif doubled(number) == {2 * row}:\n        {action.format(row * 10)}\n"
        for row in range(1, 500)
    )
    start = f"    let found = 0\n    if number == 0:\n        {action.format(0)}\n"
    end = f"    else:\n        {action.format(-1)}\n" + "    return found\n" * ("=" in action)
    text = (
        f"rule doubled(n: int) -> int = n * 2\nrule table(number: int) -> int:\n{start}{rows}{end}"
    )
    rules = api.load(make_pack({"a.rules": text}))
    every = "[table(n) for n in [0, 19, 20, 21, 499, 500]]"
    assert rules.run(every).result == "[0, 190, 200, 210, 4990, -1]"
    assert rules.odds(every).result == rules.simulate(every, 1).result


@pytest.mark.parametrize("order", [1, -1])
def test_a_long_line_of_bases_is_read_in_either_order(make_pack, order):
    heirs = [f"  e{at}: {{based_on: e{at - 1}}}" for at in range(1, 400)]
    content = "\n".join(["things:", *["  e0: {size: 7}", *heirs][::order]])
    pack = make_pack({"a.rules": "kind Thing in things:\n    size: int", "c.yaml": content})
    assert api.load(pack).run("things.e399.size").result == "7"


def test_a_long_game_keeps_few_checkpoints_and_can_still_be_undone(make_pack):
    rules = """
        journal deeds(day: int)
        state today: int = 0
        question more() -> bool:
            default true
        rule campaign() -> bool:
            today += 1
            log deeds(today)
            ask more()
            go campaign()
    """
    game = api.load(make_pack({"a.rules": rules})).play()
    for _ in range(300):
        game.answer("true")
    assert len(game._session.history._kept) <= 64
    for _ in range(250):
        game.undo()
    assert game.value("today") == "51"
