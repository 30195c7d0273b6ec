"""`test --coverage`. Each case marks the lines that no test runs with `# missed`."""

from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.verify import rule_tests
from rulekeep.verify.coverage import FileCoverage, percent

SIGN = """\
rule sign(n: int) -> int:
    if n > 0:
        return 1
    elif n < 0:  # missed
        # A comment is no code.
        return -1  # missed
    return 0  # missed

test "positive":
    expect sign(3) == 1
"""

CASES = {
    "branches": SIGN,
    "a header is no code, and neither is the end of a body": """
        rule idle(n: int):
            if n > 0:
                return
            say "Idle"  # missed
        rule short() -> int = 1  # missed
        event dawn()
        test "leaves early":
            idle(1)
    """,
    "a condition counts once somebody has it": """
        kind Hero
        event dawn()
        value luck() = 1
        condition asleep:
            until dawn  # missed
            modify luck:
                add -1  # missed
        condition awake:
            until dawn
        test "dawn":
            apply awake to new Hero()
            announce dawn()
            expect luck() == 1
    """,
    "a question's lines count however it is answered": """
        question door(keys: int) -> int:
            prompt "Which?"  # missed
            option 1:
                require keys > 0 else "Locked"
        question bid() -> int:
            prompt "How much?"
            number from 1 to 3
        test "by policy and by script":
            use policy first
            answer bid with 2
            expect ask door(1) + ask bid() == 3
    """,
    "lines count that exact odds are taken of, and the state is left alone": """
        state hp: int = 5
        rule hit() -> bool:
            let result = roll d20
            if result == 20:
                hp -= 2
                say "Critical"
            if result > 20:
                hp = 0  # missed
            return hp < 5
        test "odds":
            dice 7
            expect chance 1/20 that hit()
            expect hp == 5 and not said("Critical")
            expect not hit()
    """,
    "code that no test can run is left out": """
        command sheet:
            say "Sheet"
        check "fine":
            require true else "No"
        invariant "fine":
            require true else "No"
        test "nothing":
            if false:
                expect false
    """,
    "code in YAML counts, and plain prose does not": {
        "a.rules": """
            kind Feat in feats:
                cost: int = 1
                price: int = cost * 2
                use: rule(n: int)
                ready: formula() -> bool = true
                story: template() = ""
            test "dash":
                feats.dash.use(1)
                expect feats.dash.ready()
        """,
        "a.yaml": """
            feats:
              dash:
                use: |
                  if n > 1:
                      say "Far"  # missed
                ready: self.cost > 0
                story: A plain tale.
              duck:
                use: say "Down"  # missed
                ready: self.cost > 1  # missed
                story: It costs {self.cost}.  # missed
        """,
    },
}


def measure(*folders):
    loaded = loading.load(folders)
    tests = rule_tests.select(loaded.runnable(), loaded.named)
    verdicts, files = rule_tests.run_with_coverage(loaded.program, tests, loaded.named)
    assert [str(one.failure) for one in verdicts if one.failure] == []
    return files


@pytest.mark.parametrize("name", CASES)
def test_exactly_the_marked_lines_are_missed(name, make_pack):
    files = CASES[name]
    folder = make_pack(files if isinstance(files, dict) else {"a.rules": files})
    marked = [
        (path.name, number)
        for path in sorted(folder.iterdir())
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if line.endswith("# missed")
    ]
    missed = [(Path(one.path).name, n) for one in measure(folder) for n in sorted(one.missed)]
    assert missed == marked


def test_a_mod_answers_for_its_own_lines_only(make_pack):
    make_pack({"a.rules": SIGN}, "game")
    rules = 'wrap rule sign(n: int) -> int = 2 * original(n)\ntest "t":\n    expect sign(1) == 2'
    (only,) = measure(make_pack({"mod.rules": rules}, "mod", ["game"]))
    assert (Path(only.path).name, only.lines, only.missed) == ("mod.rules", [1], set())


def test_the_report_lists_the_missed_lines(make_pack, rulekeep, monkeypatch):
    monkeypatch.chdir(make_pack({"a.rules": SIGN}))
    result = rulekeep("test", ".", "--coverage")
    assert result.exit_code == 0
    assert result.output.splitlines() == [
        "File     Lines  Missed  Covered  Missed lines",
        "a.rules      5       3    40.0%  4-7",
        "Total        5       3    40.0%",
        "",
        "1 passed, 0 failed",
    ]


@pytest.mark.parametrize(("bar", "status"), [("40", 0), ("40.1", 1), ("101", 2)])
def test_fail_under(make_pack, rulekeep, bar, status):
    assert rulekeep("test", make_pack({"a.rules": SIGN}), "--fail-under", bar).exit_code == status


def test_a_share_is_never_rounded_up_to_a_bar():
    assert percent([FileCoverage("a", list(range(10_000)), {1})]) == 99.9


@pytest.mark.parametrize("filter_", ["nothing like it", ""])
def test_running_nothing_is_a_failure(make_pack, rulekeep, filter_):
    folder = make_pack({"a.rules": SIGN} if filter_ else {})
    assert rulekeep("test", folder, "-k", filter_, "--coverage").exit_code == 1
