"""On generated programs, some of which fail, every back end agrees with play.

Quiet code must match it die for die and step for step. The solver must match playing it once for
every way that the dice can fall.
"""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random
from textwrap import indent

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from natively import native_runner

from rulekeep import loading
from rulekeep.backends.python.module import compile_module, module_of
from rulekeep.ir import Mode
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep.query.stopping import job_for
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.run import Run
from rulekeep.simulate.in_python import InPython

MOST_WAYS = 600
PRELUDE = """
kind Imp in imps:
    size: int = 1
    maker: optional Imp
    changing hp: int = 3
    changing marks: map of int to int
    changing idle: int = 0
    changing friend: optional Imp
    bite: rule() -> int = roll d2 + self.hp

state coin: int = 0
state log: list of int
state unread: int = 0
state party: list of Imp = [ash, bo]

question share(most: int) -> int:
    for n in 0..2:
        option n:
            require n <= most else "Too many"

policy greedy:
    answer share = most mod 3

event hit(who: Imp, changing amount: int)

condition warded on Imp:
    stacking stack
    changing charges: int = 2
    on hit when who == bearer:
        self.charges -= 1
        amount -= roll d2
        if self.charges == 0:
            remove self
"""
CONTENT = "imps:\n  ash: {}\n  bo: {size: 2, bite: return 1}\n"
WATCHED = (
    "[coin] + log",
    "[[imp.hp, imp.size, place(party, imp), count(active(warded, imp))] for imp in party]",
    "[(imp.friend otherwise imp.maker otherwise imp).hp for imp in party]",
    "imps.ash.marks",
)

imps = st.sampled_from(["me", "imps.ash", "imps.bo", "party[1]", "(me.friend otherwise me)"])
reads = st.sampled_from(["1", "2", "a", "b", "coin", "me.hp", "me.size", "me.marks[1]", "sum(log)"])
rolls = st.sampled_from(
    ["(roll d2)", "(roll d3)", "(roll 2d2kh1)", "pick([0, 0, a])", "(roll 2d2).faces[1]"]
)


def joined(form, *parts):
    return st.tuples(*parts).map(lambda found: form.format(*found))


risks = st.one_of(
    joined("6 / ({} - 1) rounded down", reads | rolls),
    joined("[1, 2][{}]", reads | rolls),
    joined("certain({}.friend).hp", imps),
    joined("{} * 500000000000000000", reads | rolls),
)


def block(statements):
    return st.lists(statements, min_size=1, max_size=3).map(
        lambda lines: indent("\n".join(lines), "    ")
    )


@st.composite
def numbers(draw, callees):
    calls = [joined(f"{name}({{}}, {{}})", imps, reads) for name in callees]
    others = [joined("{}.bite()", imps), joined("(announce hit({}, {})).amount", imps, reads)]
    atom = st.one_of(reads, rolls, *calls, *others)
    form = draw(st.sampled_from(["{0}", "{0}", "({0} + {1})", "min({0}, {1})", "({0} mod 2)"]))
    return form.format(draw(atom), draw(atom))


def statements(callees, depth, in_loop=False):
    number = numbers(callees)
    test = joined("{} > {}", number, reads) | joined("{} has warded or {} == 1", imps, rolls)
    simple = [
        joined(
            "{} {} {}", st.sampled_from(["a", "b", "coin"]), st.sampled_from(["=", "+="]), number
        ),
        joined("me.hp -= {}", number),
        joined("me.marks[{}] += 1", rolls | reads),
        joined("log += [{} for _n in 1..2]", number),
        joined("b = {}({} for _n in 1..2)", st.sampled_from(["sum", "min", "max"]), number),
        joined("b = count(n for n in 1..2 where {})", test),
        joined("me = {}", imps),
        joined("b += ask share({})", reads),
        joined('say "{{{}}}"', reads),
        joined("{} {}", st.sampled_from(["unread =", "unread +=", "b =", "me.idle ="]), risks),
        joined('require {} else "Unmet"', test),
        joined("me = spawn({}, hp: {})", imps, number),
        joined("me.friend = new Imp(size: {}, maker: {})", reads, imps),
        joined("party = take([{}] + party, 3)", imps),
        joined("apply warded to {}", imps),
        joined("remove warded from {}", imps),
        joined("if {}:\n    return {}", test, reads),
        *(joined(f"if {{}}:\n    go {name}(me, a)", test) for name in callees),
        *[joined("if {}:\n    {}", test, st.sampled_from(["break", "continue"]))] * in_loop,
    ]
    if depth == 0:
        return st.one_of(simple)
    inner = block(statements(callees, depth - 1, in_loop))
    looped = block(statements(callees, depth - 1, True))
    turn = f"turn{depth}"
    return st.one_of(simple) | st.one_of(
        joined("if {}:\n{}\nelse:\n{}", test, inner, inner),
        joined(f"for imp{depth} in take(party, 2):\n    me = imp{depth}\n{{}}", looped),
        joined(f"{turn} = 0\nwhile {turn} < 2 and ({{}}):\n    {turn} += 1\n{{}}", test, looped),
    )


