"""Code that cannot be parsed or compiled is reported at its place."""

import pytest

from rulekeep import loading


def errors(*packs):
    return loading.load(packs).errors


def test_parsing_goes_on_after_an_error_and_a_bad_dedent_has_a_place(make_pack):
    rules = "rule f():\n        pass\n    pass\nrule g():\n    say )\nrule h():\n    say nothing\n"
    assert [one.span.line for one in errors(make_pack({"a.rules": rules}))] == [3, 5, 7]


def nested(opening, depth):
    lines = [f"{' ' * n}{opening.format(n)}:" for n in range(1, depth + 1)]
    return "\n".join([*lines, f"{' ' * (depth + 1)}say 1"])


@pytest.mark.parametrize(
    "body",
    [
        nested("for x{} in 1..1", 21),
        nested("if true", 100),
        f" say {'1 + ' * 1_100}1",
        f" say {'(' * 600}1{')' * 600}",
    ],
    ids=["loops", "ifs", "operators", "brackets"],
)
def test_what_python_could_not_compile_is_refused_first(make_pack, body):
    found = errors(make_pack({"a.rules": f"rule deep():\n{body}\n"}))
    assert {one.code.value for one in found} == {"limit"}
