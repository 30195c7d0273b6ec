"""However code is laid out, formatting keeps its tree and its comments, and is done in one pass."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.formatter import formatted
from rulekeep_dsl.source import Source
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.parser import parse_file

ROOT = Path(__file__).parents[2]
DECLARATIONS = [
    declaration
    for folder in ("tests/language", "examples")
    for path in sorted((ROOT / folder).rglob("*.rules"))
    for declaration in re.split(r"\n\n(?=\S)", path.read_text("utf-8"))
    if "# error" not in declaration and len(declaration) < 800
]
TEXT = r'"(?:[^"\\{\n]|\\.|\{(?:[^{}"\n]|"(?:[^"\\\n]|\\.)*")*\})*"'
PIECE = re.compile(rf"{TEXT}|#.*|\n *| +|[][(){{}},]|[^][(){{}},\s\"#]+")

ATOMS = ["1", "d", "4d6kh3", "d6!", "d%", "a.b", "efforts.d20", '"a # {b}"', "a_long_name_" * 3]
FORMS = [
    "({}+{})", "(-{} - -{})", "f ({},name:{})", "[{},{},]", "({}) [{}]", "{{{}: {}}}",
    "(not {} and {})", "[x for x in {} where {}]", "({} if a else {})", "({} .. {})",
    "({})d({})kh1", "d{{{},{}}}", "({} /2 rounded to  nearest*{})", "d ({}, {})",
]  # fmt: skip
expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=20,
)
declarations = st.sampled_from(DECLARATIONS) | expressions.map(
    "rule a():\n    if {0}:\n        return {0}".format
)


@st.composite
def untidy(draw):
    """Declarations with other indentation, and stray spaces, line breaks and comments."""
    text = "\n".join(draw(st.lists(declarations, min_size=1, max_size=2)))
    step = draw(st.sampled_from(["\t", " ", "  ", " " * 7]))
    random = draw(st.randoms(use_true_random=True))
    endings = ["", "", "", "  ", "\n\n", " # note", "\n# note", f"\n{step * 2}## note", "\n## a\n"]
    pieces, depth = [], 0
    for piece in PIECE.findall(text):
        depth += (piece in "([{") - (piece in ")]}")
        if piece.startswith("\n"):
            piece = random.choice(endings) + piece.replace("    ", step)
        elif piece.isspace() or piece in "([{,":
            breaks = [f"\n{step}", f"# why\n\n{step * 3}"] if depth else []
            piece += random.choice([*[""] * 12, " ", "\t", *breaks])
        pieces.append(piece)
    return "".join(pieces)


def shape(part):
    """All of a tree but its places. Descriptions are part of it."""
    if isinstance(part, s.Node):
        return type(part), [shape(getattr(part, field.name)) for field in fields(part)[1:]]
    return list(map(shape, part)) if isinstance(part, tuple) else part


def reading(text):
    problems = Problems()
    tree = parse_file(Source("a.rules", text), problems)
    assume(not problems.has_errors)
    comments = [piece.rstrip() for piece in PIECE.findall(text) if piece.startswith("#")]
    return shape(tree), comments, [warning.message for warning in problems]


@pytest.mark.slow
@settings(max_examples=250)
@given(untidy())
def test_the_tree_and_the_comments_stay_and_a_second_pass_changes_nothing(text):
    before = reading(text)
    once = formatted(Source("a.rules", text))
    assert formatted(Source("a.rules", once)) == once
    assert reading(once) == before
