"""Plays an expression once for every way that its dice can fall."""

from fractions import Fraction
from math import prod

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.query.query import Query
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.values import id_of


def every_way(pack, expression):
    """The chance of each way, with its result's id or its error."""
    query = Query(loading.find([pack]), expression).check()
    tape, rolled = [], []

    def die(sides):
        if len(rolled) == len(tape):
            tape.append(1)
        rolled.append(sides)
        return tape[len(rolled) - 1]

    host = Host(compile_module(query.program, query.routines), die)
    while True:
        rolled.clear()
        host.machine.reset()
        host.take_events()
        try:
            outcome = id_of(host.machine.call(query.main), query.main.result)
        except RuleError as error:
            outcome = error
        yield Fraction(1, prod(rolled)), outcome
        while tape and tape[-1] == rolled[len(tape) - 1]:
            tape.pop()
        if not tape:
            return
        tape[-1] += 1
