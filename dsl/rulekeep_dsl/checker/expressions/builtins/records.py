"""The built-ins for records, conditions and questions."""

from __future__ import annotations

from rulekeep_dsl.checker.expressions import conditions
from rulekeep_dsl.checker.expressions.arguments import Arguments, bind, call_of, named_fields
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Condition, Question
from rulekeep_dsl.typed.types import (
    BOOL,
    Kind,
)


@built_in("spawn(record, ...)")
def _spawn(use: Use) -> t.Expression:
    """A copy of a record as it now is, with any named fields changed. Conditions are not copied."""
    original = use.plain(0, use.hint)
    if not isinstance(kind := original.type, Kind) or isinstance(kind, Condition):
        return use.scope.wrong("a record of a kind", original)
    changes = named_fields(use.scope, kind, use.node.arguments[1:]) or {}
    return t.New(use.span, kind, kind, original, tuple(changes), tuple(changes.values()))


@built_in("active(condition, [bearer])")
def _active(use: Use) -> t.Expression:
    """Each instance of a condition, oldest first: all of them, or those on one bearer."""
    if not isinstance(name := use[0], s.Name):
        return use.scope.error(Code.TYPE, "expected the name of a condition", name.span)
    return conditions.instances(use.scope, name, use[1] if len(use) == 2 else None)


@built_in("conditions(bearer)")
def _conditions(use: Use) -> t.Expression:
    """The `name` and `description` of each condition that a record has."""
    return conditions.summary(use.scope, use.typed(0, types.RECORD))


@built_in("choices(question)", "The answers that it allows, as in `choices(door(keys))`.")
@built_in("usual(question)", "Its default answer, or else the first that it allows.")
def _unasked(use: Use) -> t.Expression:
    if (found := _question_in(use)) is None:
        return build.invalid(use.span)
    question, asked = found
    routine = question.usual if use.name == "usual" else question.choices
    return call_of(use.scope, asked, routine)


@built_in("consult(question)")
def _consult(use: Use) -> t.Expression:
    """Asks it if its first argument is `seated`, and otherwise gives its usual answer."""
    if (found := _question_in(use)) is None:
        return build.invalid(use.span)
    question, asked = found
    whom = question.parameters[0].type if question.parameters else None
    fields = whom.fields if isinstance(whom, Kind) else []
    seated = next((field for field in fields if (field.name, field.type) == ("seated", BOOL)), None)
    if seated is None:
        message = f"`{question}` is put to nobody who has a field `seated: bool`"
        return use.scope.error(Code.TYPE, message, asked.span, "write `ask` in place of `consult`")

    def either(given: Arguments) -> t.Expression:
        body: list[t.Statement] = []
        arguments = tuple(build.all_held(given, body))
        ask = t.Ask(use.span, question.result, question, arguments)
        usual = t.Call(use.span, question.result, question.usual, arguments)
        is_seated = build.field(arguments[0], seated)
        return build.do(body, t.Choose(use.span, question.result, is_seated, ask, usual))

    return bind(use.scope, asked, question.parameters, either)


def _question_in(use: Use) -> tuple[Question, s.Call] | None:
    if not isinstance(asked := use[0], s.Call):
        use.scope.error(Code.TYPE, "expected a question and its arguments", asked.span)
        return None
    question = use.scope.checker.look_up(use.scope.program.questions, asked.name)
    return (question, asked) if question else None
