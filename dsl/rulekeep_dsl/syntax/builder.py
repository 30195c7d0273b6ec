"""Turns Lark's parse tree into syntax nodes: one method for each rule of the grammar."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partialmethod
from typing import Any

from lark import Token, Tree

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Fragment, Span
from rulekeep_dsl.syntax import notation
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.docs import doc_above
from rulekeep_dsl.syntax.engine import TooDeep

_DIE = re.compile(r"(\d*)[dD](.*)")
_TWO_STEPS = re.compile(r"([ex]o?)((?:[kd][hl]|cs|ro|min|max)[<>=]*)")
_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")
_MOST_DIGITS = 4_000

Interpolate = Callable[[Fragment], tuple["str | s.Expression", ...]]


class Builder:
    """Each method takes the rule's span and then its children, already built."""

    def __init__(
        self, fragment: Fragment, problems: Problems, interpolate: Interpolate, depth: int
    ) -> None:
        self._fragment = fragment
        self._problems = problems
        self._interpolate = interpolate
        self._depth = depth

    def build(self, tree: Tree[Token]) -> Any:
        meta = tree.meta
        extent = (0, 0) if meta.empty else (meta.start_pos, meta.end_pos)
        self._depth += 1
        if self._depth > limits.NESTING:
            raise TooDeep(*extent)
        children = [
            self.build(child) if isinstance(child, Tree) else child for child in tree.children
        ]
        self._depth -= 1
        return getattr(self, tree.data)(self._fragment.span(*extent), *children)

    def _token_span(self, token: Token) -> Span:
        return self._fragment.span(token.start_pos or 0, token.end_pos or 0)

    def _whole_number(self, digits: str, span: Span) -> int:
        if len(digits) > 30 or int(digits) > limits.NUMBER:
            self._problems.error(Code.LIMIT, f"a number can be at most {limits.NUMBER:,}", span)
            return 1
        return int(digits)

    def plain(self, span: Span, string: s.String) -> str:
        if not all(isinstance(part, str) for part in string.parts):
            message = "this text cannot have a `{...}` part"
            self._problems.error(Code.SYNTAX, message, span, r"write \{ for a plain brace")
        return "".join(part for part in string.parts if isinstance(part, str))

    def _all(self, span: Span, *children: Any) -> tuple[Any, ...]:
        return children

    def _only(self, span: Span, child: Any) -> Any:
        return child

    members = fields = no_fields = parameters = traits = answers = statements = block = _all
    no_block = settings = pair = clauses = elifs = _all
    group = lone_expression = _only

    # Declarations

    def _named(self, cls: Any, span: Span, name: s.Name, *rest: Any) -> Any:
        return cls(span, doc_above(span), name, *rest)

    enum, extend_enum = partialmethod(_named, s.Enum), partialmethod(_named, s.ExtendEnum)
    kind, extend_kind = partialmethod(_named, s.Kind), partialmethod(_named, s.ExtendKind)
    policy, extend_policy = partialmethod(_named, s.Policy), partialmethod(_named, s.ExtendPolicy)
    policy_answer = partialmethod(_named, s.PolicyAnswer)
    question = partialmethod(_named, s.Question)
    extend_question = partialmethod(_named, s.ExtendQuestion)
    tuple_ = partialmethod(_named, s.Tuple)
    journal = partialmethod(_named, s.Journal)
    event = partialmethod(_named, s.Event)
    modifier = partialmethod(_named, s.Modifier)
    condition = partialmethod(_named, s.Condition)
    until = partialmethod(_named, s.Until)
    stacking = s.Stacking

    def _variable(self, role: Storage, span: Span, name: s.Name, *rest: Any) -> Any:
        return self._named(s.Variable, span, name, role, *rest)

    setting = partialmethod(_variable, Storage.SETTING)
    state = partialmethod(_variable, Storage.STATE)

    def private(self, span: Span, declared: s.Named) -> s.Named:
        return replace(declared, span=span, doc=replace(declared.doc, is_private=True))

    def member(self, span: Span, name: s.Name, label: Any, side: Any, other: Any) -> s.EnumMember:
        return s.EnumMember(span, name, label, side and str(side), other)

    def field(self, span: Span, changing: Any, name: s.Name, *rest: Any) -> Any:
        return self._named(s.Field, span, name, bool(changing), *rest)

    def parameter(self, span: Span, changing: Any, name: s.Name, *rest: Any) -> s.Field:
        return s.Field(span, s.Doc(), name, bool(changing), *rest)

    def routine(self, span: Span, role: Token, name: s.Name, *rest: Any) -> Any:
        return self._named(s.Routine, span, name, Role(role), *rest)

    def override(self, span: Span, verb: Token, *rest: Any) -> s.Override:
        return s.Override(span, str(verb), self.routine(span, *rest))

    def result_body(self, span: Span, value: s.Expression) -> s.Block:
        return (s.Return(value.span, value),)

    def handler(self, span: Span, name: s.Name, priority: int | None, *rest: Any) -> Any:
        return self._named(s.Handler, span, name, priority or 0, *rest)

    def extend_condition(self, span: Span, name: s.Name, traits: Any) -> Any:
        written = self.condition(span, name, None, None, None, traits)
        return self._named(s.ChangeCondition, span, name, False, written)

    def change_condition(self, span: Span, verb: Token, name: s.Name, *rest: Any) -> Any:
        return self._named(s.ChangeCondition, span, name, True, self.condition(span, name, *rest))

    def _titled(self, role: Role, span: Span, title: s.String, *rest: Any) -> Any:
        name = s.Name(title.span, self.plain(title.span, title))
        return self._named(s.Routine, span, name, role, (), None, *rest)

    check, invariant = partialmethod(_titled, Role.CHECK), partialmethod(_titled, Role.INVARIANT)

    def test(self, span: Span, title: s.String, failure: str | None, body: s.Block) -> Any:
        return self._titled(Role.TEST, span, title, body, failure)

    def goal(self, span: Span, title: s.String, rule: s.Name, body: s.Block) -> Any:
        return self._titled(Role.GOAL, span, title, body, None, rule)

    def command(self, span: Span, name: s.Name, parameters: Any, body: s.Block) -> Any:
        return self._named(s.Routine, span, name, Role.COMMAND, parameters or (), None, body)

    # Types

    named_type = s.TypeName

    def _type_of(self, word: str, span: Span, *inner: s.Type | s.Name) -> s.Type:
        types = (
            s.TypeName(each.span, each) if isinstance(each, s.Name) else each for each in inner
        )
        return s.TypeName(span, s.Name(span, word), tuple(types))

    list_type, map_type = partialmethod(_type_of, "list"), partialmethod(_type_of, "map")
    dice_type, optional_type = partialmethod(_type_of, "dice"), partialmethod(_type_of, "optional")

    def code_type(self, span: Span, form: Token, *rest: Any) -> s.Type:
        return s.CodeType(span, Role(form), *rest)

    # Statements

    let, evaluate, return_, add, remove = s.Let, s.Evaluate, s.Return, s.Add, s.Remove
    while_, repeat, option, number, preview = s.While, s.Repeat, s.Option, s.Number, s.Preview
    use, expect, elif_, typed = s.Use, s.Expect, s.Branch, s.TypedAnswer
    secretly, several = s.Secretly, s.Several

    def if_(self, span: Span, condition: Any, then: Any, elifs: Any, otherwise: Any) -> s.If:
        return s.If(span, (s.Branch(span, condition, then), *elifs), otherwise or ())

    def for_(self, span: Span, variable: s.Name, source: Any, where: Any, body: Any) -> s.For:
        return s.For(span, s.Clause(span, variable, source, where), body)

    def broken(
        self, span: Span, token: Token, then: Any = (), elifs: Any = (), otherwise: Any = ()
    ) -> s.Broken:
        words = re.findall(r"\w+", self._token_span(token).text)
        blocks = (then, (s.If(span, elifs, otherwise or ()),) if elifs else otherwise)
        return s.Broken(span, tuple(words), tuple(block for block in blocks if block))

    def assign(self, span: Span, target: Any, operator: Token, value: Any) -> s.Assign:
        return s.Assign(span, target, operator.translate(_MINUS_SIGNS), value)

    def _with_verb(self, cls: Any, span: Span, verb: Token, *rest: Any) -> Any:
        return cls(span, " ".join(verb.split()), *rest)

    jump = partialmethod(_with_verb, s.Jump)
    phrase, demand = partialmethod(_with_verb, s.Phrase), partialmethod(_with_verb, s.Demand)
    invoke, send = partialmethod(_with_verb, s.Invoke), partialmethod(_with_verb, s.Send)

    def apply(self, span: Span, name: s.Name, bearer: Any, source: Any, fields: Any) -> s.Apply:
        return s.Apply(span, name, bearer, source, fields or ())

    def face(self, span: Span, face: int | str | s.Name) -> int | str:
        return face.text if isinstance(face, s.Name) else face

    def dice_script(self, span: Span, *faces: int | str) -> s.ScriptDice:
        return s.ScriptDice(span, faces)

    def answer(self, span: Span, question: s.Name, *values: s.Expression) -> s.ScriptAnswers:
        return s.ScriptAnswers(span, question, values)

    def expect_odds(
        self, span: Span, measure: Token, bound: Token | None, figure: s.Figure, value: Any
    ) -> s.ExpectOdds:
        if bound:
            exact = (figure.least + figure.most) / 2  # type: ignore[operator]
            ends = (exact, None) if bound.endswith("least") else (None, exact)
            figure = s.Figure(f"{' '.join(bound.split())} {figure.written}", *ends)
        return s.ExpectOdds(span, str(measure), figure, value)

    def decimal(self, span: Span, minus: Token | None, written: Token) -> s.Figure:
        """A figure that stands for whatever rounds to it."""
        digits = written.rstrip("% ")[:_MOST_DIGITS]
        unit = Fraction(1, 100 if written.endswith("%") else 1)
        middle = Fraction(digits) * unit * (-1 if minus else 1)
        half = unit / 10 ** len(digits.partition(".")[2]) / 2
        return s.Figure(span.text, middle - half, middle + half)

    def fraction(self, span: Span, minus: Token | None, top: Token, bottom: Token | None) -> Any:
        """Exact odds run to far more digits than a number in play may have."""
        if max(len(top), len(bottom or "")) > _MOST_DIGITS:
            self._problems.error(
                Code.LIMIT, f"a figure can have at most {_MOST_DIGITS:,} digits", span
            )
        elif bottom and int(bottom) == 0:
            self._problems.error(Code.ARITHMETIC, "nothing can be divided by 0", span)
        else:
            exact = Fraction(-int(top) if minus else int(top), int(bottom or 1))
            return s.Figure(str(exact), exact, exact)
        return s.Figure("0", Fraction(0), Fraction(0))

    def signed(self, span: Span, minus: Token | None, digits: Token) -> int:
        return self._whole_number(digits, span) * (-1 if minus else 1)

    # Expressions

    choose, roll, member_of, index, call = s.Choose, s.Roll, s.Member, s.Index, s.Call
    clause, named_argument = s.Clause, s.Argument

    def binary(self, span: Span, left: Any, operator: Token, right: Any) -> s.Expression:
        if operator in ("<", ">") and isinstance(left, s.Dice):
            at = self._token_span(operator)
            if left.span.end == at.start:
                message = f"dice rollers disagree on what `{operator}` means straight after dice"
                hint = (
                    f"write `cs{operator}=` to count successes, or add a space to compare the total"
                )
                self._problems.error(Code.DICE, message, at, hint)
                return s.Unreadable(span)
        if note := notation.note_on(left, self._token_span(operator), right):
            self._problems.add(note)
        return s.Binary(span, operator.translate(_MINUS_SIGNS), left, right)

    def unary(self, span: Span, operator: Token, operand: s.Expression) -> s.Unary:
        return s.Unary(span, operator.translate(_MINUS_SIGNS), operand)

    def not_in(self, span: Span, left: s.Expression, right: s.Expression) -> s.Unary:
        return s.Unary(span, "not", s.Binary(span, "in", left, right))

    def classify(self, span: Span, subject: Any, operator: Token, negated: Any, name: Any) -> Any:
        test = s.Classify(span, str(operator), subject, name)
        return s.Unary(span, "not", test) if negated else test

    def divide(self, span: Span, left: Any, right: Any, rounding: Token | None) -> s.Binary:
        if rounding is None:
            hint = "add `rounded down`, `rounded up` or `rounded to nearest`"
            self._problems.error(Code.ARITHMETIC, "a division must say how it rounds", span, hint)
        return s.Binary(span, f"/{(rounding or 'down').split()[-1]}", left, right)

    def field_call(self, span: Span, subject: Any, name: s.Name, arguments: Any) -> s.FieldCall:
        return s.FieldCall(span, subject, s.Call(span, name, arguments))

    def integer(self, span: Span, digits: Token) -> s.Literal:
        return s.Literal(span, self._whole_number(digits, span))

    def constant(self, span: Span, word: Token) -> s.Literal:
        return s.Literal(span, {"true": True, "false": False, "none": None}[word])

    def list(self, span: Span, *items: s.Expression) -> s.ListOf:
        return s.ListOf(span, items)

    faces = list

    def map(self, span: Span, *pairs: Any) -> s.MapOf:
        return s.MapOf(span, pairs)

    def comprehension(self, span: Span, *children: Any) -> s.Comprehension:
        return s.Comprehension(span, None, *children)

    def map_comprehension(self, span: Span, pair: Any, clauses: Any) -> s.Comprehension:
        return s.Comprehension(span, pair[0], pair[1], clauses, None)

    def arguments(self, span: Span, *values: Any) -> tuple[s.Argument, ...]:
        return tuple(
            value if isinstance(value, s.Argument) else s.Argument(value.span, None, value)
            for value in values
        )

    def dice(self, span: Span, count: Any, die: Token, *rest: Any) -> s.Dice:
        match = _DIE.fullmatch(die)
        assert match is not None
        digits, sides_text = match.groups()
        if count is not None and digits:
            self._problems.error(Code.DICE, "these dice have two counts", span, "keep one of them")
        count = count or s.Literal(span, self._whole_number(digits or "1", span))
        if not sides_text:
            return s.Dice(span, count, rest[0], sum(rest[1:], ()))
        rest = sum(rest, ())
        if sides_text in "Ff":
            return s.Dice(span, count, None, rest)
        if note := notation.note_on_digits(sides_text, span):
            self._problems.add(note)
        sides = 100 if sides_text == "%" else self._whole_number(sides_text, span)
        return s.Dice(span, count, s.Literal(span, sides), rest)

    def mixed_dice(self, span: Span, dice: s.Expression, *steps: Any) -> s.MixedDice:
        return s.MixedDice(span, dice, sum(steps, ()))

    def dice_step(self, span: Span, word: Token, amount: Any = None) -> tuple[s.DiceStep, ...]:
        """An explosion needs no number, so it may run on into the next step, as in `xcs>=8`."""
        if isinstance(amount, Token):
            amount = self.integer(self._token_span(amount), amount)
        if both := _TWO_STEPS.fullmatch(word.lower()):
            return s.DiceStep(span, both[1], None), s.DiceStep(span, both[2], amount)
        return (s.DiceStep(span, word.lower().replace("!!", "!"), amount),)

    def name(self, span: Span, token: Token) -> s.Name:
        return s.Name(span, str(token))

    word = name

    def string(self, span: Span, *tokens: Token) -> s.String:
        pieces = [self._fragment.cut((t.start_pos or 0) + 1, (t.end_pos or 0) - 1) for t in tokens]
        return s.String(span, tuple(part for piece in pieces for part in self._interpolate(piece)))
