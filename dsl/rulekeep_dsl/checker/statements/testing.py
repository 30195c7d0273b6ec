"""The statements of rule tests: scripted dice and answers, and expectations."""

from __future__ import annotations

from rulekeep_dsl.checker.expressions import operators
from rulekeep_dsl.checker.narrowing import facts_if
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.checker.statements import questions
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, NOTHING, TEXT, ListOf

Statement = s.ScriptDice | s.ScriptAnswers | s.Use | s.Expect | s.ExpectOdds


def statement(scope: Scope, node: Statement) -> t.Block:
    span, checker = node.span, scope.checker
    scope.placed(node, "a test", Role.TEST)

    def tell(request: Request, *arguments: object) -> t.Block:
        typed = (
            argument if isinstance(argument, t.Expression) else t.Const(span, NOTHING, argument)
            for argument in arguments
        )
        return (build.tell(request, span, *typed),)

    match node:
        case s.ScriptDice():
            return tell(Request.SCRIPT_DICE, node.faces)
        case s.ScriptAnswers():
            if (question := checker.look_up(scope.program.questions, node.question)) is None:
                return ()
            answers = (scope.expect(value, question.result) for value in node.values)
            listed = build.op(P.LIST, ListOf(question.result), *answers)
            return tell(Request.SCRIPT_ANSWERS, question, listed)
        case s.Use(what=s.Name() as name):
            return tell(Request.USE_POLICY, checker.look_up(scope.program.policies, name))
        case s.Use():
            return tell(Request.USE_SEED, node.what)
        case s.ExpectOdds():
            value = scope.expect(node.value, BOOL if node.measure == "chance" else INT)
            call = questions.deferred(scope, value, Role.ODDS)
            return tell(Request.EXPECT_ODDS, node.measure, node.figure, call)
    return _expect(scope, node.condition)


def _expect(scope: Scope, node: s.Expression) -> t.Block:
    """A comparison keeps both of its sides, so that a failure can show them."""
    if isinstance(node, s.Binary) and node.operator == "and":
        return _expect(scope, node.left) + _expect(scope, node.right)
    body: list[t.Statement] = []
    if isinstance(node, s.Binary) and node.operator in operators.COMPARISONS:
        left, right = build.all_held(operators.sides(scope, node), body)
        condition = operators.compare(scope, node.operator, left, right, node.span)
        found, wanted = (build.op(P.ID_OF, TEXT, side) for side in (left, right))
        message = build.text(
            node.span, "the left side is ", found, ", and the right side is ", wanted
        )
        scope.facts |= facts_if(
            operators.compare(scope, node.operator, *operators.sides(scope, node), node.span), True
        )
    else:
        condition = scope.expect(node, BOOL)
        message = build.text(node.span, "this was expected to be true")
        scope.facts |= facts_if(condition, True)
    failure = build.tell(Request.FAIL_EXPECTATION, node.span, message)
    return (*body, t.If(node.span, build.negated(condition), (failure,)))
