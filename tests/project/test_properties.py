"""What holds for any text, any seed and any play."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.host import Host
from rulekeep.runtime.run import Run
from rulekeep.verify.checking import diagnose
from rulekeep_dsl.checker import check
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import read_yaml
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.packs.pack import read
from rulekeep_dsl.source import Source
from rulekeep_dsl.syntax import engine

TESTS = Path(__file__).parents[1]
SAMPLES = [
    path.read_text(encoding="utf-8")
    for folder in ("basics", "conditions", "dice", "events", "questions", "records", "values")
    for path in sorted((TESTS / "language" / folder).glob("*.rules"))
]
WORDS = sorted({word for sample in SAMPLES for word in sample.split()})
KINDS = """
enum Size: small, large
kind Thing in things:
    size: Size = small
    weight: int = 0
    harm: dice = d4
    parts: list of Thing
    odds: map of Size to int
    use: rule(times: int)
    story: template() = ""
"""
CONTENT = """
things:
  axe: {size: large, weight: 3, harm: d8 + 1, odds: {small: 1}, story: "A {self.size} axe"}
  kit:
    based_on: axe
    parts: [axe, {weight: 1}]
    use: |
      repeat times times:
          say "{self.weight}"
patch:
  - {at: things.axe.weight, add: 1}
"""


def diagnostics_of(**texts):
    problems = Problems()
    manifest = Manifest(read_yaml(Source("pack.yaml", "name: any\nversion: 1"), problems))
    sources = tuple(Source(f"any.{suffix}", text, "any") for suffix, text in texts.items())
    files = [PackFiles(manifest, sources)]
    program = check(read(files, problems), problems)
    return diagnose(loading.Loaded(files, program, list(problems)))


@st.composite
def damaged(draw, samples):
    """Working text with a few words changed, which gets much further in than noise does."""
    words = draw(st.sampled_from(samples)).split(" ")
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from([at for at, word in enumerate(words) if word]))
        words[at] = draw(st.sampled_from(WORDS) | st.sampled_from(words) | st.text(max_size=2))
    return " ".join(words)


def assert_placed(diagnostics):
    for one in diagnostics:
        assert 0 <= one.span.start <= len(one.span.source.text)
        assert one.message in one.render() or not one.message.isprintable()


@pytest.mark.slow
def test_the_grammar_has_no_conflicts():
    assert engine.build(strict=True).rules


@pytest.mark.slow
@settings(max_examples=400)
@given(st.text() | damaged(SAMPLES))
def test_any_rules_give_a_program_or_diagnostics(text):
    assert_placed(diagnostics_of(rules=text))


@settings(max_examples=300)
@given(st.text() | damaged([CONTENT]))
def test_any_content_gives_a_program_or_diagnostics(text):
    assert_placed(diagnostics_of(rules=KINDS, yaml=text))


def test_the_undamaged_content_is_sound():
    assert [
        one for one in diagnostics_of(rules=KINDS, yaml=CONTENT) if one.severity == "error"
    ] == []


@pytest.fixture(scope="module")
def play():
    """Plays Hero's Gambit, yielding the run at each question and the id then answered."""
    program = loading.load([TESTS / "reference" / "drills"]).runnable()
    starts = {}
    for text in ("fight(encounters.drill_skirmish)", "campaign()"):
        program, [starts[text]] = loading.expressions(program, text)
    module = compile_module(program, [*starts.values(), *program.invariants])

    def steps(start, seed, chooser, questions=150):
        run = Run(Host(module, SeededDice(seed)), starts[start])
        for _ in range(questions):
            yield run
            if run.pause is None:
                return
            run.answer(chooser(run.pause))

    return steps


STARTS = st.sampled_from(["fight(encounters.drill_skirmish)", "campaign()"])


@pytest.mark.slow
@settings(max_examples=25)
@given(start=STARTS, seed=st.integers(), random=st.randoms(use_true_random=True))
def test_seed_and_answers_fix_a_run(play, start, seed, random):
    answers = []

    def at_random(pause):
        value = random.choice(pause.choices())
        answers.append(pause.id_of(value))
        return value

    def shown(chooser):
        return [(run.host.take_events(), run.result) for run in play(start, seed, chooser)]

    first = shown(at_random)
    again = iter(answers)
    assert shown(lambda pause: pause.value_of(next(again))) == first
    assert any(events for events, _ in first)


@pytest.mark.slow
@settings(max_examples=40)
@given(start=STARTS, seed=st.integers(), random=st.randoms(use_true_random=True))
def test_heros_gambit_keeps_its_invariants_under_random_play(play, start, seed, random):
    for run in play(start, seed, lambda pause: random.choice(pause.choices())):
        machine = run.host.machine
        assert machine.program.invariants
        for invariant in machine.program.invariants:
            machine.call(invariant)
        if run.pause:
            offered = [one.value for one in run.pause.menu.options if one.refusal is None]
            is_typed = run.pause.menu.numbers or run.pause.menu.longest_text
            assert is_typed or offered == list(run.pause.choices())
            assert all(map(run.pause.allows, run.pause.choices()))
