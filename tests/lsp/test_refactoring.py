"""Rename, references, symbols, signature help, formatting and quick fixes, through a client."""

from contextlib import closing
from pathlib import Path

import pytest
from editing import CURSOR, Editor
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

RULES = """\
enum Mood: calm, grim
kind Beast in beasts:
    bite: int = 1
    mood: Mood = calm
    rival: optional Beast = none
    snarl: formula() -> int = 0
state wounds: int = 0
## Harms, and gives the total.
rule harm(amount: int, times: int = 1) -> int:
    let dealt = amount * times  # harm
    wounds += dealt
    say "🐉 harm {dealt} from {beasts.wolf}"
    return wounds
test "a bite":
    expect harm(amount: beasts.wolf.bite) == 2
"""
CONTENT = """\
beasts:
  wolf: {bite: 2, mood: grim}
  cub: {rival: wolf, snarl: "wounds + beasts.wolf.bite"}
"""
PATCH = "patch:\n  - {at: beasts.wolf.bite, set: 2}\n"


@pytest.fixture
def woods(make_pack):
    return make_pack({"a.rules": RULES, "c.yaml": CONTENT}, "woods")


@pytest.fixture
def winter(make_pack, woods):
    wrap = "wrap rule harm(amount: int, times: int) -> int = original(amount, times)\n"
    return make_pack({"p.yaml": PATCH, "w.rules": wrap}, "winter", ["woods"])


def at(path, words):
    """The file, and its text with the cursor before these words."""
    return path, path.read_text("utf-8").replace(words, CURSOR + words, 1)


@pytest.mark.parametrize(
    ("file", "old", "renamed"),
    [
        ("a.rules", "wolf", "beasts.wolf: beasts.other"),
        ("c.yaml", "wolf", "beasts.wolf: beasts.other"),
        ("c.yaml", "bite", "Beast.bite: Beast.other"),
        ("c.yaml", "grim", "Mood.grim: Mood.other"),
        ("c.yaml", "wounds", "wounds: other"),
        ("a.rules", "beasts", "beasts: other"),
        ("a.rules", "amount", "harm.amount: harm.other"),
        ("a.rules", "dealt", None),
    ],
)
def test_a_rename_reaches_rules_and_yaml(editor, woods, rulekeep, file, old, renamed):
    editor.apply(editor.ask("rename", *at(woods / file, old), new_name="other"))
    kept = RULES.replace(old, "other").replace("a other", "a bite")
    assert (woods / "a.rules").read_text("utf-8") == kept
    assert (woods / "c.yaml").read_text("utf-8") == CONTENT.replace(old, "other")
    manifest = (woods / "pack.yaml").read_text("utf-8")
    assert manifest.partition("renamed:\n  ")[2].strip() == (renamed or "")
    assert rulekeep("test", woods).exit_code == 0


def test_a_rename_reaches_the_editors_other_packs_but_no_text_or_comment(woods, winter, rulekeep):
    with closing(Editor(roots=[woods.parent])) as editor:
        editor.apply(editor.ask("rename", *at(woods / "a.rules", "harm("), new_name="hurt"))
    assert (woods / "a.rules").read_text("utf-8") == RULES.replace("harm(", "hurt(")
    assert (winter / "w.rules").read_text("utf-8").startswith("wrap rule hurt(")
    assert rulekeep("check", winter).exit_code == 0


@pytest.mark.parametrize(
    ("line", "old"),
    [
        ("rivals: beasts", "beasts"),
        ("rivals: [wolf, cub]", "wolf"),
        ("rivals: [cub and wolf]", "wolf"),
        ("rivals: [beasts.wolf, beasts.cub]", "beasts"),
        ("demands: [Beast.rival]", "rival"),
        ("demands: [Beast.rival]", "Beast"),
        ("spreadsheets: {beasts: b.csv}", "beasts"),
        ("spreadsheets: {beasts: {file: b.csv, columns: {Bite: bite}}}", "bite"),
    ],
)
def test_a_rename_reaches_the_manifest(editor, woods, rulekeep, line, old):
    manifest = woods / "pack.yaml"
    manifest.write_text(f"name: woods\nversion: 1.0.0\n{line}\n", "utf-8")
    (woods / "b.csv").write_text("id,Bite\nfox,3\n", "utf-8")
    editor.apply(editor.ask("rename", *at(woods / "a.rules", old), new_name="other"))
    assert line.replace(old, "other") in manifest.read_text("utf-8")
    assert rulekeep("test", woods).exit_code == 0


