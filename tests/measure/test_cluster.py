"""Work on a real Dask cluster on loopback, or on several processes, while parts of it fail."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from fractions import Fraction
from multiprocessing import active_children

import psutil
import pytest

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.sweep import Axis
from rulekeep.query.tuning import Tuning
from rulekeep.query.worth import Appraisal
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.tuning import Target

pytestmark = pytest.mark.slow

SOON = 30


class Cluster:
    def __init__(self, folder):
        self._folder, self._processes, self._workers = folder, [], 0
        self._file = folder / "scheduler.json"
        self.scheduler = self._start(
            "dask_scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"
        )
        while not (self._file.exists() and self._file.read_text("utf-8").strip().endswith("}")):
            time.sleep(0.1)
        self.address = json.loads(self._file.read_text("utf-8"))["address"]

    def _start(self, module, *options, **environment):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--scheduler-file", self._file, *options]
        process = subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.DEVNULL)
        self._processes.append(process)
        return process

    def worker(self, shadowing=None):
        """`shadowing` are files that stand before the installed ones on its path."""
        from distributed import Client

        for name, text in (shadowing or {}).items():
            (path := self._folder / "shadow" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        options = "--no-nanny", "--nthreads", "1", "--dashboard-address", "127.0.0.1:0"
        process = self._start("dask_worker", *options, PYTHONPATH=str(self._folder / "shadow"))
        self._workers += 1
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(self._workers, timeout=SOON)
        return process

    def simulate(self):
        command = [sys.executable, "-m", "rulekeep", "sim", "2d6", "--json", "--runs", str(10**12)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self._processes.append(subprocess.Popen([*command, "--cluster", self.address], **pipes))
        return self._processes[-1]

    def wait_for_work(self):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            deadline = time.monotonic() + SOON
            while not any(client.processing().values()) and time.monotonic() < deadline:
                time.sleep(0.1)

    def close(self):
        for process in self._processes:
            process.kill()
            process.communicate()


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    yield started
    started.close()


def assert_ends_with(simulation, words):
    counts, errors = simulation.communicate(timeout=SOON)
    assert simulation.returncode == 1
    assert words in errors
    assert "Traceback" not in errors
    assert sum(json.loads(counts)["result"].values()) == json.loads(counts)["runs"] > 0


def test_a_worker_without_rulekeep(cluster):
    cluster.worker({"rulekeep/__init__.py": "raise ModuleNotFoundError('no rulekeep')"})
    assert_ends_with(cluster.simulate(), "lacks Rulekeep")


def test_a_worker_of_another_version(cluster):
    cluster.worker({"rulekeep-0.0.9.dist-info/METADATA": "Name: rulekeep\nVersion: 0.0.9\n"})
    assert_ends_with(cluster.simulate(), "has Rulekeep 0.0.9")


@pytest.mark.parametrize(
    ("victim", "words"), [("worker", "every worker"), ("scheduler", "stopped answering")]
)
def test_a_part_that_goes_in_mid_run(cluster, victim, words):
    parts = {"worker": cluster.worker(), "scheduler": cluster.scheduler}
    simulation = cluster.simulate()
    cluster.wait_for_work()
    parts[victim].kill()
    assert_ends_with(simulation, words)


def appraised(query, where, mishap):
    with closing(Appraisal(query, ["mod"], Plan(1_000, 1, **where))) as appraisal:
        interrupt(appraisal.run(), mishap)
    return appraisal.ranked, appraisal.untried


def tuned(query, where, mishap):
    health = Axis("foes.ogre.health", range(41))
    half = Target(Fraction(45, 100), Fraction(55, 100), True)
    with closing(Tuning(query, [health], half, Plan(600, 1, **where))) as tuning:
        interrupt(tuning.run(most=200), mishap)
    assert any(each.habits for each in tuning.practised.values())
    return tuning.tuner.shown, tuning.practised, tuning.careless


def interrupt(steps, mishap):
    """Takes every step, with the mishap after the second."""
    next(steps), next(steps)
    mishap()
    assert list(steps)


@pytest.mark.parametrize("measure", [appraised, tuned])
def test_processes_that_lose_one_find_what_one_core_does(measure, charms):
    query, others = Query(loading.find(charms), "fight(dens.cave)"), set(active_children())

    def kill_one():
        psutil.Process((set(active_children()) - others).pop().pid).kill()

    found = measure(query, {"jobs": 2}, kill_one)
    assert found == measure(query, {"jobs": 1}, lambda: None)


def test_a_cluster_that_loses_workers_finds_what_one_core_does(cluster, charms):
    query = Query(loading.find(charms), "fight(dens.cave)")
    *doomed, _ = (cluster.worker() for _ in range(3))
    for measure, worker in zip((appraised, tuned), doomed, strict=True):
        found = measure(query, {"cluster": cluster.address}, worker.kill)
        assert found == measure(query, {"jobs": 1}, lambda: None)
