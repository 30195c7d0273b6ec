import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rulekeep as api
from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.sampling import simulate
from rulekeep.runtime.errors import RuleError
from rulekeep.simulate.plan import Plan

DRILLS = Path(__file__).parents[1] / "reference" / "drills"
FAILS_SOMETIMES = """
    rule inner(face: int) -> int = 1 / (face - 1) rounded down
    rule outer() -> int = inner(roll d300)
"""


def skirmish(folder=DRILLS):
    watched = ["heroes.drill_blade.health"]
    return Query(loading.find([folder]), "fight(encounters.drill_skirmish)", watched, "by_orders")


def counts(query, runs=1500, seed=7, **where):
    *_, total = simulate(query.check(), Plan(runs, seed, **where))
    assert total.runs == total.result.total() == runs
    return total.result, total.watch


@pytest.mark.slow
def test_one_seed_gives_the_same_counts_for_any_number_of_jobs():
    query = skirmish()
    assert counts(query, jobs=1) == counts(query, jobs=2) == counts(query, jobs=3)
    assert counts(query, jobs=1) != counts(query, seed=8, jobs=1)


@pytest.mark.slow
def test_a_cluster_whose_workers_have_no_packs_gives_the_same_counts(tmp_path, rulekeep):
    from distributed import LocalCluster

    copy = shutil.copytree(DRILLS, tmp_path / "drills")
    query = skirmish(copy)
    shutil.rmtree(copy)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        address = cluster.scheduler_address
        assert counts(query, cluster=address) == counts(query, jobs=1)
        here, there = (
            json.loads(rulekeep("sim", "2d6", "--runs", 500, "--seed", 1, "--json", *where).stdout)
            for where in ([], ["--cluster", address])
        )
    assert here["result"] == there["result"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_names_every_rule_even_though_they_were_inlined(make_pack, jobs):
    query = Query(loading.find([make_pack({"a.rules": FAILS_SOMETIMES})]), "outer()")
    with pytest.raises(RuleError) as failure:
        counts(query, runs=5000, jobs=jobs)
    assert [one.routine.name for one in failure.value.chain][-2:] == ["outer", "inner"]


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_odds_need_some_time(seconds):
    with pytest.raises(api.Error, match="`seconds` must be"):
        api.load().odds("d6", seconds=seconds)


def test_a_sweep_gives_each_interval_as_it_is(make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting dc: int = 0"})
    table = rulekeep("sim", "-p", pack, "d20 >= dc", "--runs", 40, "--set", "dc=0..1").output
    assert "all runs (91.24% to 100.00%)" in table


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], **{"capture_output": True} | options
    )


@pytest.mark.parametrize("has_thread", [False, True])
def test_a_script_with_no_main_guard_can_use_several_jobs(has_thread, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, threading, rulekeep\n"
        "multiprocessing.set_start_method('spawn')\n"
        f"if {has_thread}: threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print(sum(rulekeep.load().simulate('d6', 500, jobs=2).result.values()))\n"
    )
    done = python(script)
    assert (done.stdout.strip(), done.stderr) == (b"500", b"")
