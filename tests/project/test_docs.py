"""The manual's examples run: `rules` blocks as packs, and other blocks as commands."""

import os
import re
import shlex
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.hosts.cli import COMMANDS
from rulekeep.play.habits import course
from rulekeep.verify import rule_tests
from rulekeep_dsl.checker.expressions.builtins import BUILT_INS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(block[1], id=f"{page.name}:{line}")


@pytest.mark.parametrize("code", list(blocks("rules")))
def test_rules_check_and_pass(code, make_pack):
    program = loading.load([make_pack({"example.rules": code})]).runnable()
    assert [
        str(one.failure) for one in rule_tests.run_tests(program, program.tests) if one.failure
    ] == []


@pytest.mark.parametrize("transcript", list(blocks("console")))
def test_commands_print_what_is_shown(transcript, rulekeep, monkeypatch):
    monkeypatch.chdir(ROOT)
    for exchange in transcript.split("$ rulekeep ")[1:]:
        command, _, shown = exchange.partition("\n")
        printed = rulekeep(*shlex.split(command)).output
        assert printed.replace(os.sep, "/").split() == shown.split()


def measuring_commands():
    """Those of `sh` and `text` blocks that need no file of the reader's own."""
    for block in (*blocks("sh"), *blocks("text")):
        for line in block.values[0].replace("\\\n", "").splitlines():
            is_measuring = re.match(r"rulekeep (run|odds|sim|diff|solve|tune|worth) ", line)
            if is_measuring and not re.search(r"my-mod|my-game|--from", line):
                yield shlex.split(line, comments=True)[1:]


@pytest.mark.slow
def test_the_other_measuring_commands_succeed(rulekeep, monkeypatch, tmp_path):
    """They are one test, so that those of one game can share its native code."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(course, "FULL_EFFORT", 100)
    commands = list(measuring_commands())
    assert len(commands) > 15
    for words in commands:
        cheaper = {"--report": tmp_path / "report.html"} if "--report" in words else {}
        if words[0] not in ("run", "odds", "solve"):
            runs = 1 if "search" in words else 300 if "--only" in words else 20
            cheaper |= {"--runs": runs, "--jobs": 1, "--seed": 1}
        if words[0] == "tune":
            cheaper |= {"--target": "0%..100%", "--candidates": 2}
        for option, value in cheaper.items():
            at = words.index(option) if option in words else len(words)
            words[at : at + 2] = option, str(value)
        result = rulekeep(*words)
        assert result.exit_code == 0, f"{shlex.join(words)}\n{result.output}"


def test_the_quest_in_the_manual_is_sound(make_pack, rulekeep):
    page = (ROOT / "docs" / "quests.md").read_text(encoding="utf-8")
    quest = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]
    assert rulekeep("check", make_pack({"ford.yaml": quest}, requires=["quests"])).exit_code == 0


def test_every_built_in_is_in_the_reference():
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    for one in BUILT_INS.values():
        assert f"| `{one.signature}` | {one.description} |" in page


@pytest.mark.parametrize("game", ["heros-gambit", "tales-and-tails", "smash-and-flash"])
def test_a_bundled_rule_is_private_or_in_the_manual(game):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    program = loading.load([game]).runnable()
    offered = [
        (rule, Path(rule.span.source.path))
        for rule in (*program.routines, *program.events)
        if not rule.doc.is_private and rule.name not in named
    ]
    assert [
        rule.key
        for rule, path in offered
        if path.name != "hooks.rules" and "tests" not in path.relative_to(loading.BUNDLED).parts
    ] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_reference(name, rulekeep):
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    options = set(
        re.findall(r"^  (?:-\w, )?(--[\w-]+)", rulekeep(name, "--help").output, re.MULTILINE)
    )
    assert f"`rulekeep {name}" in page
    assert {one for one in options - {"--help"} if one not in page} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [one for one in targets if not (page.parent / one).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
