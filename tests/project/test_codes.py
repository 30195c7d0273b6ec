"""The catalogue of codes agrees with the source and with the docs."""

import re
from pathlib import Path

from rulekeep_dsl import codes

ROOT = Path(__file__).parents[2]
SECTIONS = {
    "Errors": codes.ERRORS,
    "Warnings": codes.WARNINGS,
    "While running": codes.WHILE_RUNNING,
}


def test_the_catalogue_has_exactly_the_codes_in_use():
    paths = (path for folder in ("dsl", "interpreter") for path in (ROOT / folder).rglob("*.py"))
    source = "".join(path.read_text("utf-8") for path in paths if path.name != "codes.py")
    in_use = {codes.Code[name] for name in re.findall(r"\bCode\.([A-Z_]+)", source)}
    assert in_use == set(codes.Code) == {code for section in SECTIONS.values() for code in section}


def test_the_docs_list_the_catalogue():
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL))
    for title, catalogue in SECTIONS.items():
        rows = re.findall(r"^\| `([a-z-]+)` \| (.+?) \|", sections[title], re.MULTILINE)
        assert {codes.Code(code): meaning for code, meaning in rows} == catalogue
