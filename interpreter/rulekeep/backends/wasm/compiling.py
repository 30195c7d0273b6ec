"""Has wasmtime compile a module, and keeps the result in the user's own cache."""

from __future__ import annotations

import atexit
import sys
from contextlib import suppress
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from rulekeep.runtime.errors import Unsupported
from rulekeep_dsl import cache as user_cache

if TYPE_CHECKING:
    import wasmtime

MOST_BYTES = 2**27
"""Of an instance's memory."""
_LONGEST_TEXT = 12_000_000
_MAKING_ENGINE = Lock()


def engine() -> wasmtime.Engine:
    """The process's one engine. A module runs only under the engine that compiled it."""
    with _MAKING_ENGINE:
        return _engine()


@cache
def _engine() -> wasmtime.Engine:
    try:
        import wasmtime
    except (ImportError, OSError, RuntimeError):  # One of its wheels has no library inside.
        raise Unsupported("no `wasmtime` package that works here") from None
    config = wasmtime.Config()
    config.parallel_compilation = False  # A forked process would wait for threads that it lacks.
    config.memory_may_move = False
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False  # Their thread would not outlive a fork, as signals do.
    if _has_little_address_space():
        # Each use of memory is then tested, which takes a fifth longer.
        config.memory_reservation = MOST_BYTES
    made = wasmtime.Engine(config)
    atexit.register(made.close)  # Any later, and the package would print a traceback.
    return made


def _has_little_address_space() -> bool:
    """An instance would otherwise reserve 4 GB of it."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def fetch(name: str) -> wasmtime.Module | None:
    """It is machine code, so it is taken only from where `compiled` put it, never from a pack."""
    if stored := user_cache.fetch(name):
        with suppress(Unsupported):
            running = engine()
            import wasmtime

            with suppress(wasmtime.WasmtimeError):  # Another version of it made this.
                return wasmtime.Module.deserialize(running, stored)
    return None


def compiled(text: str, name: str | None) -> wasmtime.Module:
    running = engine()
    import wasmtime

    try:
        if len(text) > _LONGEST_TEXT:
            raise Unsupported("rules as long as these")
        module = wasmtime.Module(running, text)
    except wasmtime.WasmtimeError as error:
        raise Unsupported("a rule as large as one of these") from error
    if name:
        user_cache.store(name, bytes(module.serialize()))
    return module
