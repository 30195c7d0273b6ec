"""After an edit, whatever the cache has kept gives what a cold start gives."""

import json
from random import Random

import pytest

from rulekeep.backends.wasm import compiling
from rulekeep_dsl import cache
from rulekeep_dsl.syntax import engine

RULES = """
enum Mood: calm, wild, sly

kind Beast in beasts:
    bite: dice = 1
    hp: int = 3
    mood: Mood = calm
    flies: bool = false
    rival: optional Beast
    spots: list of int
    weight: int = hp * 2
    luck: formula(round: int) -> int = 0
    changing wounds: int = 0

setting rounds: int = 2
setting cruel: bool = false
state purse: int = rounds * 3
state omens: int = 0

rule brawl() -> int:
    for round in 1..rounds:
        for beast in beasts:
            if beast.mood == wild:
                omens += 1
            if beast.flies or cruel:
                purse += roll d4
            if beast.rival != none:
                beast.rival.wounds += roll beast.bite
            for spot in beast.spots:
                purse += spot + omens
            purse += beast.luck(round) + beast.weight + beast.wounds
    return purse + omens + beasts.a.hp + spawn(beasts.a, hp: 1).hp + {extra}

check "beasts are light":
    for beast in beasts:
        advise beast.weight < 16 else "{{beast}} weighs {{beast.weight}}" at beast
"""
FIELDS = {
    "bite": ["2", "d6", "2d4+1"],
    "hp": ["0", "3", "9", "120"],
    "mood": ["calm", "wild", "sly"],
    "flies": ["true", "false"],
    "rival": ["a", "b"],
    "spots": ["[]", "[1]", "[4, 5]"],
    "luck": ["0", "round", "self.hp + 1", "nonsense"],
    "wounds": ["0", "2"],
}
SETTINGS = {"rounds": ["1", "2", "3"], "cruel": ["true", "false"]}


class Author:
    """Makes one small edit at a time."""

    def __init__(self, random):
        self.random = random
        self.beasts, self.settings, self.extra = {"a": {}, "b": {}}, {}, 0

    def edit(self):
        random = self.random
        sort = random.choices(["field", "setting", "order", "entry", "code"], [12, 3, 1, 1, 1])[0]
        if sort == "field":
            self.vary(random.choice(list(self.beasts.values())), FIELDS)
        elif sort == "setting":
            self.vary(self.settings, SETTINGS)
        elif sort == "order":
            self.beasts = dict(reversed(self.beasts.items()))
        elif sort == "code":
            self.extra += 1
        elif self.beasts.pop("c", None) is None:
            self.beasts["c"] = {}

    def vary(self, written, values):
        name = self.random.choice(list(values))
        written[name] = self.random.choice([*values[name], None])

    def files(self):
        def given(written):
            return [(name, value) for name, value in written.items() if value]

        lines = ["beasts:"]
        for id_, fields in self.beasts.items():
            lines += [f"  {id_}: {{{', '.join(map(': '.join, given(fields)))}}}"]
        patches = (f"{{at: settings.{name}, set: {value}}}" for name, value in given(self.settings))
        lines += [f"patch: [{', '.join(patches)}]"]
        return {"game.rules": RULES.format(extra=self.extra), "beasts.yaml": "\n".join(lines)}


def findings(rulekeep, pack, engine_name):
    checked = rulekeep("check", pack, "--format", "json").stdout
    options = "--engine", engine_name, "--runs", 30, "--seed", 1, "--jobs", 1, "--json"
    done = rulekeep("sim", "-p", pack, "brawl()", *options)
    return checked, done.stderr if done.exit_code else json.loads(done.stdout)["result"]


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_the_quick_way_gives_what_a_cold_start_gives(make_pack, rulekeep, monkeypatch, seed):
    author = Author(Random(seed))
    for _ in range(25):
        author.edit()
        pack = make_pack(author.files())
        quick = findings(rulekeep, pack, "native")
        with monkeypatch.context() as cold:
            cold.setattr(cache, "cache_folder", lambda: None)
            cold.setattr("rulekeep.ir.optimise.specialised", lambda flat, *_: flat)
            assert quick == findings(rulekeep, pack, "python"), author.files()["beasts.yaml"]


def test_an_edit_to_a_number_parses_no_other_file_and_compiles_nothing(
    make_pack, rulekeep, monkeypatch
):
    author = Author(Random(0))
    author.beasts["a"] = {"hp": "4", "bite": "d6", "luck": "round", "rival": "b"}
    author.settings = {"cruel": "true"}
    before = findings(rulekeep, make_pack(author.files()), "native")
    author.beasts["a"] |= {"hp": "123", "bite": "2d8"}
    pack = make_pack(author.files())
    parsed, parse = [], engine.parse
    monkeypatch.setattr(
        engine, "parse", lambda text, start: parsed.append(text) or parse(text, start)
    )
    monkeypatch.delattr(compiling, "compiled")
    assert findings(rulekeep, pack, "native") != before
    assert set(parsed) == {"brawl()\n", "2d8\n", "round\n"}  # The expression, and that file's own.


@pytest.mark.parametrize(
    "asked",
    [
        ["sum(every(Beast.hp))"],
        ["purse", "--setup", "purse = sum(every(Beast.hp))"],
        ["beasts.b.luck(1)", "--set", "beasts.b.luck=sum(every(Beast.hp))"],
    ],
)
def test_code_from_the_command_line_that_holds_data_follows_an_edit(make_pack, rulekeep, asked):
    author = Author(Random(0))
    for hp in (4, 5):
        author.beasts["a"] = {"hp": str(hp)}
        options = "--engine", "native", "--runs", 2, "--jobs", 1, "--json"
        done = rulekeep("sim", "-p", make_pack(author.files()), *asked, *options)
        assert json.loads(done.stdout)["result"] == {str(hp + 3): 2}
