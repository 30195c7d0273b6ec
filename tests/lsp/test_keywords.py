"""The editors' lists of keywords keep up with the grammar."""

import json
import re
from pathlib import Path

import pytest

from rulekeep_dsl.syntax import engine, words

ROOT = Path(__file__).parents[2]
GRAMMAR = (ROOT / "dsl/rulekeep_dsl/syntax/grammar.lark").read_text("utf-8")
KEYWORDS = set(re.findall(r'"([a-z]+)"', GRAMMAR))


def test_the_textmate_grammar_knows_every_keyword():
    grammar = json.loads((ROOT / "examples/editors/vscode/rulekeep.tmLanguage.json").read_bytes())
    patterns = " ".join(re.findall(r'"match": "(.*)"', json.dumps(grammar, indent=1)))
    assert KEYWORDS - set(re.findall(r"[a-z]+", re.sub(r"\\\\[a-z]", " ", patterns))) == set()


@pytest.fixture(scope="module")
def parser():
    return engine._parser(engine._WHOLE_PARTS)


def first_words(parser, start):
    accepted = parser.parse_interactive("", start).accepts()
    return {name.strip("_").lower() for name in accepted} & KEYWORDS


def test_the_list_of_keywords_is_the_grammars(parser):
    assert set(words.DECLARATIONS) == first_words(parser, "declaration")
    starters = {*words.STATEMENTS, *words.EXPRESSIONS} - {"elif", "else"}
    assert starters == first_words(parser, "statements")


def test_a_name_is_spelt_as_in_the_grammar(parser):
    grammars = re.compile(parser.get_terminal("NAME").pattern.to_regexp())
    for text in [f"{start}{chr(code)}" for code in range(0x3100) for start in ("", "a")]:
        assert bool(words.NAME.fullmatch(text)) == bool(grammars.fullmatch(text)), text


@pytest.mark.parametrize(
    ("code", "dice"),
    [("roll 2d6 + d20", ["2d6", "d20"]), ("efforts.d20", []), ("1..d6", ["d6"]), ("d20_rule", [])],
)
def test_the_textmate_grammar_colours_only_dice_as_dice(code, dice):
    grammar = (ROOT / "examples/editors/vscode/rulekeep.tmLanguage.json").read_bytes()
    rules = []
    json.loads(grammar, object_hook=rules.append)
    [pattern] = (rule["match"] for rule in rules if "dice" in rule.get("name", ""))
    assert [found[0] for found in re.finditer(pattern, code)] == dice
