"""A hint that offers code is followed, and must then leave no error where it stood."""

from pathlib import Path

import pytest

import rulekeep as api
from rulekeep import loading

ERRORS = Path(__file__).parents[1] / "language" / "errors"
FOLDERS = sorted(path.parent for path in ERRORS.rglob("pack.yaml"))
FILES = sorted(path for path in ERRORS.rglob("*.rules") if not set(path.parents) & set(FOLDERS))
KIND = """
    kind Thing in things:
        size: int = 0
        wet: bool = false
        tags: list of text
"""


def follow_each_hint(packs):
    """Gives how many were followed."""
    followed = 0
    for error in loading.load(packs).errors:
        source, start, end = error.span
        for code in error.replacements:
            Path(source.path).write_text(source.text[:start] + code + source.text[end:], "utf-8")
            left = [
                found.render()
                for found in loading.load(packs).errors
                if found.span.source.path == source.path
                and found.span.start < start + len(code)
                and found.span.end > start
            ]
            Path(source.path).write_text(source.text, "utf-8")
            assert left == [], error.render()
            followed += 1
    return followed


def test_the_hints_of_the_language_suite(make_pack):
    followed = 0
    for number, case in enumerate(FILES + FOLDERS):
        paths = case.iterdir() if case.is_dir() else [case]
        files = {path.name: path.read_bytes() for path in paths}
        followed += follow_each_hint([make_pack(files, f"case{number}")])
    assert followed >= 25


@pytest.mark.parametrize(
    "fields",
    [
        *(f"size: {text}" for text in ("51-80", "01-50", "007", "'1,000'", "2.5", "25%")),
        "wet: maybe",
        "tags: sharp",
        "tags: 'sharp, old'",
        "sise: 3",
        "basedon: other",
    ],
)
def test_the_hints_for_yaml(fields, make_pack):
    content = f"things:\n  other: {{}}\n  it:\n    {fields}\n"
    assert follow_each_hint([make_pack({"a.rules": KIND, "c.yaml": content})])


@pytest.mark.parametrize(
    "files",
    [
        {"p.yaml": "patch: [{at: things.yeti.size, add: 1}]"},
        {"p.yaml": "things: {cub: {based_on: yeti}}"},
        {"r.rules": "rule size() -> int = things.yeti.size"},
        {"r.rules": "rule beast() -> Thing = yeti"},
    ],
)
def test_a_name_that_two_packs_have_is_offered_with_each(files, make_pack):
    make_pack({"a.rules": KIND}, "base")
    for name in ("a", "b"):
        make_pack({"c.yaml": "things: {yeti: {}}"}, name, ["base"])
    assert follow_each_hint([make_pack(files, "c", ["a", "b"])]) == 2


def test_code_that_only_reads_is_not_told_to_roll(make_pack):
    [error] = loading.load([make_pack({"a.rules": "kind K:\n    size: int = d4"})]).errors
    assert "cannot roll" in error.hint


@pytest.mark.parametrize(
    ("written", "message", "hint"),
    [
        ("affects: deadline", "`affects` does not take `deadline`", "`sideline` or `ally`"),
        ("when: deadline", "in `when`, there is no trigger called `deadline`", "`t10` or `t11`"),
        ("foes: [ogre]", "`foes` does not take an id such as `ogre`", "`{foe: ...}`"),
    ],
)
def test_a_wrong_value_is_told_by_its_field_with_those_that_fit(make_pack, written, message, hint):
    rules = """
        enum Whom: sideline, ally
        kind Trigger in triggers
        kind Posting:
            foe: text
        kind Feat in feats:
            affects: Whom = ally
            when: optional Trigger
            foes: list of Posting
    """
    triggers = ", ".join(f"t{number}: " for number in range(12))
    content = f"triggers: {{{triggers}}}\nfeats: {{a: {{{written}}}}}"
    [found] = api.check(make_pack({"a.rules": rules, "a.yaml": content}))
    assert (found.message, hint in found.hint) == (message, True)
