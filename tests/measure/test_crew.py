"""A crew does every task, even if some of its workers are lost."""

import os
from contextlib import closing
from functools import partial

import pytest

from rulekeep.simulate.crew import Crew
from rulekeep.simulate.workers import WorkersLost

pytestmark = pytest.mark.slow


def multiple(number, fatal_unless, bench):
    if number == 3 and not fatal_unless.exists():
        if fatal_unless.parent.exists():
            fatal_unless.touch()
        os._exit(9)
    return number * bench


def results(mark):
    with closing(Crew(10, partial(int, 10), 2, None)) as crew:
        return crew.all([partial(multiple, number, mark) for number in range(6)])


def test_the_task_of_a_worker_that_dies_is_done_again(tmp_path):
    assert results(tmp_path / "died") == [0, 10, 20, 30, 40, 50]


def test_a_task_that_kills_every_worker_is_given_up(tmp_path):
    with pytest.raises(WorkersLost, match="status 9"):
        results(tmp_path / "nowhere" / "died")
