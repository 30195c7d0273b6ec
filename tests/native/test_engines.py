"""For one seed, both engines give the same outcomes and the same errors."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.stopping import job_for
from rulekeep.simulate.sampler import Engine, Sampler

DRILLS = Path(__file__).parents[1] / "reference" / "drills"
SKIRMISH = ["fight(encounters.drill_skirmish)", "-p", DRILLS, "--policy", "by_orders"]
RELEASE_1 = {"victory": 2595, "defeat": 405}
"""What release 1 counted in 3,000 of those with seed 1."""
SAMPLE = """
    enum Mark: hit "Hit!", edge
    tuple Spot(x: int, mark: optional Mark)
    kind Imp in imps:
        name: text
        changing hp: int = 2
    kind Net:
        hits: int
        by: optional Imp
    setting table: map of int to int = {TABLE}

    rule squares(most: int) -> map of int to int = {n * 7 mod 23: n for n in 1..most}
    rule spin():
        while true:
            pass
    rule down(n: int) -> int = 0 if n == 0 else 1 + down(n - 1)
    rule doubled(times: int) -> int:
        let words = "ab"
        repeat times times:
            words += words
        return count(letters(words))
    rule hoard() -> int:
        let all: list of list of int = []
        for n in 1..90000:
            all += [1..(n mod 60)]
        return count(all)
""".replace("TABLE", ", ".join(f"{n}: {n % 7}" for n in range(1, 101)))
EXPRESSIONS = [
    "4d6kh3 + 3d8kl1 - 5d4dl2 + 3d6dh1 + 2d6ro<=2 + 3d6min3 + 2d6max4",
    "3d4! + 2d6e>=5 + 3d4xo + 4d3x + 2d4eo + 6d6cs>=5 + 4dF + 3d{1, 1, 5}",
    "(roll (2d6 + d8)kh2).faces",
    "roll 3d{hit, [hit, edge], none}",
    "roll (roll d3)d(1 + roll d6)!",
    "[(d9 - 5) / (2 * d2 - 3) rounded down, (d9 - 5) / d3 rounded up, (d9 - 5) mod (4 * d2 - 6)]",
    "sorted([roll d20 for _n in 1..40]) + reversed(distinct([roll d30 for _n in 1..40]))",
    '[word for word in shuffle(["b", "ab", "", "a", "é"]) order by word]',
    "[squares(roll d40), without(squares(30), roll d23)]",
    "[table[roll d120], pick(table), count(squares(20)) if squares(d3 + 21) == squares(23) else 0]",
    '"{Spot(d6 - 3, pick([hit, edge]))} {[true, d2 == 1]} {imps.ash} {2d6 + 1} {squares(2)}"',
    'capitalised(join(["élan", signed(d3 - 2), "c"], ", ", " and "))',
    "[new Net(hits: d3, by: spawn(imps.ash)), new Net(hits: 1)]",
    "spawn(pick(imps), hp: d6)",
    "pair_off((roll 3d6).faces, (roll 2d6).faces) + unmatched((roll 2d4).faces, [1, 2])",
    "mean((roll d4)d6) + most((roll d3)d8)",
]


@pytest.fixture
def pack(make_pack):
    return make_pack({"a.rules": SAMPLE, "a.yaml": "imps: {ash: {name: Ash}, bo: {name: Bo}}"})


def both(query, runs, seed=5):
    job = job_for(query.check())
    native, python = Sampler(job, Engine.NATIVE), Sampler(job, Engine.PYTHON)
    assert native.sample(seed, runs) == python.sample(seed, runs)
    return native.replays


def counts(rulekeep, *arguments):
    result = rulekeep("sim", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_primitives(pack, expression):
    assert both(Query(loading.find([pack]), expression), range(150)) == 0


@pytest.mark.parametrize("seed", [0, 1, -1, 2**32, 2**64 + 3])
def test_seeds_of_every_length_and_runs_past_a_word(seed):
    query = Query([], "700d1000 + 9d1025")
    assert both(query, range(20), seed) == both(query, range(2**32 - 11, 2**32 + 9), seed) == 0


@pytest.mark.slow
@pytest.mark.parametrize("game", ["heros-gambit", "tales-and-tails", "smash-and-flash"])
def test_a_campaign_never_falls_back(game):
    assert both(Query(loading.find([game]), "campaign()"), range(20)) == 0


@pytest.mark.slow
def test_the_counts_are_those_of_release_1_for_any_engine_and_any_jobs(rulekeep):
    for engine, jobs in ("python", 1), ("native", 1), ("native", 2):
        found = counts(
            rulekeep, *SKIRMISH, "--seed", 1, "--runs", 3000, "--engine", engine, "--jobs", jobs
        )
        assert (found["engine"], found["result"]) == (engine, RELEASE_1)


@pytest.mark.parametrize(
    "expression",
    [
        "spin()",
        "down(99 + d2)",
        "doubled(14 + d2)",
        "6 / (d9 - 1) rounded down",
        "(roll d2) * 999999999999999999",
    ],
)
def test_errors_are_the_same(pack, rulekeep, expression):
    native, python = (
        rulekeep("sim", expression, "-p", pack, "--seed", 1, "--runs", 50, "--engine", engine)
        for engine in ("native", "python")
    )
    assert (native.exit_code, native.output) == (1, python.output)


def test_a_run_with_no_room_is_left_to_python(pack, rulekeep):
    found = counts(rulekeep, "hoard()", "-p", pack, "--runs", 1, "--engine", "native")
    assert (found["result"], found["replayed"]) == ({"90000": 1}, 1)


def test_a_program_that_is_changed_in_any_way_has_native_code_of_its_own(make_pack):
    rules = "rule one() -> int = 1\nrule two() -> int = 2"
    job = job_for(Query(loading.find([make_pack({"a.rules": rules})]), "one()").check())
    [one], [two] = map(job.program.routines.called, ("one", "two"))
    changed = job.program.rewritten(lambda to, body: job.program.bodies[two] if to is one else body)
    samplers = (Sampler(each, Engine.NATIVE) for each in (job, replace(job, program=changed)))
    assert [each.sample(1, range(1)) for each in samplers] == [[["1"]], [["2"]]]


def test_auto_compiles_only_for_long_work(rulekeep, monkeypatch, tmp_path):
    monkeypatch.setenv("RULEKEEP_CACHE", str(tmp_path))
    assert counts(rulekeep, "3d6", "--runs", 10)["engine"] == "python"
    assert counts(rulekeep, "3d6", "--runs", 500_000, "--jobs", 1)["engine"] == "native"


def in_a_process(preamble, *options):
    code = f"{preamble}; from rulekeep.hosts.cli import main; main()"
    command = [sys.executable, "-c", code, "sim", "2d6", "--json", "--jobs", "1", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_without_wasmtime_python_does_the_work():
    missing = "import sys; sys.modules['wasmtime'] = None"
    assert json.loads(in_a_process(missing, "--runs", "60000").stdout)["engine"] == "python"
    refused = in_a_process(missing, "--engine", "native")
    assert refused.returncode == 1 and "--engine python" in refused.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_it_runs_with_little_address_space():
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    assert json.loads(in_a_process(capped, "--engine", "native").stdout)["engine"] == "native"
