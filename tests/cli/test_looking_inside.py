"""`repl` and `--trace`."""

import subprocess
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from rulekeep import loading
from rulekeep.hosts.repl.prompt import _Names
from rulekeep.hosts.repl.workbench import Workbench
from rulekeep.query.query import Query

GAME = """\
kind Hero in heroes:
    changing hp: int = 5
state coin: int = 0
event hurt(who: Hero, changing amount: int)
value armour(who: Hero):
    add 1 as "Hide"
modify armour when coin > 0:
    add 2 as "Gilding"
condition warded on Hero:
    on hurt when who == bearer:
        amount -= 1
        remove self
rule wound(who: Hero) -> int:
    apply warded to who
    who.hp -= (announce hurt(who, 4)).amount - armour(who)
    return who.hp
test "a wound":
    expect wound(heroes.kit) == 3
    expect not said("Hide")
"""


@pytest.fixture
def game(make_pack):
    return make_pack({"a.rules": GAME, "a.yaml": "heroes: {kit: {}}"})


def test_a_trace_has_rules_reactions_and_changes_with_their_lines(game, rulekeep):
    assert rulekeep("run", "wound(heroes.kit)", "-p", game, "--trace").output.splitlines() == [
        "rule wound(who: kit)  [a.rules:13]",
        "| warded: applied to kit  [a.rules:14]",
        "| event hurt(who: kit, amount: 4)  [a.rules:4]",
        "| | on hurt in warded: runs  [a.rules:10]",
        "| | warded: removed from kit  [a.rules:12]",
        "| value armour(who: kit)  [a.rules:5]",
        "| | modify armour: passed over, as `coin > 0` is false  [a.rules:7]",
        "| | gives 1 (+1 Hide)  [a.rules:5]",
        "| kit.hp: 5 -> 3  [a.rules:15]",
        "| gives 3  [a.rules:16]",
        "3",
    ]


def test_a_trace_is_narrowed_to_one_name_and_changes_no_verdict(game, rulekeep):
    result = rulekeep("test", game, "--trace-only", "hp")
    assert (
        result.output == "passed a wound\n  > kit.hp: 5 -> 3  [a.rules:15]\n\n1 passed, 0 failed\n"
    )
    assert rulekeep("test", game, "--trace").exit_code == 0
    assert "did you mean `wound`" in rulekeep("test", game, "--trace-only", "wond").stderr


def test_lines_share_one_state_and_a_mistake_loses_nothing(game, rulekeep):
    lines = [
        "let h = spawn(heroes.kit)",
        "for n in 1..2:",
        "    coin += n",
        "armour(h)",
        "for n in 1..3:",
        "    h.hp -= [1, 2][n]",
        "",
        "coin +",
        "let coin_before = coin",
        "h",
        ":odds d2 + coin_before",
    ]
    result = rulekeep("repl", "-p", game, input="\n".join(lines))
    assert result.exit_code == 0 and result.stderr.count("error[") == 2
    assert result.stdout.startswith("3 (+1 Hide, +2 Gilding)\nkit\n  hp: 5\n")
    assert "mean 4.5" in result.stdout


def test_a_line_cannot_make_a_value_that_every_would_miss(make_pack, rulekeep):
    rules = "kind Thing:\n    size: int\nrule sizes() -> list of int = every(Thing.size)"
    pack = make_pack({"a.rules": rules})
    result = rulekeep("repl", "-p", pack, input="new Thing(size: 7).size in sizes()")
    assert not result.stdout and "must be known in advance" in result.stderr


def test_reloading_keeps_the_state_and_survives_a_broken_pack(game):
    command = [sys.executable, "-u", "-m", "rulekeep", "repl", "-p", game]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as repl:

        def until(last, *lines):
            print(*lines, sep="\n", file=repl.stdin, flush=True)
            return list(iter(repl.stdout.readline, f"{last}\n"))

        until(7, "let h = heroes.kit", "h.hp = 7", "h.hp")
        (game / "a.rules").write_text(GAME + "rule broken(:\n")
        assert "a.rules" in "".join(until(7, ":reload", "h.hp"))
        (game / "a.rules").write_text(GAME.replace("add 1", "add 30"))
        assert until(37, ":reload", "h.hp + armour(h)") == ["Reloaded.\n"]
        (game / "a.yaml").write_text("heroes: {kat: {}}")
        (game / "a.rules").write_text(GAME.replace("kit", "kat"))
        [refusal] = until(7, ":reload", "h.hp")
        assert refusal.startswith("error: the state needs what the packs no longer have: `")


@pytest.mark.parametrize(
    ("declared", "renamed", "gone"),
    [
        ("Pair(a: int, b: int)", "{}", []),
        ("Pair(b: int, a: int)", "{}", []),
        ("Duo(a: int, b: int)", "{Pair: Duo}", []),
        ("Pair(a: int, z: int)", "{Pair.b: Pair.z}", []),
        ("Pair(a: int, b: int, c: int)", "{}", ["held"]),
        ("Pair(a: int, b: text)", "{}", ["held"]),
    ],
)
def test_a_variable_follows_its_tuple_through_a_reload(make_pack, declared, renamed, gone):
    pack = make_pack({"a.rules": "tuple Pair(a: int, b: int)"})
    bench = Workbench(Query(loading.find([pack]), ""), 1)
    bench.run("let held = {7: [Pair(1, 2)]}", print)
    rules = f"tuple {declared}\nrule a_of(it: {declared.partition('(')[0]}) -> int = it.a"
    make_pack({"a.rules": rules, "pack.yaml": f"name: sample\nversion: 2.0.0\nrenamed: {renamed}"})
    assert bench.reload() == gone
    assert bench.variables == [] if gone else bench.run("a_of(held[7][1])", print) == ["1"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("heroes.", ["kit"]),
        ("heroes.kit.h", ["hp"]),
        ("1 + own.h", ["hp"]),
        ("1..coi", ["coin"]),
        (":re", [":reload"]),
        ("nothing.at.a", []),
    ],
)
def test_tab_completes_the_names_that_can_come_next(game, typed, names):
    bench = Workbench(Query(loading.find([game]), ""), 1)
    bench.run("let own = heroes.kit", print)
    found = _Names(bench, [":reload"]).get_completions(Document(typed), CompleteEvent())
    assert [each.text for each in found] == names


def test_a_trace_changes_nothing_that_search_does(make_pack, rulekeep):
    text = """
        kind Hero in heroes:
            size: int = 4
            luck: int = half(size)
        state deck: list of int = []
        rule half(size: int) -> int = size / 2 rounded down
        question guess() -> int:
            number from 1 to 9
        rule game() -> bool:
            deck = shuffle(1..9)
            return abs(ask guess() - draw(deck)) <= heroes.kit.luck
    """
    pack = make_pack({"a.rules": text, "a.yaml": "heroes: {kit: {}}"})
    run = "run", "game()", "-p", pack, "--policy", "search", "--seed", 1
    traced = rulekeep(*run, "--trace").output.splitlines()
    assert [line for line in traced if "[a.rules:" not in line] == rulekeep(
        *run
    ).output.splitlines()


@pytest.mark.parametrize("policy", ["learnt", "search"])
def test_the_repl_says_why_it_refuses_a_policy_that_plays_by_trial(policy, rulekeep):
    result = rulekeep("repl", "--policy", policy, input="1")
    assert result.exit_code == 2 and "the REPL answers only by" in result.stderr
