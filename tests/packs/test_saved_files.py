"""Files as people really save them read as clean ones do, or the message names cause and line."""

import codecs
import unicodedata

import pytest

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import data
from rulekeep_dsl.source import Source

FILES = {
    "pack.yaml": "name: mod\nversion: 1.10\nrequires: [base]\n",
    "fox.yaml": """\
beasts:
  renard_rusé:
    name: Rusé 狐 🦊
    hp: 4
    on_hit: |
      if target.hp > 0:
          target.hp -= 2
""",
    "fox.rules": """\
rule bitten() -> text:
    beasts.renard_rusé.on_hit(beasts.wolf)
    return "{beasts.renard_rusé} {beasts.renard_rusé.hp} {beasts.wolf.hp}"
""",
}
SAVED = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_any_way_of_saving_reads_the_same(make_pack, base, value, save):
    mod = make_pack({name: save(text) for name, text in FILES.items()}, "my mod (é)")
    assert value("bitten()", mod) == "Rusé 狐 🦊 4 6"


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_any_way_of_saving_keeps_columns(mod, refusal, save):
    assert refusal(mod(save("beasts: {é: {name: 🦊é, hpp: 1}}\n"))).column == 24


@pytest.mark.parametrize(
    "text", ["", "\n\n", "# later\n", "---\n", "--- # later\n...\n", "beasts:"]
)
def test_a_file_with_nothing_in_it(make_pack, base, value, text):
    mod = make_pack({"a.yaml": text, "a.rules": "  \n# later", "b.rules": ""}, "mod", ["base"])
    assert value("count(beasts)", mod) == "3"


def test_clutter_is_passed_over(make_pack, base, value):
    names = ["a.yaml~", "a.yaml.bak", "a.rules.orig", ".a.yaml.swp", "._a.yaml", "#a.rules#"]
    names += [".#a.rules", "~$a.yaml", ".github/ci.yml", "__MACOSX/a.yaml", "README.md"]
    files = dict.fromkeys(names, b"\xff[") | {"new beasts/Fox.YML": "beasts: {fox: {name: Fox}}"}
    assert value("count(beasts)", make_pack(files, "mod", ["base"])) == "4"


@pytest.mark.parametrize(
    ("fields", "expression", "expected"),
    [
        ("name: no", "name", "no"),
        ("name: 1.10", "name", "1.10"),
        ("name: 010", "name", "010"),
        ("name: 1:30", "name", "1:30"),
        ("name: 2024-01-02", "name", "2024-01-02"),
        ("name: “Red”", "name", "“Red”"),
        ("name: Fox # a comment", "name", "Fox"),
        ("name: F\n    hp: +5", "hp", "5"),
        ("name: F\n    hp: \u22125", "hp", "-5"),
        ("name: F\n    hp: '5' #five", "hp", "5"),
        ("name: F\n    flies: yes", "flies", "true"),
        ("name: F\n    flies: No", "flies", "false"),
        ("name: F\n    senses: [on, off, ~x]", "senses", "[on, off, ~x]"),
        ("name: F\n    note: 'none'", "note != none", "true"),
        ("name: F\n    threat: 1 + 2 #why", "threat()", "3"),
        ("name: F\n    threat: >\n      1 +\n      2", "threat()", "3"),
        ("name: &n F\n    note: *n", "note", "F"),
        ("<<: [{name: A}, {name: B, hp: 1}]\n    hp: 2", "name", "A"),
        ("hp: 2\n    <<: {name: B, hp: 1}", "hp", "2"),
    ],
)
def test_the_declared_type_decides_how_a_value_reads(mod, value, fields, expression, expected):
    fox = mod(f"---\nbeasts:\n  fox:\n    {fields}\n")
    assert value(f"beasts.fox.{expression}", fox) == expected


