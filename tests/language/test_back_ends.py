"""Runs the language's rule tests on the back ends that nobody listens to.

Each test is first played, which gives a tape of its dice and answers. With its expectations turned
into plain failures it is then run again from that tape, and must end in the same way.
Native code must trap on just those that fail, and those whose description says "Python".
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

import pytest
from natively import native_runner

from rulekeep import loading
from rulekeep.backends.python.module import bold_module, compile_module
from rulekeep.exact import odds_of_call
from rulekeep.ir import Mode, finished
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Deferred
from rulekeep.simulate.additions import Additions
from rulekeep.simulate.in_python import tape_of
from rulekeep.simulate.job import Job
from rulekeep.verify.rule_tests import RuleTestHost
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.types import INT

HUGE = 2**40
ROOT = Path(__file__).parent
FOLDERS = sorted(path.parent for path in ROOT.rglob("pack.yaml"))
FILES = sorted(path for path in ROOT.rglob("*.rules") if not set(path.parents) & set(FOLDERS))


def has_sound_tests(case):
    paths = case.rglob("*.*") if case.is_dir() else [case]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return 'test "' in text and "# error:" not in text


@dataclass
class Recording:
    """`tape` has the sides and face of each die. An answer is on it as a lot among the choices."""

    tape: list = field(default_factory=list)
    policy: object = None
    is_repeatable: bool = True
    failure: RuleError | None = None


def reads_narration(node):
    if isinstance(node, t.GetVariable):
        return node.variable.role is Storage.JOURNAL
    return isinstance(node, t.Op) and node.primitive is t.Primitive.PARTS


class Recorder(RuleTestHost):
    def record(self, test):
        self.recording = recording = Recording()
        die = self.machine.die

        def noting(sides):
            recording.tape.append((sides, die(sides)))
            return recording.tape[-1][1]

        self.machine.die = noting
        try:
            self.play(test)
        except RuleError as error:
            recording.failure = error
        self.machine.die = die
        # Unused dice and answers, and what was said, are known only to a test's own host.
        is_script = recording.failure and recording.failure.code is Code.SCRIPT
        nodes = t.walk(*self.machine.program.bodies[test])
        needs_narration = "narration" in test.doc.text or any(map(reads_narration, nodes))
        recording.is_repeatable &= not (is_script or needs_narration)
        return recording

    def answer(self, pause):
        program, recording = self.machine.program, self.recording
        random = loading.policy_called(program, "random")
        is_drawn = bool(self.answers.get(pause.question)) or self.policy is random
        policy = random if is_drawn else self.policy
        recording.is_repeatable &= recording.policy in (None, policy)
        recording.policy = policy
        value = super().answer(pause)
        recording.is_repeatable &= not is_drawn or value in pause.choices()
        if is_drawn and len(choices := pause.choices()) > 1:
            recording.tape.append((len(choices), (*choices, value).index(value) + 1))
        return value

    def said(self, origin, text):
        self.recording.is_repeatable = False
        return super().said(origin, text)

    def expect_odds(self, *arguments):
        was_repeatable, self.recording.is_repeatable = self.recording.is_repeatable, False
        super().expect_odds(*arguments)
        self.recording.is_repeatable = was_repeatable


def without_host(node):
    match node:
        case t.Evaluate(value=t.HostCall(request=Request.FAIL_EXPECTATION, arguments=[message])):
            return t.Fail(node.span, message)
        case t.Evaluate(value=t.HostCall()):
            return ()
        case t.HostCall(request=Request.SAID):
            return t.Const(node.span, node.type, True)
    return t.rebuild(node, without_host)


def replayed(module, test, tape):
    faces = iter(tape)

    def die(sides):
        rolled_sides, face = next(faces)
        assert sides == rolled_sides
        return face

    def random():
        sides, face = next(faces)
        return (face - 0.5) / sides

    machine = Machine(module, die)
    machine.draw_from(random)
    try:
        machine.call(test)
    finally:
        assert list(faces) == []


def solved(module, test, policy):
    odds = odds_of_call(Machine(module, None), Deferred(test, ()), policy)
    assert odds.chances == {None: Fraction(1)}


def native_replayer(program, tests, policy):
    """One module runs any of the tests, and then draws a lot to show where it is on the tape."""
    more = Additions(program, tests[0].span)
    body = []
    which = build.held(more.lot(HUGE), body)
    for place, test in enumerate(tests, 1):
        is_chosen = build.equal(which, place)
        body.append(more.when(is_chosen, t.Evaluate(more.span, more.call(test))))
    root = more.routine((), INT, (*body, more.give(more.lot(HUGE))))
    run = native_runner(Job(more.program, [root], Mode(False, policy, True)))

    def passes(test, tape):
        faces = [(HUGE, tests.index(test) + 1), *tape, (HUGE, 7)]
        found = run(0, [tape_of(*face) for face in faces])
        assert found in (None, ["7"]), test
        return found is not None

    return passes


def failure_of(run, *arguments):
    try:
        run(*arguments)
    except RuleError as error:
        return error.message
    return None


@pytest.mark.parametrize(
    "case",
    list(filter(has_sound_tests, FILES + FOLDERS)),
    ids=lambda path: path.relative_to(ROOT).as_posix(),
)
def test_every_back_end_agrees_with_play(case, make_pack):
    folder = case if case.is_dir() else make_pack({case.name: case.read_text(encoding="utf-8")})
    loaded = loading.load([folder])
    program = loaded.runnable()
    tests = [test for test in program.tests if test.pack in loaded.named]
    recorder = Recorder(played := compile_module(program, tests))
    by_policy = defaultdict(dict)
    for test in tests:
        if (recording := recorder.record(test)).is_repeatable:
            by_policy[recording.policy][test] = recording
    if not by_policy:
        pytest.skip("each of these tests reads what was shown")

    bodies = {test: t.rebuild_all(program.bodies[test], without_host) for test in tests}
    program = replace(program, bodies=program.bodies | bodies)
    for policy, recordings in by_policy.items():
        quiet, fast = (
            compile_module(program, recordings, Mode(False, policy, fast)) for fast in (False, True)
        )
        failing = [test for test, recording in recordings.items() if recording.failure]
        if bold := failing and bold_module(finished(program, failing, Mode(False, policy, True))):
            for test in (test for test in failing if not recordings[test].tape):
                assert failure_of(replayed, bold, test, []), test
        passes_natively = native_replayer(program, list(recordings), policy)
        for test, recording in recordings.items():
            expected = recording.failure and recording.failure.message
            is_left_to_python = expected or "Python" in test.doc.text
            assert passes_natively(test, recording.tape) == (not is_left_to_python), test
            assert failure_of(replayed, quiet, test, recording.tape) == expected, test
            # Fast code may say less, since a run that fails in it is made again in quiet code.
            found = failure_of(replayed, fast, test, recording.tape)
            assert found == expected or (found and (expected or "").startswith(found)), test
            if not recording.tape:  # The solver cannot be told how the dice fall.
                module = replace(played, program=program)
                assert failure_of(solved, module, test, policy) == expected, test
