"""`sim --cluster` against a real Dask cluster on loopback, while parts of it fail."""

import json
import os
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.slow

SOON = 30


class Cluster:
    def __init__(self, folder):
        self._folder, self._processes = folder, []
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
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=SOON)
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
