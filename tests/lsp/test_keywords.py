"""The editors' lists of keywords keep up with the grammar."""

import json
import re
from pathlib import Path

from rulekeep.lsp import completion

ROOT = Path(__file__).parents[2]
GRAMMAR = (ROOT / "dsl/rulekeep_dsl/syntax/grammar.lark").read_text("utf-8")
KEYWORDS = set(re.findall(r'"([a-z]+)"', GRAMMAR))


def test_the_textmate_grammar_knows_every_keyword():
    grammar = json.loads((ROOT / "examples/editors/vscode/rulekeep.tmLanguage.json").read_bytes())
    patterns = " ".join(re.findall(r'"match": "(.*)"', json.dumps(grammar, indent=1)))
    assert KEYWORDS - set(re.findall(r"[a-z]+", re.sub(r"\\\\[a-z]", " ", patterns))) == set()


def test_completion_offers_only_real_keywords():
    assert {*completion.DECLARATIONS, *completion.STATEMENTS, *completion.EXPRESSIONS} <= KEYWORDS
