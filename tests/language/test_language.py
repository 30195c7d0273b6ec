"""Runs the tests that are written in the language.

Each file under `language/` is a pack of its own, and so is each folder there that has a pack.yaml.
A line that should be reported ends in `# error: text` or `# warning: text`. A missing or an
unexpected error fails. A pack with no errors must have rule tests, and they must pass.
"""

import re
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.verify import rule_tests
from rulekeep.verify.checking import diagnose

ROOT = Path(__file__).parent
FOLDERS = sorted(path.parent for path in ROOT.rglob("pack.yaml"))
FILES = sorted(path for path in ROOT.rglob("*.rules") if not set(path.parents) & set(FOLDERS))
MARK = re.compile(r"# (error|warning): (.*?)(?=\s+# |$)")


@pytest.mark.parametrize("case", FILES + FOLDERS, ids=lambda path: str(path.relative_to(ROOT)))
def test_language(case, make_pack):
    folder = case if case.is_dir() else make_pack({case.name: case.read_text(encoding="utf-8")})
    loaded = loading.load([folder])
    expected = [
        (path.name, number, *mark.groups())
        for path in sorted(folder.rglob("*.*"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for mark in MARK.finditer(line)
    ]
    marked = bool(expected)
    for found in diagnose(loaded):
        place = (Path(found.span.source.path).name, found.span.line, found.severity)
        text = f"{found.message}; {found.hint}"
        match = next((one for one in expected if one[:3] == place and one[3] in text), None)
        assert match or found.severity == "warning", found.render()
        if match:
            expected.remove(match)
    assert expected == []
    if not loaded.errors:
        tests = rule_tests.select(loaded.program, loaded.named)
        assert tests or marked
        for verdict in rule_tests.run_tests(loaded.program, tests):
            assert verdict.failure is None, f"{verdict.test}\n{verdict.failure}"
