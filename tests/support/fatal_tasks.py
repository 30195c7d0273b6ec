"""Tasks that end their workers. A worker that is not forked must be able to import them."""

import os
import signal


def multiple(number, fatal_unless, bench):
    if number == 3 and not fatal_unless.exists():
        if fatal_unless.parent.exists():
            fatal_unless.touch()
        os._exit(9)
    return number * bench


def dying():
    os.kill(os.getpid(), signal.SIGKILL)


def leaving():
    os._exit(7)


def failing():
    raise OSError("the disk is full")