def rule(name, callees, depth):
    head = f"rule {name}(who: Imp, given: int) -> int:\n"
    start = ["let me = who", "let a = given", "let b = 0", "let turn1 = 0", "let turn2 = 0"]
    head += indent("\n".join(start), "    ")
    return joined(head + "\n{}\n    return a + b\n", block(statements(callees, depth)))


programs = st.tuples(
    rule("inner", [], 1), rule("middle", ["inner"], 1), rule("outer", ["inner", "middle"], 2)
).map("\n".join)


def ending(query, machine, start):
    """Each routine's result, or else what went wrong."""
    machine.reset()
    try:
        values = [start(), *map(machine.call, query.watched.values())]
    except RuleError as error:
        return error.message
    types = (routine.result for routine in query.routines)
    return [outcome_of(machine, value, of) for value, of in zip(values, types, strict=True)]


def played(query, host):
    def start():
        return Run(host, query.main).finish(lambda pause: pause.ask_policy(query.policy, None))

    return ending(query, host.machine, start)


def enumerated(query, module):
    """The chances of each routine's result, and every failure: the dice turn like an odometer."""
    path, rolled = [], []

    def die(sides):
        if len(rolled) == len(path):
            path.append([1, sides])
        rolled.append(sides)
        return path[len(rolled) - 1][0]

    host = Host(module, die)
    found, failures = [Counter() for _ in query.routines], set()
    for _ in range(MOST_WAYS):
        rolled.clear()
        if isinstance(values := played(query, host), str):
            failures.add(values)
        else:
            for chances, value in zip(found, values, strict=True):
                chances[value] += Fraction(1, prod(rolled))
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if not path:
            return found, failures
        path[-1][0] += 1
    return None, failures


def assert_quiet_code_agrees(query, module, *, fast):
    random = Random()

    def die(sides):
        return int(random.random() * sides) + 1

    host = Host(module, die)
    mode = Mode(listening=False, policy=query.policy, fast=fast)
    quiet = Machine(compile_module(query.program, query.routines, mode), die)
    quiet.draw_from(random.random)
    for seed in range(20):
        random.seed(seed)
        expected, next_die = played(query, host), random.random()
        random.seed(seed)
        found = ending(query, quiet, lambda: quiet.call(query.main))
        if fast and isinstance(expected, str):  # Quiet code is then run, to say why.
            assert isinstance(found, str)
        elif isinstance(expected, str):
            assert found == expected
        else:
            assert (found, random.random()) == (expected, next_die)
            assert quiet.meter.used == host.machine.meter.used


def assert_native_code_agrees(query, *, has_huge_numbers):
    """It may trap only where Python fails, or on a number that is near the limit."""
    job = job_for(query)
    run, in_python = (
        native_runner(job),
        InPython(module_of(job.flat, job.mode), job.roots, None),
    )
    for seed in range(20):
        try:
            expected = in_python.run(seed)
        except RuleError:
            expected = None
        found = run(seed)
        assert found == expected or (found is None and has_huge_numbers)


@pytest.mark.slow
@settings(max_examples=50, phases=[Phase.generate])
@given(programs)
def test_generated_programs(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "pack.yaml").write_text("name: generated\nversion: 1.0.0\n")
    (folder / "imps.yaml").write_text(CONTENT)
    (folder / "game.rules").write_text(PRELUDE + text)
    query = Query(loading.find([folder]), "outer(imps.ash, 1)", WATCHED, "greedy").check()
    module = compile_module(query.program, query.routines)
    for fast in (False, True):
        assert_quiet_code_agrees(query, module, fast=fast)
    assert_native_code_agrees(query, has_huge_numbers="500000000000000000" in text)
    expected, failures = enumerated(query, module)
    assume(expected is not None)
    if failures:
        with pytest.raises(RuleError) as failed:
            solve(query)
        assert failed.value.message in failures
    else:
        found = solve(query)
        assert [quantity.chances_by_id for quantity in found.quantities] == expected
        assert found.unresolved == 0
