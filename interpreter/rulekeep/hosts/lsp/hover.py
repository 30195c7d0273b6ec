"""What is shown for the name or the dice under the cursor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulekeep.authoring.reference.markdown import escaped
from rulekeep.chance import writing
from rulekeep.chance.budget import Budget, Limits, Spent
from rulekeep.chance.dice import DiceOdds
from rulekeep.chance.distribution import Distribution
from rulekeep.hosts.lsp import meanings
from rulekeep.hosts.lsp.completion import word_at
from rulekeep.hosts.lsp.syntax import nodes_in
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins import BUILT_INS
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.checker.statements.showing import VIEWS
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import signature

_LIMITS = Limits(seconds=0.5)


@dataclass(frozen=True, slots=True)
class Card:
    """A line of code, and plain text about it."""

    signature: str
    paragraphs: Sequence[str] = ()

    def as_markdown(self) -> str:
        code = f"```rulekeep\n{' '.join(self.signature.replace('```', '').split())}\n```"
        return "\n\n".join([code, *map(escaped, self.paragraphs)])


def hover_at(program: Program, source: Source, offset: int) -> tuple[Span, Card] | None:
    if found := meanings.meaning_at(program, source, offset):
        return found[0], card(program, found[1])
    around = [node for node in nodes_in(source) if node.span.start <= offset <= node.span.end]
    for node in around:
        if dice := _written_dice(node):
            return node.span, Card(str(dice), [_odds(dice)])
    word = word_at(source, offset)
    is_called = any(isinstance(node, s.Call) and node.name.span == word for node in around)
    return (word, known) if is_called and (known := built_in(word.text)) else None


def card(program: Program, meaning: meanings.Meaning) -> Card:
    return Card(meanings.signature(program, meaning), meanings.paragraphs(program, meaning))


def built_in(name: str) -> Card | None:
    if name in BUILT_INS:
        description = BUILT_INS[name].description.replace("`", "")
        return Card(BUILT_INS[name].signature, [description])
    if name in VIEWS:
        return Card(f"view {signature(name, VIEWS[name].items())}", ["A built-in view."])
    return None


def _written_dice(node: s.Node) -> Dice | None:
    """Checked with no pack, so only dice that are written out in full have a value."""
    if not isinstance(node, s.Dice | s.Binary):
        return None
    program, problems = Program(), Problems()
    program.visibility.add(node.span.pack, ())
    value = CodeScope.apart(Checker(program, problems), node.span).infer(node)
    is_known = isinstance(value, t.Const) and value.type is types.DICE and not problems.has_errors
    return value.value if isinstance(value, t.Const) and is_known else None


def _odds(dice: Dice) -> str:
    try:
        total, weights = DiceOdds(_LIMITS.tolerance, Budget(_LIMITS)).natural(dice)
    except Spent:
        return "Too large to work out here; ask rulekeep odds."
    found = {natural + dice.constant: weight for natural, weight in weights.items() if weight}
    resolved = sum(found.values())
    mean = Distribution.of_counts(found).mean or Fraction(0)
    rounded = writing.fixed(mean, 3).rstrip("0").rstrip(".")
    about = "about " if resolved < total or round(mean, 3) != mean else ""
    return f"Range {_range(dice, min(found), max(found), resolved < total)}, mean {about}{rounded}."


def _range(dice: Dice, least: int, most: int, is_endless: bool) -> str:
    signs = {
        factor > 0
        for factor, pool in dice.terms
        if factor and any(step.explodes for step in pool.steps)
    }
    if not (is_endless and signs):
        return f"{least} to {most}"
    if len(signs) == 2:
        return "unbounded"
    return f"{least} or more" if True in signs else f"{most} or less"
