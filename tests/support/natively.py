"""Runs a job on the native engine alone, with no Python to fall back on."""

from rulekeep.backends.python.module import compile_module
from rulekeep.backends.wasm import compiling
from rulekeep.backends.wasm.instance import Instance
from rulekeep.backends.wasm.layout import Layout
from rulekeep.backends.wasm.module import module_text
from rulekeep.runtime.machine import Machine


def native_runner(job):
    """What gives the roots' outcomes for a seed and a tape, or None if the run traps."""
    layout = Layout(job.program)
    module = compiling.compiled(module_text(job.flat, job.roots, layout), None)
    instance = Instance(module, layout, job.roots)
    instance.start_from(Machine(compile_module(job.program, []), None))

    def run(seed, tape=()):
        found = [[] for _ in job.roots]
        is_made = instance.sample(0, range(seed, seed + 1), [tape], found) == seed + 1
        return [outcome for [outcome] in found] if is_made else None

    return run
