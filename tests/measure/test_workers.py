"""Worker processes end with their parent, and one that fails says why."""

import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from fatal_tasks import dying, failing, leaving

from rulekeep.simulate.workers import Processes, WorkersLost

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs signals")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_end_when_sim_is_killed():
    command = [sys.executable, "-m", "rulekeep", "sim", "d6", "--runs", "9000000000", "--jobs", "2"]
    with subprocess.Popen(command) as sim:
        try:
            assert wait_until(lambda: len(psutil.Process(sim.pid).children()) >= 2)
            workers = psutil.Process(sim.pid).children()
        finally:
            sim.kill()
        assert wait_until(lambda: all(map(has_ended, workers)))


@pytest.mark.parametrize(
    ("task", "words"),
    [(dying, "signal 9"), (leaving, "status 7"), (failing, "failed: OSError: the disk is full")],
)
def test_a_worker_that_fails_gives_its_cause(task, words):
    with pytest.raises(WorkersLost, match=words), closing(Processes(1)) as workers:
        workers.submit(task)
        workers.finished()
