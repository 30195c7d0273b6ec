"""The catalogue of codes agrees with the source and with the docs."""

import ast
import re
from pathlib import Path

from rulekeep.tools import codes

ROOT = Path(__file__).parents[2]
SECTIONS = {
    "Errors": codes.ERRORS,
    "Warnings": codes.WARNINGS,
    "While running": codes.WHILE_RUNNING,
}
MAKERS = {"error", "warning", "Diagnostic", "Fault", "RuleError", "_Refused", "_unused", "cls"}


def codes_in_source():
    """Each argument that looks like a code, in a call that makes a diagnostic."""
    paths = (path for folder in ("dsl", "interpreter") for path in (ROOT / folder).rglob("*.py"))
    for path in paths:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in MAKERS:
                words = (one.value for one in call.args[:2] if isinstance(one, ast.Constant))
                found = (one for one in words if re.fullmatch(r"[a-z]+(-[a-z]+)*", str(one)))
                yield next((one for one in found if one not in ("error", "warning")), "run-time")


def test_the_catalogue_has_exactly_the_codes_in_use():
    assert set(codes_in_source()) == {code for section in SECTIONS.values() for code in section}


def test_the_docs_list_the_catalogue():
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL))
    for title, catalogue in SECTIONS.items():
        rows = re.findall(r"^\| `([a-z-]+)` \| (.+?) \|", sections[title], re.MULTILINE)
        assert dict(rows) == catalogue
