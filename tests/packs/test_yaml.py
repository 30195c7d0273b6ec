"""YAML reads as its author meant it, or the cause is named."""

import pytest

import rulekeep as api
from rulekeep import loading

BEASTS = {
    "kinds.rules": """
        kind Beast in beasts:
            hp: int = 1
            name: text = ""
            bite: dice = 1
        """,
    "beasts.yaml": "beasts:\n  wolf: {hp: 8}\n  cub: {based_on: wolf}\n",
}


@pytest.mark.parametrize("text", ["no", "on", "1:30", "010", "1.10"])
def test_yaml_mangles_no_text(make_pack, result, text):
    pack = make_pack(BEASTS | {"a.yaml": f"beasts:\n  no:\n    name: {text}"})
    assert result("beasts.no.name", "-p", pack) == text


def errors(*packs):
    return loading.load(packs).errors


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("beasts: {rat: {hp: 1, hp: 2}}", "`hp` is given twice"),
        ("beasts: {rat: {hp: 010}}", "expected int"),
        ("beasts: {rat: {name: max(1, 2)}}", "a comma ends the value"),
        ("beasts:\n  rat:\n    name: roll #2", "drops everything from ` #` on"),
        ("[" * 50_000, "nested more than 100 deep"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            "aliases can repeat at most",
        ),
    ],
    ids=["duplicate", "octal", "comma", "comment", "nesting", "aliases"],
)
def test_yamls_traps_are_named(make_pack, yaml, message):
    [error] = errors(make_pack(BEASTS | {"a.yaml": yaml}))
    assert message in error.message


def test_a_column_is_right_in_a_folded_scalar(make_pack):
    [error] = errors(make_pack(BEASTS | {"a.yaml": 'beasts: {rat: {bite: "d4 +\n   \\x31 + x"}}'}))
    assert (error.span.line, error.span.column) == (2, 11)


@pytest.mark.parametrize("folder", ["venv/lib", "node_modules/x", "tools/lib"])
def test_installed_programs_are_passed_over(folder, make_pack):
    assert api.check(make_pack({f"{folder}/x.yaml": "junk: [", "tools/pyvenv.cfg": ""})) == ()


THINGS = 'kind Thing in things:\n    name: text = ""\n    tags: list of text\n'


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