def test_an_editor_that_can_ask_is_offered_the_renamed_line(woods):
    support = lsp.ChangeAnnotationsSupportOptions()
    able = lsp.WorkspaceEditClientCapabilities(True, change_annotation_support=support)
    with closing(Editor(edits=able)) as editor:
        edit = editor.ask("rename", *at(woods / "a.rules", "harm("), new_name="hurt")
    [offer] = (one for one in edit.document_changes if one.text_document.uri.endswith("pack.yaml"))
    assert "harm: hurt" in offer.edits[0].new_text
    assert edit.change_annotations[offer.edits[0].annotation_id].needs_confirmation


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("wolf", "cub", "would make a mistake"),
        ("dealt", "times", "`times`"),
        ("harm(", "if", "cannot be a name"),
        ("harm(", "two words", "cannot be a name"),
        ("Harms", "x", "no name here"),
    ],
)
def test_a_rename_that_would_change_a_meaning_is_refused(editor, woods, old, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.ask("rename", *at(woods / "a.rules", old), new_name=new)


def test_a_bundled_name_is_not_the_authors_to_rename(editor, make_pack):
    mod = make_pack({"a.rules": 'rule shown() -> text = number_of(2, "ox")'}, requires=["quests"])
    with pytest.raises(JsonRpcException, match="not yours to edit"):
        editor.ask("prepare_rename", *at(mod / "a.rules", "number_of"))


def test_references_span_the_packs(editor, winter):
    context = lsp.ReferenceContext(include_declaration=False)
    found = editor.ask("references", *at(winter / "p.yaml", "bite"), context=context)
    assert [(Path(place.uri).name, place.range.start.line + 1) for place in found] == [
        ("p.yaml", 2),
        ("a.rules", 15),
        ("c.yaml", 2),
        ("c.yaml", 3),
    ]


def test_symbols(editor, woods):
    def outline(path):
        editor.type(path, path.read_text("utf-8"))
        found = editor.request("document_symbol", path)
        return {one.name: [part.name for part in one.children] for one in found}

    assert outline(woods / "c.yaml") == {"beasts": ["wolf", "cub"]}
    declared = outline(woods / "a.rules")
    assert list(declared) == ["Mood", "Beast", "wounds", "harm", "a bite"]
    assert declared["Mood"] == ["calm", "grim"]
    found = editor.send(lsp.WORKSPACE_SYMBOL, lsp.WorkspaceSymbolParams("WOL"))
    assert [one.name for one in found] == ["beasts.wolf"]


@pytest.mark.parametrize(
    ("typed", "active"),
    [
        ("harm(", "amount: int"),
        ("harm(max(1, 2), ", "times: int"),
        ('harm(count(["a, b"]) + ', "amount: int"),
        ("harm(times: ", "times: int"),
    ],
)
def test_signature_help_follows_a_call_that_is_not_finished(editor, woods, typed, active):
    text = f"{RULES}rule more():\n    {typed}{CURSOR}\n"
    found = editor.ask("signature_help", woods / "a.rules", text)
    [signature] = found.signatures
    assert signature.label[slice(*signature.parameters[found.active_parameter].label)].startswith(
        active
    )
    assert "Harms, and gives the total." in signature.documentation


def test_formatting_keeps_line_ends_and_leaves_a_syntax_error_alone(editor, woods):
    def formatting(text):
        editor.type(woods / "a.rules", text)
        options = lsp.FormattingOptions(tab_size=8, insert_spaces=False)
        return editor.edited(
            text, editor.request("formatting", woods / "a.rules", options=options) or []
        )

    assert (
        formatting("rule one( )->int:\r\n  return 1+0\r\n")
        == "rule one() -> int:\r\n    return 1 + 0\r\n"
    )
    assert formatting("rule one( ->int") == "rule one( ->int"


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("a.rules", "wounds += ", "wonds += "),
        ("a.rules", "{beasts.wolf}", "{beasts.wulf}"),
        ("c.yaml", "mood: grim", "mod: grim"),
        ("c.yaml", "mood: grim", "mood: grimm"),
        ("c.yaml", "wolf.bite", "wolf.bitte"),
        ("../winter/p.yaml", "beasts.wolf.bite", "beasts.wulf.bite"),
    ],
)
def test_a_quick_fix_mends_a_misspelling(editor, woods, winter, file, right, wrong):
    path = (woods / file).resolve()
    text = path.read_text("utf-8")
    editor.type(path, typed := text.replace(right, wrong))
    found = editor.diagnostics(path)
    [fix] = editor.request(
        "code_action", path, range=found[0].range, context=lsp.CodeActionContext(found)
    )
    assert editor.edited(typed, fix.edit.changes[path.as_uri()]) == text


def test_a_rename_reads_a_sheet_again_that_has_changed_on_disk(editor, make_pack):
    manifest = "name: peaks\nversion: 1\nspreadsheets: {perils: p.tsv}\n"
    rules = "kind Peril in perils\nrule worst() -> Peril = perils.ice\n"
    pack = make_pack({"pack.yaml": manifest, "a.rules": rules, "p.tsv": "id\nice\n"})
    path, marked = at(pack / "a.rules", "ice")
    editor.ask("hover", path, marked)
    (pack / "p.tsv").write_text("id\nrockfall\nice\n")
    place = editor.position(marked, marked.index(CURSOR))
    editor.apply(editor.request("rename", path, position=place, new_name="glacier"))
    assert (pack / "p.tsv").read_text() == "id\nrockfall\nglacier\n"


def test_a_mistake_in_a_sheet_is_shown_in_it(editor, make_pack):
    manifest = "name: peaks\nversion: 1\nspreadsheets: {perils: p.csv}\n"
    pack = make_pack({"pack.yaml": manifest, "a.rules": "kind Peril in perils", "p.csv": "id\n"})
    editor.type(pack / "p.csv", "id\nice\nice\n")
    assert "given twice" in editor.diagnostics(pack / "p.csv")[0].message
