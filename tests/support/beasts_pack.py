"""A small pack of beasts, and ways to write mods of it and to see what they come to."""

import json
from pathlib import Path

import pytest

from rulekeep import loading

KINDS = """\
enum Size: small, large

kind Trait in traits:
    name: text = "Trait"

kind Tactics:
    nerve: int = 1
    favourite: optional Trait

kind Move:
    power: int = 1
    then: optional Move

kind Beast in beasts:
    name: text
    changing hp: int = 10
    size: Size = small
    flies: bool = false
    bite: dice = d4
    note: optional text
    traits: list of Trait
    senses: list of text = ["sight", "smell"]
    loot: map of Size to int
    tactics: optional Tactics
    moves: list of Move
    young: list of Beast
    threat: formula() -> int = 0
    on_hit: rule(target: Beast)

kind Dragon extends Beast in dragons:
    hoard: int = 0

setting harsh: bool = false
setting tolls: list of int = [1, 2]

rule heal(amount: int = 1) -> int = amount
"""
CONTENT = """\
traits:
  sly: {}
  tough: {}
beasts:
  rat: {name: Rat, hp: 2}
  wolf:
    name: Wolf
    hp: 8
    traits: [sly]
    loot: {small: 3}
    moves:
      nip: {then: maul}
      maul: {power: 3}
  dire_wolf: {based_on: wolf, size: large}
"""


@pytest.fixture
def base(make_pack):
    return make_pack({"kinds.rules": KINDS, "content.yaml": CONTENT}, name="base")


@pytest.fixture
def mod(make_pack, base):
    """Writes a mod of `base` that has one file, and gives its folder."""

    def make(text, name="mod", requires=("base",), file="mod.yaml"):
        return make_pack({file: text}, name, requires)

    return make


@pytest.fixture
def patch(mod):
    """Writes a mod of patches, each given as the inside of its braces. The first is on line 2."""

    def make(*patches, **options):
        return mod("patch:\n" + "".join(f"  - {{{one}}}\n" for one in patches), **options)

    return make


@pytest.fixture
def value(rulekeep):
    """What an expression comes to in some packs."""

    def evaluate(expression, *packs, options=()):
        named = [word for pack in packs for word in ("-p", pack)]
        result = rulekeep("run", "--json", *named, *options, expression)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)["result"]

    return evaluate


class Refusal:
    def __init__(self, diagnostic):
        self.code = diagnostic.code.value
        self.text = f"{diagnostic.message}; {diagnostic.hint}"
        self.place = self._place(diagnostic.span)
        self.column = diagnostic.span.column
        self.related = [self._place(span) for _, span in diagnostic.related]

    @staticmethod
    def _place(span):
        return f"{'/'.join(Path(span.source.path).parts[-2:])}:{span.line}"


@pytest.fixture
def refusal():
    """The one error that some packs have. One mistake must give one message."""

    def only(*packs):
        errors = loading.load(packs).errors
        assert len(errors) == 1, "\n".join(one.render() for one in errors)
        return Refusal(errors[0])

    return only