@pytest.mark.parametrize("id_", ["no", "on", "ёж", "狐", "लोमड़ी", "หมาป่า"])
def test_an_id_in_any_script(mod, value, id_):
    beast = mod(f"beasts:\n  {id_}: &one {{name: A, hp: 1}}\n  twin:\n    <<: *one\n")
    assert value(f"beasts.{id_}.hp + beasts.twin.hp", beast) == "2"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("    name: Twice", "`name` is given twice"),
        ("    base::name: Twice", "`name` is given twice"),
        ("    note: caf\xe9".encode("cp1252"), "Windows-1252"),
        ("\thp: 1", "a tab is used for indentation"),
        ("\u00a0\u00a0\u00a0\u00a0hp: 1", "U+00A0"),
        ("    h\u200bp: 1", "U+200B"),
        ("    note: a\u2028b", "U+2028"),
        ("    HP: 1", "Capital letters matter"),
        ("    size: Large", "Capital letters matter"),
        ("    basedOn: rat", "did you mean `based_on`?"),
        ("    colour: red", "no field called `colour`"),
        ("    on_hit: say “ouch”", "curly quotes"),
        ("    hp:1", "a space must follow the `:`"),
        ("    hp = 1", "written with `:`"),
        ("    hp: 010", "no leading 0"),
        ("    hp: 1,000", "separator"),
        ("    hp: 1.0", "decimal point"),
        ("    hp:", "found nothing"),
        ("    threat:", "found nothing"),
        ("    note: roll #2", "YAML drops everything from ` #` on"),
        ("    note: #1 fan", "YAML drops everything from ` #` on"),
        ('    on_hit: say "roll #2"', "YAML drops everything from ` #` on"),
        ("    <<: {threat: max(1, 2)}", "a comma ends the value"),
        ("    note: Beware: teeth", "in quotes"),
        ("    note: {self} bites", "in quotes"),
        ("    note: *very* rare", "in quotes"),
        ("    note: 'unclosed", "close the quotes"),
        ("    note: !!python/name:os.system x", "tags have no meaning"),
        ("    on_hit: >\n      # first\n      target.hp -= 1", "start it with `|`"),
        ("    on_hit: >\n      target.hp -= 1\n      target.hp -= 1", "start it with `|`"),
        ("```", "a Markdown fence"),
        ("    tactics:\u00a0x", "no-break space"),
        ("<<<<<<< HEAD", "merge conflict"),
        ("--- {traits: }", "one document"),
    ],
)
def test_what_is_ambiguous_is_named_at_its_line(mod, refusal, line, cause):
    written = line if isinstance(line, bytes) else line.encode()
    error = refusal(mod(b"beasts:\n  fox:\n    name: Fox\n" + written + b"\n"))
    assert cause in error.text
    assert error.place == "mod/mod.yaml:4"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("    pass\n\tpass", "tabs and spaces are mixed"),
        ("    pass\n\u00a0\u00a0\u00a0\u00a0pass", "U+00A0"),
        ("    pass\n    say “hello”", "curly quotes"),
    ],
)
def test_what_is_ambiguous_in_rules(mod, refusal, body, cause):
    error = refusal(mod(f"rule greet():\n{body}\n".encode(), file="mod.rules"))
    assert cause in error.text
    assert error.place == "mod/mod.rules:3"


@pytest.mark.parametrize(
    "written",
    [
        "1 + oops",
        "&code 1 + oops",
        "&code 'count([\"it''s\"]) + oops'",
        '"count([\\"\\u00e9\\"])\\n + oops"',
        "|\n      let a = 1\n      return a + oops",
        ">-\n      1 +\n      2 + oops",
        "1 +\n      oops",
    ],
)
def test_code_in_any_style_of_scalar_is_placed_exactly(mod, refusal, written):
    lines = f"beasts:\n  fox:\n    name: Fox\n    threat: {written}".splitlines()
    error = refusal(mod("\n".join(lines)))
    assert (error.place, error.column) == (
        f"mod/mod.yaml:{len(lines)}",
        lines[-1].index("oops") + 1,
    )


@pytest.mark.parametrize(
    ("line", "cause"), [("name:Fox", "a space"), ("name:\u00a0Fox", "no-break")]
)
def test_a_first_field_with_no_space_is_blamed_rather_than_the_next(mod, refusal, line, cause):
    error = refusal(mod(f"beasts:\n  fox:\n    {line}\n    hp: 1\n"))
    assert cause in error.text
    assert error.place == "mod/mod.yaml:3"


def test_yaml_reads_the_same_without_libyaml(monkeypatch):
    source = Source("a.yaml", "a:\t[1,\t'x\ty'] \t# c\nb: |\t\n  one\ttwo\nc: &d e\tf\t\ng: *d\n")
    with_libyaml = data.plain(data.read_yaml(source, Problems()))
    monkeypatch.setattr(data, "_LOADER", data._PlainLoader)
    assert data.plain(data.read_yaml(source, Problems())) == with_libyaml
