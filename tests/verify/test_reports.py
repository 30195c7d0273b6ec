"""What other programs read: JSON, GitHub annotations, SARIF and JUnit XML."""

import json
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from rulekeep.reports import junit
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.source import Source, Span

RULES = """\
kind Feat in feats:
    use: rule(damage: int)
    story: template(hero: text) = ""
rule rest():
    pass
rule rest():
    pass
"""
UNRULY = r"100% <b>&amp; ]]> \{0\} [a](b)\n::stop-commands::x"
AS_SAID = "100% <b>&amp; ]]> {0} [a](b)\n::stop-commands::x"


@pytest.fixture(autouse=True)
def in_the_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


@pytest.fixture
def check(make_pack, rulekeep):
    def run(files, form):
        make_pack(files)
        return rulekeep("check", "sample", "--format", form).stdout

    return run


def test_json_gives_each_place(check):
    assert json.loads(check({"a.rules": RULES}, "json")) == {
        "diagnostics": [
            {
                "severity": "error",
                "code": "duplicate",
                "message": "`rest` is declared twice",
                "hint": "",
                **(place := {"file": "sample/a.rules", "column": 6, "end_column": 10}),
                "line": 6,
                "end_line": 6,
                "related": [{"message": "it is first declared", **place, "line": 4, "end_line": 4}],
            }
        ]
    }


@pytest.mark.parametrize(
    "field",
    [
        "use: say damge",
        "use: |\n      say 1\n      if true:\n          say damge",
        "use: >\n      say 1 +\n      damge",
        "use: say 1 +\n      damge",
        "use: 'say \"it''s {damge}\"'",
        'use: "say \\"\\u00e9\\" + \\"{damge}\\""',
        'use: "say \\"é😀 {damge}\\""',
        "use: &code say damge",
        "story: >-\n      Once upon\n      a time, {damge}.",
    ],
)
def test_a_mistake_inside_a_yaml_string_is_at_its_own_column(check, field):
    text = f"feats:\n  dash:\n    {field}\n"
    kinds = RULES.partition("rule rest")[0].replace("hero: text", "damage: int")
    (row,) = json.loads(check({"a.rules": kinds, "a.yaml": text}, "json"))["diagnostics"]
    line = text.splitlines()[row["line"] - 1]
    assert line[row["column"] - 1 : row["end_column"] - 1] == "damge"
    assert row["hint"] == "did you mean `damage`?"


def test_a_pack_that_cannot_be_found_is_reported_in_the_format_asked_for(make_pack, rulekeep):
    result = rulekeep("check", make_pack({}, requires=["nowhere"]), "--format", "sarif")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["runs"][0]["results"][0]["ruleId"] == "unknown-pack"


def test_annotations(check):
    assert check({"a, b.rules": RULES}, "github").splitlines() == [
        "::error file=sample/a%2C b.rules,line=6,col=6,endColumn=9,title=duplicate::"
        "`rest` is declared twice%0Ait is first declared at sample/a, b.rules:4:6",
        "1 error, 0 warnings",
    ]


def test_annotations_name_files_from_the_top_of_the_repository(make_pack, rulekeep, monkeypatch):
    folder = make_pack({"a.rules": RULES})
    monkeypatch.setenv("GITHUB_WORKSPACE", str(folder.parent))
    monkeypatch.chdir(folder)
    assert "file=sample/a.rules," in rulekeep("check", ".", "--format", "github").output


def test_authors_text_stays_inside_its_annotation(check):
    rules = f'check "a":\n    advise false else "{UNRULY}"'
    annotation, _ = check({"a.rules": rules}, "github").splitlines()
    assert annotation.startswith("::warning ")
    assert unquote(annotation.split("::", 2)[2]) == AS_SAID


def test_sarif(check):
    log = json.loads(check({"é b.rules": RULES}, "sarif"))
    (run,) = log["runs"]
    (result,) = run["results"]
    assert log["version"] == "2.1.0"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert (result["ruleId"], result["level"]) == ("duplicate", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "sample/%C3%A9%20b.rules"},
        "region": {"startLine": 6, "startColumn": 6, "endLine": 6, "endColumn": 10},
    }
    assert result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 4


def test_sarif_of_a_clean_pack_has_no_results(check):
    assert json.loads(check({}, "sarif"))["runs"][0]["results"] == []


def test_authors_text_is_no_placeholder_or_link_in_sarif(check):
    log = json.loads(check({"a.rules": f'check "a":\n    advise false else "{UNRULY}"'}, "sarif"))
    assert r"{{0}} \[a\](b)" in log["runs"][0]["results"][0]["message"]["text"]


def test_junit(make_pack, rulekeep):
    rules = f"""\
        test "passes":
            expect true
        test "{UNRULY}":
            say "{UNRULY}"
            expect 1 == 2
    """
    result = rulekeep("test", make_pack({"a.rules": rules}), "--junit", "out/tests.xml")
    assert result.exit_code == 1
    (suite,) = ElementTree.parse("out/tests.xml").getroot()
    assert [suite.get(key) for key in ("name", "tests", "failures")] == ["sample", "2", "1"]
    passed, failed = suite
    assert [passed.get(key) for key in ("name", "file", "line")] == [
        "passes",
        "sample/a.rules",
        "1",
    ]
    assert list(passed) == []
    assert failed.get("name") == failed.findtext("system-out") == AS_SAID
    assert failed.find("failure").get("message") == "the left side is 1, and the right side is 2"


def test_junit_holds_nothing_that_xml_forbids():
    error = Diagnostic("error", Code.SYNTAX, "a\0\x1b\ud800\uffffb", Span(Source("a", "x"), 0, 1))
    root = ElementTree.fromstring(junit.refusal([error]))
    assert root.find(".//error").get("message") == "a\ufffd\ufffd\ufffd\ufffdb"


def test_junit_tells_of_a_pack_that_does_not_load(make_pack, rulekeep):
    assert rulekeep("test", make_pack({"a.rules": RULES}), "--junit", "tests.xml").exit_code == 1
    assert ElementTree.parse("tests.xml").find(".//error").get("type") == "duplicate"


def test_a_report_that_cannot_be_written_is_explained(make_pack, rulekeep):
    folder = make_pack({"a.rules": 'test "a":\n    expect true'})
    result = rulekeep("test", folder, "--junit", folder / "a.rules" / "tests.xml")
    assert result.exit_code == 1
    assert "cannot write" in result.stderr


def test_running_no_test_is_a_failure(make_pack, rulekeep):
    """OPA 7960."""
    pack = make_pack({"a.rules": 'test "sums":\n    expect 1 + 1 == 2'})
    assert [rulekeep("test", pack, "-k", text).exit_code for text in ("sums", "smus")] == [0, 1]


def test_sarif_has_what_github_needs(make_pack, rulekeep):
    def run_of(text):
        pack = make_pack({"a.rules": text})
        return json.loads(rulekeep("check", pack, "--format", "sarif").output)["runs"][0]

    first, moved = run_of("rule a() -> int = b"), run_of("\n\nrule a() -> int = b")
    [rule] = first["tool"]["driver"]["rules"]
    assert rule["fullDescription"]["text"] and rule["help"]["text"]
    assert first["results"][0]["partialFingerprints"] == moved["results"][0]["partialFingerprints"]
