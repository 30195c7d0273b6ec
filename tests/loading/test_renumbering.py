"""After an edit to numbers alone, the stored program is mended to be what a check would make."""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from random import Random

import pytest

from rulekeep import loading
from rulekeep_dsl import cache
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.source import Source

RULES = """
tuple Spot(x: int, y: int)

kind Trick:
    harm: dice = 1
    dc: formula(round: int) -> int = 10

kind Beast in beasts:
    name: text = ""
    hp: int = 3
    bite: dice = 1
    speed: optional int
    luck: formula() -> int = 7
    rival: optional Beast
    spots: list of int
    lair: optional Spot
    hoard: map of int to int
    moods: map of range to int
    trick: optional Trick
    tricks: list of Trick

setting rounds: int = 2
setting toll: int = 1
setting stakes: list of int = [1]
state purse: int = rounds * 3

rule survey() -> text:
    let speeds = every(Beast.speed) + every(Beast.spots)
    return "{speeds} {[written(beast.luck) for beast in beasts]} {toll} {purse} {stakes}"
"""
BEASTS = """
beasts:
  a:  # 1 comment
    name: Beast 1
    hp: 12
    bite: 2d6 + 1
    speed: 5
    luck: 8
    rival: d6
    spots: [4, 5, 6]
    lair: {x: 1, y: -2}
    hoard: {1: 20, 2: 30}
    moods: {1-3: 4, 4+: 9}
    trick: {harm: d4, dc: 12}
    tricks: [{harm: 3, dc: round + 2}, {harm: 3, dc: 4}]
  b: {based_on: a, speed: 6, trick.dc: 9, luck: self.hp + 1}
  c: {hp: 4, bite: 1, speed: 2, luck: 7, name: 5, spots: [7, 8], lair: [3, 4]}
  d6: {based_on: c, tricks: {first: {dc: 5}}}
  d7: {hp: 2, speed: 1}
patch:
  - {at: beasts.d7.hp, add: 0}
  - {at: beasts.c.spots, remove: 7}
  - {at: beasts.c.bite, set: d8}
  - {at: beasts.d6.luck, set: 3}
  - {at: settings.rounds, set: 4}
  - {at: settings.toll, set: 5}
  - {at: settings.stakes, append: 2}
"""
SHEET = """id,hp,bite,luck,spots,lair,name
e1,4,d6,3,"1,20","{x: 1, y: 2}",12
e2,1.00,2,2 + 4,7,,
e3,"1,200",1d4+1,7,,,
"""
RIVAL = "patch: [{at: settings.toll, set: 5}]"
NUMBERS = ["0", "1", "3", "5", "7", "7", "10", "250", "007", "9" * 14, "9" * 20]


def described(value, seen):
    """All that can be reached from it, as plain values."""
    if isinstance(value, Source):
        return value.path, value.text, getattr(value, "row_starts", None)
    if is_dataclass(value):
        if type(value).__hash__ is object.__hash__ and not hasattr(value, "is_leaf"):
            if value in seen:
                return seen[value]
            seen[value] = len(seen)
        parts = (getattr(value, field.name, None) for field in fields(value))
        return type(value).__name__, [described(part, seen) for part in parts]
    if hasattr(value, "items"):
        return [described(pair, seen) for pair in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [described(part, seen) for part in value]
    return repr(value)


def loaded_afresh(packs, assignments, monkeypatch):
    with monkeypatch.context() as cold:
        cold.setattr(cache, "cache_folder", lambda: None)
        return loading.load(packs, assignments)


def is_checked(packs, assignments=()):
    checks = []
    with loading.telling_of_checks(lambda: checks.append(True)):
        return loading.load(packs, assignments), bool(checks)


@pytest.fixture
def packs(make_pack):
    base = make_pack({"game.rules": RULES}, name="base")
    manifest = "{name: mod, version: 1.0.0, requires: [base], spreadsheets: {beasts: more.csv}}"
    mod = make_pack({"pack.yaml": manifest, "beasts.yaml": BEASTS, "more.csv": SHEET}, name="mod")
    return [base, mod, make_pack({"toll.yaml": RIVAL}, name="rival", requires=["base"])]


@pytest.mark.parametrize("name", ["beasts.yaml", "more.csv"])
@pytest.mark.parametrize("seed", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_a_mended_program_is_the_one_that_a_cold_start_makes(packs, monkeypatch, seed, name):
    random, file, mended = Random(seed), packs[1] / name, 0
    text = file.read_text("utf-8")
    assignments = [Assignment.parse("beasts.d7.speed=3")] if seed == 3 else []
    assert not loading.load(packs, assignments).diagnostics
    for place in range(len(re.findall(r"\d+", text))):
        pieces = re.split(r"(\d+)", text)
        pieces[2 * place + 1] = random.choice(NUMBERS)
        if random.random() < 0.3:
            pieces[random.randrange(1, len(pieces), 2)] = random.choice(NUMBERS)
        file.write_text("".join(pieces), "utf-8")
        quick, was_checked = is_checked(packs, assignments)
        if not was_checked:
            mended += 1
            cold = loaded_afresh(packs, assignments, monkeypatch)
            assert not cold.diagnostics, "".join(pieces)
            assert described(quick.program, {}) == described(cold.program, {}), "".join(pieces)
        if not quick.diagnostics:
            text = "".join(pieces)
    assert mended > 3


@pytest.mark.parametrize(
    ("old", "new", "is_mended"),
    [
        ("hp: 12", "hp: 120", True),
        ("2d6 + 1", "10d8 + 1", True),
        ("dc: 12", "dc: 9", True),
        ("[4, 5, 6]", "[4, 50, 6]", True),
        ("set: d8", "set: d10", True),
        ("e1,4,", "e1,40,", True),
        ("1d4+1", "1d12+1", True),
        ('"1,20"', '"1,200"', False),
        ("e1,", "e4,", False),
        ("rival: d6", "rival: d7", False),
        ("d7: {hp: 2", "d7: {hp: 3", False),
        ("add: 0", "add: 1", False),
        ("[7, 8]", "[7, 7]", False),
        ("set: 4", "set: 6", False),
        ("set: 5", "set: 6", False),
    ],
)
def test_a_number_is_mended_only_if_nothing_was_worked_out_from_it(packs, old, new, is_mended):
    loading.load(packs)
    for name, text in ("beasts.yaml", BEASTS), ("more.csv", SHEET):
        (packs[1] / name).write_text(text.replace(old, new), "utf-8")
    assert is_checked(packs)[1] != is_mended
