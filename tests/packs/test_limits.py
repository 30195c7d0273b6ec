"""Past a limit the refusal is clear, and a pack reaches nothing outside itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep_dsl import limits

LAUGHS = "a0: &a0 [1, 1, 1]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)
HEIRS = "".join(f"  b{n}: {{based_on: a}}\n" for n in range(300))
LONG_TEXT = "x" * 20_000
DATA = {
    "file": ("#" * (limits.FILE_BYTES + 1), "a file can be at most 8 MB"),
    "brackets": ("[" * 100_000, "nested more than 100 deep"),
    "dashes": ("- " * 101 + "x", "nested more than 100 deep"),
    "depth by alias": (
        f"a: &a {'[' * 60}{']' * 60}\nb: {'[' * 60}*a{']' * 60}",
        "nested more than 100 deep",
    ),
    "aliases": (LAUGHS, "aliases can repeat at most"),
    "aliased text": (f"a: &a {LONG_TEXT}\nb: [{'*a, ' * 200}]", "aliases can repeat at most"),
    "list": (f"[{'1,' * 100_001}]", "at most 100,000 items"),
    "text": ("a: " + "x" * 100_001, "text can be at most"),
    "number": (f"beasts: {{a: {{name: A, hp: {10**19}}}}}", "a number can be at most"),
    "dice": ("beasts: {a: {name: A, bite: 10001d6}}", "at most 10,000 dice"),
    "copies": (f"beasts:\n  a: {{name: {LONG_TEXT}}}\n{HEIRS}", "`based_on` can copy at most"),
    "copies of copies": (
        f"beasts:\n  a0: {{name: {LONG_TEXT}}}\n"
        + "".join(
            f"  a{n + 1}: {{name: A, young: [{f'{{based_on: a{n}}}, ' * 9}]}}\n" for n in range(12)
        ),
        "`based_on` can copy at most",
    ),
    "patches": ("patch:\n" + "- {at: beasts.rat.hp, add: 1}\n" * 1001, "at most 1,000 patches"),
    "path": (f"patch: [{{at: beasts.wolf{'.then' * 30}, set: 1}}]", "a path can have at most"),
}
CODE = {
    "brackets": (f"say {'(' * 200}1{')' * 200}", "nested more than 100 deep"),
    "operators": (f"say {'1 + ' * 1_000}1", "nested more than 100 deep"),
    "length": (f"say {'(' * 1_000_000}", "at most 100,000 characters"),
    "digits": (f"say {'9' * 5_000}", "a number can be at most"),
}


@pytest.mark.parametrize(("text", "message"), DATA.values(), ids=DATA)
def test_data_past_a_limit(mod, refusal, text, message):
    error = refusal(mod(text.encode()))
    assert message in error.text
    assert error.place.startswith("mod/mod.yaml")


@pytest.mark.parametrize(("line", "message"), CODE.values(), ids=CODE)
def test_code_past_a_limit(mod, refusal, line, message):
    assert message in refusal(mod(f"rule deep():\n    {line}\n", file="mod.rules")).text


def test_unclosed_braces_are_not_each_searched_to_the_end(make_pack, refusal):
    prose = '{"\\"' * 20_000
    files = {
        "a.rules": "kind Tale in tales:\n    text: template()",
        "a.yaml": f"tales:\n a:\n  text: x{prose}",
    }
    assert "this `{` is never closed" in refusal(make_pack(files)).text


def test_a_flood_of_errors_is_cut_short(mod):
    errors = loading.load([mod("x\n" * 100_000, file="mod.rules")]).errors
    assert len(errors) == limits.ERRORS + 1
    assert errors[-1].message == "only the first 500 errors are reported"


def test_a_file_of_too_many_values(mod, refusal, monkeypatch):
    monkeypatch.setattr(limits, "FILE_VALUES", 1_000)
    assert "at most 1,000 keys and values" in refusal(mod(f"beasts:\n{HEIRS}")).text


def test_any_number_of_small_entries_may_share_a_base(mod, value, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_VALUES", 10)
    assert value("count(beasts)", mod(f"beasts:\n  a: {{based_on: wolf}}\n{HEIRS}")) == "304"


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = {int(one.replace(",", "")) for one in re.findall(r"\d[\d,]*", page)}
    ceilings = {name: value for name, value in vars(limits).items() if name.isupper()}
    ceilings["FILE_BYTES"] //= 2**20
    ceilings["ZIP_BYTES"] //= 2**20
    assert {name for name, value in ceilings.items() if value not in stated} == set()


@pytest.fixture
def links(tmp_path):
    try:
        (tmp_path / "probe").symlink_to(tmp_path)
    except OSError:
        pytest.skip("Windows lets only some users make links")
    (tmp_path / "probe").unlink()


@pytest.mark.usefixtures("links")
@pytest.mark.parametrize("name", ["link.yaml", "folder", "pack.yaml"])
@pytest.mark.parametrize("home", ["..", ".hidden"])
def test_a_link_out_of_the_pack_is_not_read(base, rulekeep, name, home):
    private = base / home / "private"
    private.mkdir(parents=True)
    (private / "notes.yaml").write_text("not for the pack")
    (base / name).unlink(missing_ok=True)
    (base / name).symlink_to(private if name == "folder" else private / "notes.yaml")
    result = rulekeep("check", base)
    assert "this link leads out of the pack" in result.output
    assert "not for the pack" not in result.output


@pytest.mark.usefixtures("links")
def test_links_inside_the_pack(base, refusal, value):
    (base / "again").symlink_to(base)
    assert value("count(beasts)", base) == "3"
    (base / "loop.yaml").symlink_to(base / "loop.yaml")
    assert "cannot be read" in refusal(base).text


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files")
def test_a_pipe_is_not_waited_on(base, refusal):
    os.mkfifo(base / "pipe.yaml")
    assert "not an ordinary file" in refusal(base).text


@pytest.mark.parametrize("name", ["\x1b[2J", '"\\e[2J"', '"\\x9b2J"', '"\\u202eabc"'])
def test_control_codes_are_refused_and_never_echoed(mod, rulekeep, name):
    result = rulekeep("check", mod(f"beasts: {{fox: {{name: {name}}}}}"), color=True)
    assert "the control character" in result.output
    assert not re.search("\x1b\\[2J|[\x9b\u202e]", result.output)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_control_codes_in_a_files_name_are_not_echoed(make_pack, rulekeep):
    result = rulekeep("check", make_pack({"\x1b[2J.yaml": "oops: {}"}), color=True)
    assert result.exit_code == 1
    assert "\x1b[2J" not in result.output


@pytest.mark.parametrize("code", ['__import__("os")', "beasts.rat.__class__", "host", "steps"])
def test_python_is_out_of_reach(mod, refusal, code):
    error = refusal(mod(f"rule reach():\n    say {code}\n", file="mod.rules"))
    assert error.code in ("unknown-name", "unknown-field")


def test_names_and_text_that_mean_something_to_python_are_only_names_and_text(mod, value):
    rules = """
        kind __class__:
            __dict__: text = "'''); raise SystemExit #\\\\"
        rule exec(lambda: __class__) -> text = lambda.__dict__
        """
    said = value("exec(new __class__())", mod(rules, file="mod.rules"))
    assert said == "'''); raise SystemExit #\\"


@pytest.mark.slow
@pytest.mark.parametrize("command", [["run"], ["sim", "--runs", "1"]])
def test_hoarding_from_question_to_question_is_stopped(make_pack, command):
    rules = """
        question more() -> bool:
            pass

        rule hoard() -> int:
            let kept: list of list of int = []
            while ask more():
                kept += [1..100000]
            return count(kept)
    """
    arguments = [*command, "-p", make_pack({"a.rules": rules}), "--policy", "first", "hoard()"]
    # A process of its own, since this one may have freed memory that the rules would reuse.
    done = subprocess.run([sys.executable, "-m", "rulekeep", *arguments], capture_output=True)
    assert b"the rules kept more than 150 MB" in done.stderr


def test_records_inside_an_heir_of_the_same_id_have_keys_of_their_own(make_pack):
    kinds = "kind Part\nkind Thing in things:\n    part: Part\n"
    make_pack({"a.rules": kinds, "a.yaml": "things: {axe: {part: {}}}"}, "base")
    mod = make_pack({"a.yaml": "things: {axe: {based_on: 'base::axe'}}"}, "mod", ["base"])
    keys = [entry.key for entry in loading.load([mod]).runnable().content]
    assert len(set(keys)) == len(keys) == 4
