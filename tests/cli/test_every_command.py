"""Every command, over real packs and over packs with each type in each place."""

import re
import shutil
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.hosts.cli import COMMANDS

pytestmark = pytest.mark.usefixtures("surroundings")

ROOT = Path(__file__).parents[2]
# `shops` requires the other libraries, and the example mods bring Hero's Gambit.
PACKS = [
    *(ROOT / "rulesets" / name for name in ("shops", "smash-and-flash")),
    *sorted(path.parent for path in (ROOT / "examples" / "games").rglob("pack.yaml")),
]
MODS = sorted(path.parent for path in (ROOT / "examples" / "mods").rglob("pack.yaml"))

# Each type, with a value of it in code and another in YAML.
TYPES = {
    "int": ("3", "4"),
    "bool": ("true", "no"),
    "text": ('"a | <b>"', "'=1'"),
    "dice": ("2d6kh1 + 1", "d8!"),
    "dice of Mood": ("2d{calm, [calm, grim], none}", "'d{grim}'"),
    "Spot": ("Spot(1, rock)", "{x: 2, thing: rock}"),
    "map of Spot to int": ("{Spot(1, rock): 1}", "{'2, rock': 3}"),
    "Mood": ("calm", "grim"),
    "Thing": ("things.rock", "{name: In place}"),
    "record": ("things.rock", "things.rock"),
    "list of int": ("[1, 2]", "[3]"),
    "list of Thing": ("[rock]", "[{name: Inner}]"),
    "list of list of Mood": ("[[calm]]", "[[grim, calm]]"),
    "map of Mood to int": ("{calm: 1}", "{grim: 2}"),
    "map of Thing to list of text": ('{things.rock: ["a"]}', "{rock: [b]}"),
    "map of text to Thing": ('{"a": things.rock}', "{b: rock}"),
    "optional Thing": ("none", "rock"),
    "optional list of dice": ("[d4]", "none"),
}
RULES = """
    enum Mood: calm, grim
    tuple Spot(x: int, thing: Thing)
    kind Thing in things:
        name: text
    kind Holder in holders:
        ## [A-1] A field.
        fixed: {type} = {code}
        changing moving: {type} = fixed
        made: Thing = new Thing(name: "Made")
        worked_out: formula(given: {type}) -> {type} = given
    ## [A-2] A setting.
    setting chosen: {type} = {code}
    ## [A-3] A state.
    state kept: {type} = {code}
    journal history(line: {type})
    event happened(changing what: {type})
    ## A condition.
    condition marked on Holder:
        mark: {type} = {code}
        on happened:
            what = self.mark
    question which(given: {type}) -> {type}:
        option given:
            preview "Which": given
        default given
    ## [A-4] A rule.
    rule carry(given: {type} = {code}) -> {type}:
        log history(given)
        let answer = ask which(given)
        return pick([(announce happened(answer)).what, answer])
    rule campaign() -> {type}:
        apply marked to holders.box
        kept = chosen
        holders.box.moving = holders.box.worked_out(holders.bag.fixed)
        go carry(kept)
    command story:
        for entry in history:
            say "{{entry}} {{kept}}"
    test "it plays":
        use policy usual
        use seed 1
        campaign()
"""
CONTENT = """
    things: {{rock: {{name: Rock}}}}
    holders: {{box: {{}}, bag: {{fixed: {yaml}}}}}
"""
MOD = "patch: [{{at: settings.chosen, set: {yaml}}}, {{at: holders.box.fixed, set: {yaml}}}]"
SPARE = {
    "spare.rules": "setting spare: int = 1\nkind Link in links:\n    to: Link",
    "links.yaml": "links: {ring: {to: ring}, loose: {to: ring}}",
}


def command_lines(pack, expression, mod):
    loaded = loading.load([pack])
    program, bundled = loaded.runnable(), loading.bundled_names()
    own = [files for files in loaded.files if files.named or files.manifest.name not in bundled]
    words = {word for files in own for one in files.sources for word in re.split(r"\W", one.text)}
    names = [*(name for name in program.variables.by_name if name in words), "settings"]
    asked = [expression, "-p", pack, "--policy", "usual"]
    yield from (["check", pack], ["schema", "-p", pack], ["new", "started", "-p", pack])
    yield from (["pack", pack, "--output", "old.zip"], ["check", pack, "--against", "old.zip"])
    yield ["translate", "started", "--locale", "de"]
    yield from (["fmt", "started", "--check"], ["graph", "links", "-p", pack, "-p", mod])
    yield from (["show", *name, "-p", pack] for name in ([], *([name] for name in names)))
    yield from (["docs", "-p", pack, *more] for more in ([], ["--spoilers", "--format", "html"]))
    yield from (["run", *asked], ["odds", *asked], ["odds", *asked, "--csv"])
    yield ["sim", *asked, "--runs", 3, "--json"]
    yield ["sim", *asked, "--runs", 3, "--engine", "native", "--report", "report.html"]
    yield ["diff", *asked, "--with", mod]
    yield from (["run", *asked, "--trace"], ["repl", "-p", pack])
    yield ["solve", f"count([{expression}])", "-p", pack]
    tuning = ["--vary", "spare=1..6", "--target", "50%", "--seed", 1]
    yield ["tune", "d6 >= spare", "-p", pack, "-p", mod, *tuning]
    yield ["worth", "count(links) + d6", "-p", mod, "--runs", 20, "--jobs", 1]
    if tests := [test for test in program.tests if test.pack in loaded.named]:
        yield ["test", pack, "-k", tests[-1].name]
    if program.routines.called("campaign"):
        yield ["playtest", "-p", pack, "--runs", 1, "--seed", 1]
        yield ["export", "-p", pack, "-o", "site"]
        yield from [["play", "-p", pack, "--save", "s.json", "--seed", 1]] * 2


def run_each(rulekeep, lines):
    for line in lines:
        result = rulekeep(*line, input="story\n")
        assert result.exit_code == 0, f"{line}\n{result.output}"


def test_no_command_is_left_out(make_pack):
    pack = make_pack({"a.rules": 'rule campaign():\n    pass\ntest "t":\n    pass'})
    assert {line[0] for line in command_lines(pack, "1", pack)} == set(COMMANDS) - {
        "lsp",
        "preview",
    }


@pytest.mark.slow
@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
def test_on_a_real_pack(pack, rulekeep, make_pack):
    run_each(rulekeep, command_lines(pack, "d6", make_pack(SPARE, "blank")))


@pytest.mark.slow
def test_on_the_example_mods(rulekeep, make_pack, tmp_path):
    """Commands that take `-p` are given all the mods at once, so that their game is loaded less."""
    for mod in MODS:
        shutil.copytree(mod, tmp_path / mod.name)
    pack = make_pack({"t.rules": 'test "t":\n    pass'}, "all-mods", [mod.name for mod in MODS])
    run_each(rulekeep, command_lines(pack, "d6", make_pack(SPARE, "blank")))


@pytest.mark.slow
@pytest.mark.parametrize("type_", TYPES)
def test_on_a_pack_with_this_type_in_each_place(type_, rulekeep, make_pack):
    code, yaml = TYPES[type_]
    files = {"a.rules": RULES.format(type=type_, code=code), "c.yaml": CONTENT.format(yaml=yaml)}
    make_pack(files, "base")
    pack = make_pack(
        {"p.yaml": MOD.format(yaml=yaml), "t.rules": 'test "t":\n    say kept'}, "mod", ["base"]
    )
    run_each(rulekeep, command_lines(pack, "campaign()", make_pack(SPARE, "blank")))
