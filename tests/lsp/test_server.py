"""The language server, through a real client over standard input and output."""

import pytest
from editing import CURSOR, Editor
from lsprotocol import types as lsp


@pytest.fixture
def mod(make_mod):
    return make_mod({"mod.rules": "", "mod.yaml": ""})


def test_a_mistake_is_marked_as_it_is_typed_and_cleared_once_fixed(editor, mod):
    text = 'command greet:\r\n    say "🐉 Ærøskøbing {foes.orcc}"\r\n'
    editor.type(mod / "mod.rules", text)
    [found] = editor.diagnostics(mod / "mod.rules")
    assert found.range == editor.range(text, "orcc")
    assert found.range.start == lsp.Position(1, 29)
    assert (found.code, found.severity) == ("unknown-name", lsp.DiagnosticSeverity.Error)
    assert "did you mean `orc`?" in found.message

    editor.type(mod / "mod.rules", text.replace("orcc", "orc"))
    assert editor.diagnostics(mod / "mod.rules") == []
    assert (mod / "mod.rules").read_text("utf-8") == ""


def test_a_client_may_count_bytes(mod):
    editor = Editor("utf-8")
    try:
        editor.type(mod / "mod.rules", 'rule greet():\n    say "🐉é {nobody}"\n')
        assert editor.diagnostics(mod / "mod.rules")[0].range.start == lsp.Position(1, 17)
    finally:
        editor.close()


def test_code_inside_yaml_is_checked(editor, mod):
    text = 'foes:\n  wyrm: {name: "🐉 Wÿrm", tier: basic, on_hit: "harm(targt)"}\n'
    editor.type(mod / "mod.yaml", text)
    [found] = editor.diagnostics(mod / "mod.yaml")
    assert found.range == editor.range(text, "targt")


def test_an_unsaved_edit_shows_in_the_files_that_it_breaks_until_it_is_dropped(editor, game):
    rules = game / "game.rules"
    editor.type(rules, rules.read_text("utf-8").replace("dc: int", "target: int"))
    assert len(editor.diagnostics(game / "content.yaml")) == 2
    editor.close_all()
    assert editor.diagnostics(game / "content.yaml") == []


def test_a_pack_s_own_checks_are_run(editor, mod):
    editor.type(mod / "mod.yaml", "foes:\n  wall: {name: Wall, tier: basic, soak: 9}\n")
    [found] = [one for one in editor.diagnostics(mod / "mod.yaml") if one.code == "pack-check"]
    assert found.message == "too much soak"
    assert found.related_information[0].location.uri.endswith("game.rules")


def test_an_unsaved_comment_silences_a_warning(editor, mod):
    editor.type(mod / "mod.rules", "rule idle(): pass\n")
    [found] = editor.diagnostics(mod / "mod.rules")
    assert (found.code, found.severity) == ("unused-rule", lsp.DiagnosticSeverity.Warning)
    editor.type(mod / "mod.rules", "rule idle(): pass  # allow: unused-rule\n")
    assert editor.diagnostics(mod / "mod.rules") == []


def test_a_file_is_checked_before_it_is_first_saved(editor, mod):
    editor.type(mod / "nëw file.rules", "rule broken(:\n")
    assert [one.code for one in editor.diagnostics(mod / "nëw file.rules")] == ["syntax"]


def test_the_manifest_is_checked_on_saving(editor, mod):
    editor.type(mod / "mod.rules", "")
    editor.save(mod / "pack.yaml", "name: mod\nversion: 1.0.0\nrequires: [gaem]\n")
    assert [one.code for one in editor.diagnostics(mod / "pack.yaml")] == ["unknown-pack"]
    assert editor.ask("hover", mod / "mod.rules", "rule a‸(): pass") is None


def test_outside_a_pack_rules_get_a_warning_and_yaml_is_left_alone(editor, tmp_path):
    editor.type(tmp_path / "stray.rules", "rule a(): pass")
    assert "in no pack" in editor.diagnostics(tmp_path / "stray.rules")[0].message
    editor.type(tmp_path / "workflow.yaml", "on: push")
    assert editor.diagnostics(tmp_path / "workflow.yaml") == []
    assert editor.ask("completion", tmp_path / "workflow.yaml", "on: ‸") is None


