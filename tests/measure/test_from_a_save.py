"""`--from` with `--set`: a value applies as the same edit in the pack would, or is refused."""

import json

import pytest
from varied_packs import varied_game

from rulekeep import load

GAME = """
    kind Foe in foes:
        grit: int = 2
        changing hp: int = 10 + grit
    setting purse: int = 2
    state coin: int = 2 * purse
    state band: list of Foe = []
    question next() -> bool:
        default true
    rule campaign() -> int:
        foes.hurt.hp -= 3
        coin += 7
        band += [spawn(foes.hired)]
        band[1].hp -= 1
        go camp()
    rule camp() -> int = 1 if ask next() else 0
"""
PLAYED_WITH = ["foes.rat.hp", "purse", "foes.rat.armour", "foes.twin.ammo"]


@pytest.fixture
def save(make_pack, rulekeep, tmp_path):
    pack = make_pack({"a.rules": GAME, "a.yaml": "foes: {hurt: {}, well: {}, hired: {}}"})
    rulekeep("play", "-p", pack, "--save", tmp_path / "s.json", "--set", "purse=3", input="")
    return tmp_path / "s.json"


@pytest.mark.slow
def test_set_gives_what_the_same_edit_in_the_pack_gives(make_pack, rulekeep, tmp_path):
    verdicts = []
    for seed in range(12):
        files, (path, _) = varied_game(seed)
        path = PLAYED_WITH[seed // 2 % len(PLAYED_WITH)] if seed % 2 else path
        pack, save = make_pack(files, f"game{seed}"), tmp_path / f"{seed}.json"
        document = json.loads(load(pack).play(seed=seed).save())
        save.write_text(json.dumps(document | {"packs": [f"./{pack.name}"]}))
        asked = "sim", "score()", "--from", save, "--seed", 1, "--runs", 8, "--jobs", 1, "--json"
        before, assigned = rulekeep(*asked), rulekeep(*asked, "--set", f"{path}=8")
        verdicts.append(assigned.exit_code)
        if assigned.exit_code:
            assert "the save holds" in assigned.stderr, (seed, path)
            continue
        at = path if "." in path else f"settings.{path}"
        edit = make_pack({"e.yaml": f"patch: [{{at: '{at}', set: 8}}]"}, f"e{seed}", [pack.name])
        save.write_text(json.dumps(document | {"packs": [f"./{pack.name}", f"./{edit.name}"]}))
        counts = [json.loads(each.stdout)["result"] for each in (assigned, rulekeep(*asked))]
        assert counts[0] == counts[1], (seed, path)
        verdicts.append(counts[0] != json.loads(before.stdout)["result"] and "moved")
    assert verdicts.count("moved") >= 4 and verdicts.count(2) >= 2


@pytest.mark.parametrize(
    "command",
    [
        "run coin --set {}=5",
        "odds coin --set {}=3..5",
        "sim coin --set {}=3,5",
        "diff coin --set {}=3,5 --max-change 5%",
        "solve coin --set {}=5",
        "tune coin+foes.hurt.hp --vary {}=3..5 --target 1..9",
        "repl --set {}=5",
    ],
)
def test_every_command_refuses_a_value_that_the_save_hides(command, save, rulekeep):
    for path, held in [("foes.hurt.hp", "foes.hurt.hp"), ("purse", "coin")]:
        result = rulekeep(*command.format(path).split(), "--from", save, input="")
        assert result.exit_code == 2 and f"the save holds `{held}`" in result.stderr


@pytest.mark.parametrize(
    "assignment", ["foes.hurt.hp=12", "foes.hurt.grit=5", "foes.hired.hp=40", "purse=2"]
)
def test_a_value_can_be_hidden_indirectly_or_as_the_packs_own(assignment, save, rulekeep):
    assert "the save holds" in rulekeep("run", "1", "--from", save, "--set", assignment).stderr


def test_a_value_that_play_has_not_touched_applies(save, rulekeep):
    asked = "--from", save, "--json", "foes.well.hp + foes.hurt.hp"
    swept = json.loads(rulekeep("odds", *asked, "--set", "foes.well.grit=1,5").stdout)["sweep"]
    assert [row["result"] for row in swept] == [{"20": "1"}, {"24": "1"}]
    tuned = rulekeep("tune", *asked, "--vary", "foes.well.grit=1..5", "--target", "22..22")
    assert [each["set"] for each in json.loads(tuned.stdout)["found"]] == [{"foes.well.grit": "3"}]


def test_a_default_that_reads_a_value_can_be_measured(make_pack, rulekeep, tmp_path):
    text = """
        kind Hero in heroes:
            might: int
            changing hp: int = toughness(might)
        value toughness(might: int):
            add might as "Might"
            add 3 as "Base"
        setting bonus: int = 0
        question more() -> bool:
            default true
        rule campaign() -> int = heroes.kit.hp + (bonus if ask more() else bonus)
    """
    pack = make_pack({"a.rules": text, "a.yaml": "heroes: {kit: {might: 2}}"})
    save = tmp_path / "game.json"
    rulekeep("play", "-p", pack, "--save", save, input="quit\n")
    asked = "campaign()", "--from", save, "--set", "bonus=1", "--policy", "first", "--json"
    for command, key, expected in [
        (["odds"], "result", {"6": "1"}),
        (["sim", "--runs", 2, "--engine", "native"], "result", {"6": 2}),
        (["solve"], "value", "6"),
    ]:
        assert json.loads(rulekeep(*command, *asked).stdout)[key] == expected


def test_worth_tries_only_the_mod_that_is_added_to_a_save(make_pack, rulekeep, tmp_path):
    text = """
        kind Gem in gems:
            coin: int
        question more() -> bool:
            default true
        rule campaign() -> bool = ask more()
    """
    make_pack({"a.rules": text})
    old = make_pack({"a.yaml": "gems: {jet: {coin: 1}}"}, "old", ["sample"])
    manifest = "name: new\nversion: 1.0.0\nrequires: [sample]"
    new = make_pack({"a.yaml": "gems: {opal: {coin: 2}}", "pack.yaml": manifest}, "far/new")
    rulekeep("play", "-p", old, "--save", save := tmp_path / "s.json", input="")
    options = "--from", save, "-p", new, "--runs", 10, "--jobs", 1, "--json"
    found = json.loads(rulekeep("worth", "sum(gem.coin for gem in gems)", *options).stdout)
    assert [(each["path"], each["worth"]) for each in found["entries"]] == [("gems.opal", "2")]
