"""A crew does every task, even if some of its workers are lost."""

import subprocess
import sys
from contextlib import closing
from functools import partial
from textwrap import dedent
from threading import Event, Thread

import pytest
from fatal_tasks import multiple

from rulekeep.simulate.crew import Crew
from rulekeep.simulate.workers import WorkersLost

pytestmark = pytest.mark.slow


def results(mark):
    with closing(Crew(10, partial(int, 10), 2, None)) as crew:
        return crew.all([partial(multiple, number, mark) for number in range(6)])


@pytest.fixture(params=["alone", "beside a thread"], autouse=True)
def company(request):
    """A process that has other threads cannot fork, and so has another kind of pool."""
    if request.param == "alone":
        yield
        return
    is_over = Event()
    (thread := Thread(target=is_over.wait)).start()
    yield
    is_over.set()
    thread.join()


def test_the_task_of_a_worker_that_dies_is_done_again(tmp_path):
    assert results(tmp_path / "died") == [0, 10, 20, 30, 40, 50]


def test_a_task_that_kills_every_worker_is_given_up(tmp_path):
    with pytest.raises(WorkersLost, match="status 9"):
        results(tmp_path / "nowhere" / "died")


@pytest.mark.skipif(sys.platform != "linux", reason="Only there are workers forked")
def test_ctrl_c_while_workers_are_forked_is_not_lost():
    program = """
        import os, signal, time
        from rulekeep.simulate.workers import Processes
        os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
        workers = Processes(2)
        try:
            workers.submit(int)
            time.sleep(0.5)
        except KeyboardInterrupt:
            print("stopped")
        workers.close(waits=True)
    """
    ran = subprocess.run([sys.executable, "-c", dedent(program)], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("stopped\n", "")