@pytest.mark.parametrize(
    ("name", "marked", "declared_in", "declared"),
    [
        ("mod.rules", 'rule a():\n    say "🐉🐉🐉🐉 {tal‸ly(orc)}"', "game.rules", "tally"),
        ("mod.rules", "rule a() -> int = foes.r‸at.soak", "content.yaml", "rat"),
        ("mod.rules", "wrap rule ha‸rm(who: Foe, steps: int): pass", "game.rules", "harm"),
        ("mod.yaml", "foes:\n  a:\n    on_hit: |\n      ‸harm(target)", "game.rules", "harm"),
        ("mod.yaml", "foes:\n  a: {name: 🐉, tier: skil‸led}", "content.yaml", "skilled"),
        ("mod.yaml", "patch:\n  - {at: foes.orc.fly‸ing, set: true}", "game.rules", "flying"),
    ],
)
def test_definition_leads_into_another_pack(editor, game, mod, name, marked, declared_in, declared):
    found = editor.ask("definition", mod / name, marked)
    assert found.uri == (game / declared_in).as_uri()
    assert found.range == editor.range((game / declared_in).read_text("utf-8"), declared)


def test_hover_gives_the_type_the_description_and_the_ruling(editor, mod):
    found = editor.ask("hover", mod / "mod.rules", "rule a():\n    ha‸rm(orc)")
    assert found.contents.value.split("\n\n") == [
        "```rulekeep\nrule harm(who: Foe, steps: int = 1)\n```",
        r"\[G-2, G-4\] A blow moves a foe down the track.",
        "Ruling: soak comes off first.",
        "It changes the game.",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("let x = foes.orc.so‸ak", "soak: int = 1\n```\n\nTaken off each blow."),
        ("let x = foes.o‸rc", 'foes.orc: Foe\n```\n\nname: "Orc", tier: skilled'),
        ("let ‸x = [hurt]\n    say x", "x: list of Health"),
        ("let x = dow‸n", 'Health.down "Out cold"'),
        ("let x = cla‸mp(1, 2, 3)", "The number, kept between two bounds."),
        ("let x = roll 2‸d6 + 3", "Range 5 to 15, mean 10."),
        ("let x = roll 2d6 + ‸3 against 4", "Range 5 to 15, mean 10."),
        ("let x = roll d‸20 + tally(orc)", "Range 1 to 20, mean 10.5."),
        ("let x = 4d6k‸h3", "Range 3 to 18, mean about 12.245."),
        ("let x = 1 - d‸6!", "Range 0 or less, mean about -3.2."),
        ("let x = 3d‸6!cs>=5", "Range 0 to 3, mean 1."),
        ('say "🐉🐉🐉 {4‸dF}"', "Range -4 to 4, mean 0."),
        ("let x = 1000d‸1000", "Too large"),
    ],
)
def test_hover(editor, mod, line, expected):
    found = editor.ask("hover", mod / "mod.rules", f"rule a():\n    {line}\n")
    assert expected in found.contents.value


def test_hover_on_dice_in_yaml(editor, mod):
    text = "foes:\n  a: {name: 🐉, tier: basic, bite: 2d‸4+1}"
    found = editor.ask("hover", mod / "mod.yaml", text)
    assert "Range 3 to 9, mean 6." in found.contents.value
    assert found.range == editor.range(text.replace(CURSOR, ""), "2d4+1")


def test_completion_replaces_what_was_typed_and_says_what_each_is(editor, mod):
    text = 'rule a(föe: Foe):\n    say "🐉 {föe.so‸'
    items = {one.label: one for one in editor.ask("completion", mod / "mod.rules", text)}
    assert items["soak"].text_edit.range == editor.range(text, "so")
    assert (items["soak"].detail, items["soak"].documentation) == (
        "soak: int = 1",
        "Taken off each blow.",
    )


def test_places_are_those_of_the_editors_text_though_its_accents_stand_apart(editor, mod):
    text = 'command greet:\n    say "Vie\u0323\u0302t {foes.orcc}"\n'
    editor.type(mod / "mod.rules", text)
    [found] = editor.diagnostics(mod / "mod.rules")
    assert found.range == editor.range(text, "orcc")
    offers = editor.ask("completion", mod / "mod.rules", text.replace("orcc", f"orcc{CURSOR}"))
    assert offers[0].text_edit.range == editor.range(text, "orcc")


def test_files_are_watched_and_a_required_pack_may_be_in_another_root(make_pack, tmp_path):
    (tmp_path / "far").mkdir()
    make_pack({"a.rules": "state coin: int = 0"}, "base").rename(tmp_path / "far" / "base")
    mod = make_pack({"m.rules": ""}, "mod", ["base"])
    editor = Editor(roots=[mod, tmp_path / "far"])
    try:
        editor.type(mod / "m.rules", "command purse:\n    say coinn\n")
        assert "did you mean `coin`?" in editor.diagnostics(mod / "m.rules")[0].message
        assert editor.registered == [lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    finally:
        editor.close()
