"""Bold code gives what plain code gives, or else gives up; and it never passes over a fault."""

from random import Random

import pytest
from natively import native_runner

from rulekeep import loading
from rulekeep.backends.python.module import bold_module, compile_module, module_of
from rulekeep.ir import Mode
from rulekeep.runtime.errors import RuleError
from rulekeep.simulate.in_python import InPython
from rulekeep.simulate.job import Job
from rulekeep.simulate.plan import Engine
from rulekeep.simulate.sampler import Sampler

COMMON = """
kind Imp in imps:
    size: int = 0
    debt: int = 0
    changing spot: int = 0
    changing hp: int = 3
state kept: int = 0
state pile: list of int
rule down(n: int) -> int = 0 if n <= 0 else 1 + across(n - 1)
rule across(n: int) -> int = down(n) if n > 3 or kept == 77 else n
rule toward(gap: int, reach: int) -> int:
    if gap <= reach:
        return 0
    return gap - reach
rule costly(n: int) -> int = sum([down(5) for _k in 1..n])
"""
DATA = "imps: {a: {size: 4, debt: -3}, b: {size: 0, debt: 40}, idle: {}}"
ATOMS = ["x", "y", "kept", "imp.size", "imp.debt", "imp.spot", "imp.hp", "count(pile)", "0", "2"]
ATOMS += ["(roll d6 - 3)", "(roll 2d4kh1)", "abs(imps.a.spot - imp.spot)"]
FORMS = ["({} + {})", "({} - {})", "min({}, {})", "max({}, {})", "toward({}, {})", "({} * {})"]
FORMS += [
    "abs({})",
    "(200 * {})",
    "(5 * {})",
    "({} if {} <= {} else 1)",
    "min(max({}, 0), 5)",
    "({} mod 7)",
]
STATEMENTS = [
    "x = {}",
    "y += {}",
    "kept = {}",
    "imp.hp -= {}",
    "imp.spot += toward(imp.spot, imp.size)",
    "pile += [{}]",
    "if {} < {}:\n    return {}",
    "repeat pick([1, 2, 3, 70]) times:\n    y += y + {}",
    "repeat pick([1, 2, 3, 70]) times:\n    pile += [x]",
    "for item in pile:\n    x += item\n    if x > {}:\n        break",
    "x += 999999999 * pick([0, 0, 0, 140000000, 1000000000])",
    "x += down(pick([2, 9, 95, 103, 104, 105]))",
    "let _unused# = pile + pile + [{}]",
    "y += count([n for n in 1..pick([3, 5, 80]) where n > {}])",
    "x += count((roll pick([2d6, 3d6, 70d6])).faces)",
]
RULES = 12


def number(random, depth=2):
    if not depth or random.random() < 0.3:
        return random.choice(ATOMS)
    return random.choice(FORMS).format(*(number(random, depth - 1) for _ in range(3)))


def generated(random):
    rules = [COMMON]
    for rule in range(RULES):
        lines = ["let x = imp.size", "let y = roll d4"]
        for place, form in enumerate(random.choices(STATEMENTS, k=5)):
            statement = form.format(*(number(random) for _ in range(3)))
            lines += statement.replace("#", str(place)).split("\n")
        lines.append("return x + y + kept + imp.hp + imp.spot")
        rules.append("\n    ".join([f"rule r{rule}(imp: Imp) -> int:", *lines]))
    rules.append(f"rule any_rule(imp: Imp) -> int:\n    let which = roll d{RULES} - 1")
    rules += (f"    if which == {rule}:\n        return r{rule}(imp)" for rule in range(RULES))
    return "\n".join([*rules, "    return 0\n"])


def job_of(pack, text):
    program, roots = loading.expressions(loading.load([pack]).runnable(), text)
    return Job(program, roots, Mode(listening=False, fast=True))


def runner(module, job):
    engine = InPython(module, job.roots, None)

    def run(seed):
        try:
            return engine.run(seed)
        except RuleError:
            return None

    return run


def engines(job):
    plain = runner(compile_module(job.program, job.roots, Mode(listening=False)), job)
    fast = runner(module_of(job.flat, job.mode), job)
    return plain, fast, runner(bold_module(job.flat), job), native_runner(job)


@pytest.mark.parametrize("seed", range(3))
def test_generated_rules(make_pack, seed):
    pack = make_pack({"a.rules": generated(Random(seed)), "a.yaml": DATA})
    plain, fast, *bold = engines(job_of(pack, "any_rule(pick([imps.a, imps.b]))"))
    expected = list(map(plain, range(300)))
    assert list(map(fast, range(300))) == expected
    assert None in expected
    for run in bold:
        found = list(map(run, range(300)))
        assert all(ours in (None, theirs) for ours, theirs in zip(found, expected, strict=True))
        assert found.count(None) < 225


@pytest.mark.parametrize(
    "expression",
    [
        "sum([costly(60) for _a in 1..60 for _b in 1..63])",
        "down(110)",
        "count([(1..60000) + (1..60000)])",
        "(roll d2 + 1) * 1000000000 * 500000001",
    ],
)
def test_no_limit_is_passed(make_pack, expression):
    job = job_of(make_pack({"a.rules": COMMON, "a.yaml": DATA}), expression)
    assert [run(1) for run in engines(job)] == [None] * 4


@pytest.mark.parametrize(
    ("data", "expression", "outcome"),
    [
        ("{size: 999999999999999999}", "imps.a.size - imps.a.hp", "999999999999999996"),
        ("{size: 70}", "count([n for n in 1..imps.a.size] + pile)", "70"),
        ("{}", "sum([costly(20) for _a in 1..50 for _b in 1..20])", "100000"),
    ],
)
def test_what_is_out_of_the_ordinary_is_run_all_the_same(make_pack, data, expression, outcome):
    job = job_of(make_pack({"a.rules": COMMON, "a.yaml": f"imps: {{a: {data}}}"}), expression)
    assert Sampler(job, Engine.PYTHON).sample(1, range(2)) == [[outcome] * 2]


def test_a_fault_from_wide_data_is_met(make_pack):
    pack = make_pack({"a.rules": COMMON, "a.yaml": "imps: {a: {size: 999999999999999999}}"})
    with pytest.raises(RuleError, match="grew past"):
        Sampler(job_of(pack, "imps.a.size + imps.a.hp > 0"), Engine.PYTHON).sample(1, range(1))
