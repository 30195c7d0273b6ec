"""Inputs that could crash a command or mislead its user, each with what is right."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import rulekeep as api
from rulekeep import loading
from rulekeep.authoring.schemas import CONTENT, MANIFEST, schemas
from rulekeep.hosts.cli.output import quoted
from rulekeep.play.setup import pack_named_in
from rulekeep_dsl import cache
from rulekeep_dsl.diagnostics import width_of

THINGS = 'kind Thing in things:\n    name: text = ""\n    tags: list of text\n'
COMPANION = """
    heroes: {wren: {name: Wren, attributes: {charisma: 3}}}
    patch: [{at: settings.companions, append: wren}]
"""
TALK = """
    quests:
      chat:
        name: Chat
        scenes:
          talk:
            choices:
              ask_him: {{text: Who are you?, next: answer, guard: {guard}}}
              leave: {{text: Goodbye, next: done, guard: {guard}}}
          answer: {{text: Orm., next: talk}}
          done: {{ending: success}}
"""


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], **{"capture_output": True} | options
    )


def test_a_companion_is_in_the_party_however_play_starts(make_pack, rulekeep):
    pack = make_pack({"h.yaml": COMPANION}, requires=["heros-gambit"])
    rules = api.load(pack)
    for start in (
        "try_quest(quests.toll_bridge)",
        "campaign_from(quests.the_beacon)",
        "campaign()",
    ):
        assert rules.play(start).value("party") == "[arden, sil, lyra, wren]"
    reference = rulekeep("docs", "-p", pack).output
    assert "| companions | Wren (sample) |" in reference
    assert "by heros-gambit" not in reference


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a full device")
@pytest.mark.parametrize("arguments", [["odds", "d6"], ["odds", "d6", "--csv"], ["--help"]])
def test_output_that_cannot_be_written(arguments):
    with Path("/dev/full").open("wb") as full:
        done = python("-m", "rulekeep", *arguments, capture_output=False, stdout=full, stderr=-1)
    assert done.returncode == 1
    assert done.stderr == b"Error: cannot write the output: No space left on device\n"


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_odds_need_some_time(seconds):
    with pytest.raises(api.Error, match="`seconds` must be"):
        api.load().odds("d6", seconds=seconds)


@pytest.mark.parametrize(
    ("type_", "start", "value", "wanted"),
    [
        ("optional int", "1", None, "none"),
        *(
            ("text", '"x"', text, text)
            for text in ("Room #1", "a: b", "", "[x] done", "???", "a\nb")
        ),
        ("list of text", "[]", ["a, b", "#1"], "[a, b, #1]"),
        ("list of int", "[]", "[1, 2]", "[1, 2]"),
        ("map of text to optional int", "{}", {"a": None, "b": 2}, "{a: none, b: 2}"),
    ],
)
def test_load_sets_any_python_value(type_, start, value, wanted, make_pack):
    pack = make_pack({"a.rules": f"setting it: {type_} = {start}"})
    assert api.load(pack, set={"it": value}).run("it").result == wanted


@pytest.mark.parametrize("path", ["things.bow", "things.bow.tags"])
def test_a_third_pack_settles_a_conflict_by_removing_again(path, make_pack):
    removal = {"p.yaml": f"patch: [{{at: {path}, remove: true}}]"}
    make_pack({"a.rules": THINGS, "c.yaml": "things: {bow: {tags: [long]}}"}, "base")
    make_pack({"p.yaml": "patch: [{at: things.bow.tags, append: elven}]"}, "elves", ["base"])
    make_pack(removal, "nobow", ["base"])
    assert loading.load([make_pack(removal, "peace", ["nobow", "elves"])]).errors == []


@pytest.mark.parametrize("measure", ["run", "odds", "simulate"])
def test_an_error_in_a_required_pack_leads_with_the_authors_entry(measure, make_pack):
    pack = make_pack({"q.yaml": TALK.format(guard="false")}, requires=["quests"])
    runs = [1] if measure == "simulate" else []
    with pytest.raises(api.RuleError) as failure:
        getattr(api.load(pack), measure)("try_quest(quests.chat)", *runs, policy="usual")
    [found] = failure.value.diagnostics
    assert (Path(found.file).name, found.line) == ("q.yaml", 6)


def test_an_error_in_a_required_pack_leads_with_the_authors_line(make_pack):
    make_pack({"a.rules": "rule share(n: int) -> int = 6 / n rounded down"}, "base")
    mod = make_pack({"m.rules": "\nrule mine() -> int = share(0)"}, "mod", ["base"])
    with pytest.raises(api.RuleError) as failure:
        api.load(mod).run("mine()")
    [found] = failure.value.diagnostics
    assert (Path(found.file).name, found.line) == ("m.rules", 2)


def test_a_new_field_with_no_default_is_one_error_in_the_mod(make_pack):
    make_pack({"a.rules": THINGS, "c.yaml": "things: {bow: {}, axe: {}}"}, "base")
    [error] = api.check(
        make_pack({"m.rules": "extend kind Thing:\n    worth: int"}, "mod", ["base"])
    )
    assert (Path(error.file).name, error.line) == ("m.rules", 2)


def test_a_conversation_comes_to_an_end_by_default(make_pack):
    rules = api.load(make_pack({"q.yaml": TALK.format(guard="true")}, requires=["quests"]))
    assert rules.run("try_quest(quests.chat)", policy="usual").result == "victory"


def test_a_sweep_gives_each_interval_as_it_is(make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting dc: int = 0"})
    table = rulekeep("sim", "-p", pack, "d20 >= dc", "--runs", 40, "--set", "dc=0..1").output
    assert "all runs (91.24% to 100.00%)" in table


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("starved-until", "condition c:\n    on tick:\n        cancel\n    until tick"),
        ("hidden-name", "event tick()"),
        ("hidden-name", "state herd: int = 0"),
        ("shared-entry", "rule summon():\n    herd += [beasts.wolf]"),
        (None, "rule summon():\n    herd += [spawn(beasts.wolf)]"),
        (None, "condition c:\n    on tick:\n        remove self\n        cancel\n    until tick"),
    ],
)
def test_mistakes_that_would_be_silent_are_warned_of(code, text, make_pack):
    base = """
        event tick()
        kind Beast in beasts:
            changing hp: int = 1
        state herd: list of Beast
        rule muster():
            herd = [spawn(beast) for beast in beasts]
    """
    make_pack({"a.rules": base, "c.yaml": "beasts: {wolf: {}}"}, "base")
    found = api.check(make_pack({"m.rules": text}, "mod", ["base"]))
    assert {it.code for it in found if not it.code.startswith("unused")} == {code} - {None}


def test_wide_letters_line_up(rulekeep):
    rows = rulekeep("odds", 'pick(["\u9f8d\u738b", "wolf"])').output.splitlines()[2:]
    assert len({width_of(row[: row.index("%")]) for row in rows}) == 1


def test_machine_formats_are_utf_8_whatever_the_terminal():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = python("-m", "rulekeep", "odds", '"\u0432\u043e\u043b\u043a"', "--csv", env=environment)
    assert "\u0432\u043e\u043b\u043a" in done.stdout.decode()


@pytest.mark.parametrize("folder", ["venv/lib", "node_modules/x", "tools/lib"])
def test_installed_programs_are_passed_over(folder, make_pack):
    assert api.check(make_pack({f"{folder}/x.yaml": "junk: [", "tools/pyvenv.cfg": ""})) == ()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{tags:, name: a}", "a space must follow the `:`"),
        ("{name: Shards fly, and {target} is cut.}", "text cannot hold `{`"),
        ("{name: ???}", "cannot start with `?`"),
        ("&my.base {name: a}", "an anchor's name"),
        ("\n    name: a\n\t\n    tags: []", "a tab is on a line that is otherwise blank"),
    ],
)
def test_yaml_that_cannot_be_read_has_its_cause_named(entry, cause, make_pack):
    content = f"things:\n  it: {entry}\n".encode()
    assert cause in api.check(make_pack({"a.rules": THINGS, "c.yaml": content}))[0].message


def test_schemas_accept_what_check_does(make_pack):
    kinds = THINGS + "kind Tool extends Thing in tools\n"
    program = loading.load(
        [make_pack({"a.rules": kinds, "c.yaml": "things: {bow: {}}"}, "my-base")]
    ).program
    content = yaml.safe_load("my_base::tools: {saw: {based_on: bow}}\nmy-base::things: {axe: {}}")
    jsonschema.validate(content, schemas(program)[CONTENT])
    pattern = schemas(program)[MANIFEST]["properties"]["name"]["pattern"]
    jsonschema.validate("caf\u00e9", {"pattern": f"(?a){pattern}"})


@pytest.mark.parametrize("has_thread", [False, True])
def test_a_script_with_no_main_guard_can_use_several_jobs(has_thread, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, threading, rulekeep\n"
        "multiprocessing.set_start_method('spawn')\n"
        f"if {has_thread}: threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print(sum(rulekeep.load().simulate('d6', 500, jobs=2).result.values()))\n"
    )
    done = python(script)
    assert (done.stdout.strip(), done.stderr) == (b"500", b"")


def test_windows_paths(monkeypatch, tmp_path):
    def across_drives(*_):
        raise ValueError

    monkeypatch.setattr(os.path, "relpath", across_drives)
    assert pack_named_in(tmp_path, "./mod") == (tmp_path / "mod").resolve()
    monkeypatch.setattr(sys, "platform", "win32")
    assert [quoted(r"C:\games\s.json"), quoted("my game")] == [r"C:\games\s.json", '"my game"']


def test_sarif_has_what_github_needs(make_pack, rulekeep):
    def run_of(text):
        pack = make_pack({"a.rules": text})
        return json.loads(rulekeep("check", pack, "--format", "sarif").output)["runs"][0]

    first, moved = run_of("rule a() -> int = b"), run_of("\n\nrule a() -> int = b")
    [rule] = first["tool"]["driver"]["rules"]
    assert rule["fullDescription"]["text"] and rule["help"]["text"]
    assert first["results"][0]["partialFingerprints"] == moved["results"][0]["partialFingerprints"]


def test_a_damaged_cache_is_not_believed(make_pack, monkeypatch):
    pack = make_pack({"a.rules": 'setting motto: text = "steadfast"'})
    name = loading.cache_name(loading.load([pack]).files, ())
    path = cache.cache_folder() / name
    path.write_bytes(path.read_bytes().replace(b"steadfast", b"steedfast"))
    assert api.load(pack).run("motto").result == "steadfast"
    monkeypatch.setattr(cache, "VERSION", "9.9")
    assert loading.cache_name(loading.find([pack]), ()) != name
