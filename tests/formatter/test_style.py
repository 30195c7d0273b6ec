"""The one style, by example, and `rulekeep fmt` on files as people save them."""

from textwrap import dedent

import pytest

from rulekeep_dsl.formatter import formatted
from rulekeep_dsl.source import Source

UNTIDY = "rule a( ):\n\tsay  1+2 #  é\n"
TIDY = "rule a():\n    say 1 + 2  #  é\n"
LONG = "a_name_that_is_thirty_long_abc"


def laid_out(text):
    return formatted(Source("a.rules", dedent(text).lstrip("\n")))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("let x:list of int=[ 1,2 , ]", "let x: list of int = [1, 2,]"),
        ("x-=- y*( 1-2 )", "x -= -y * (1 - 2)"),
        ("say not(a) and f (b , c :1) . d [ 1 ]", "say not (a) and f(b, c: 1).d[1]"),
        ("say [a for a in 1 .. 3] [1]", "say [a for a in 1..3][1]"),
        ("say [1]", "say [1]"),
        ("let x = roll (n) d(m)kh (2)+4d6kh 3", "let x = roll (n)d(m)kh(2) + 4d6kh3"),
        ("let x = roll d6!+d{1,2}", "let x = roll d6! + d{1, 2}"),
        ("let x = d6 != 3", "let x = d6 != 3"),
        ("let x = d20>=3", "let x = d20 >= 3"),
        ("expect chance  at  least 1 / 6 that a", "expect chance at least 1/6 that a"),
        ("dice - 1,2", "dice -1, 2"),
        ('say "a  {1+2} # b"#c', 'say "a  {1+2} # b"  #c'),
        ('advise  strongly  a else "b"', 'advise strongly a else "b"'),
        ("if a :return", "if a: return"),
    ],
)
def test_spaces(written, expected):
    assert laid_out(f"rule a():\n  {written}") == f"rule a():\n    {expected}\n"


@pytest.mark.parametrize("line", ["let x = 5d10>=8", "let x = d (6)"])
def test_a_space_that_matters_is_left(line):
    assert laid_out(f"rule a():\n  {line}") == f"rule a():\n    {line}\n"


def test_blank_lines_and_comments():
    written = """

        # About the file.



        ## One.
        rule a():

        # Not yet.
          if b:
                 pass
                 # Inside.
          # Outside.


          pass
          # Last.
        ## Two.
        state b: int
        state c: int
          # The end.

    """
    assert laid_out(written) == dedent("""\
        # About the file.

        ## One.
        rule a():
            # Not yet.
            if b:
                pass
                # Inside.
            # Outside.

            pass
            # Last.

        ## Two.
        state b: int
        state c: int
        # The end.
    """)


def test_the_authors_breaks_stay():
    written = """
        rule a():
          if f(1, 2, # Why.
               3):
            return g(h(
             # Because.
                  4
                  ))
    """
    assert laid_out(written) == dedent("""\
        rule a():
            if f(
                1, 2,  # Why.
                3
            ):
                return g(h(
                    # Because.
                    4
                ))
    """)


def test_a_long_line_is_broken_inside_brackets():
    written = f"rule a() -> int = sum({LONG} for x in [{f'{LONG}, ' * 4}] where {LONG})"
    assert laid_out(written) == dedent(f"""\
        rule a() -> int = sum(
            {LONG}
            for x in [
                {LONG}, {LONG},
                {LONG}, {LONG},
            ]
            where {LONG}
        )
    """)


@pytest.mark.parametrize(
    "text",
    [
        f"state a: int = {LONG} + {LONG} + f(1) + {LONG}\n",
        f"state a: int = f({LONG}, {LONG}, {LONG})  # allow: unused-state\n",
        f"# allow: unused-state\n## A.\nstate a: int = f({LONG}, {LONG}, {LONG})\n",
        "",
    ],
)
def test_what_is_left_as_it_is(text):
    assert laid_out(text) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ends(encoding, line_end, make_pack, rulekeep):
    before, after = (text.replace("\n", line_end).encode(encoding) for text in (UNTIDY, TIDY))
    file = make_pack({"deep/a.rules": before}) / "deep" / "a.rules"
    checked = rulekeep("fmt", "--check", file.parents[1])
    assert (checked.exit_code, file.read_bytes()) == (1, before)
    assert f"Would format {file}" in checked.output
    assert (rulekeep("fmt", file).exit_code, file.read_bytes()) == (0, after)
    assert rulekeep("fmt", "--check", file).exit_code == 0


@pytest.mark.parametrize("content", [b"rule  a():\n  say (1\n", b"rule  a():\n  say '\xe9'\n"])
def test_a_broken_file_is_reported_and_left_while_others_are_formatted(
    content, make_pack, rulekeep
):
    pack = make_pack({"a.rules": content, "b.rules": UNTIDY.encode()})
    result = rulekeep("fmt", pack)
    assert (result.exit_code, (pack / "a.rules").read_bytes()) == (1, content)
    assert "a.rules:2:" in result.stderr
    assert (pack / "b.rules").read_text("utf-8") == TIDY


def test_a_declaration_that_spaces_would_make_too_long_is_left(make_pack, rulekeep, monkeypatch):
    monkeypatch.setattr("rulekeep_dsl.limits.CODE_LENGTH", 30)
    file = make_pack({"a.rules": "state a:int=1+2+3+4+5+6+7+8"}) / "a.rules"
    assert "left alone" in rulekeep("fmt", file).stderr
    assert file.read_text("utf-8") == "state a:int=1+2+3+4+5+6+7+8"


@pytest.mark.parametrize("name", ["pack.yaml", "missing.rules"])
def test_a_path_that_holds_no_rules_is_misuse(name, make_pack, rulekeep):
    assert rulekeep("fmt", make_pack({}) / name).exit_code == 2


def test_a_new_game_starts_formatted(tmp_path, rulekeep):
    rulekeep("new", tmp_path / "game", "--game")
    assert rulekeep("fmt", "--check", tmp_path).output == "0 of 2 files would change.\n"
