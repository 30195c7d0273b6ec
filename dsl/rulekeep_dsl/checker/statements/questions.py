"""A question's body is checked once, and becomes each of its routines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from rulekeep_dsl import limits
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.checker.statements import several
from rulekeep_dsl.checker.statements.menus import with_menu_set_aside
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import first_word
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Question, Routine, Several
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, UNKNOWN, Enumeration, ListOf

_OPEN_RANGE = 10
"""How many answers `choices` lists for a number with no upper bound."""
_ALL = limits.NUMBER
"""The most options that can be taken, where `several` has no `to`."""


@s.node
class _Option(s.Node):
    value: t.Expression
    heading: t.Block
    body: t.Block


@s.node
class _Number(s.Node):
    least: t.Expression
    most: t.Expression | None


@s.node
class _Several(s.Node):
    least: t.Expression
    most: t.Expression


@s.node
class _Typed(s.Node):
    longest: t.Expression


@s.node
class _Refuse(s.Node):
    """Ends an option's body: the option is not allowed."""


def statement(
    scope: Scope, node: s.Phrase | s.Option | s.Number | s.Several | s.TypedAnswer | s.Preview
) -> t.Block:
    word = "text up to" if isinstance(node, s.TypedAnswer) else first_word(node.span.text)
    role = Role.OPTION if word in ("detail", "preview") else Role.QUESTION
    place = "an option" if role is Role.OPTION else "a question, outside its options"
    if not scope.placed(node, place, role, word=word):
        return ()
    span, program = node.span, scope.program
    question = next(each for each in program.questions if each.menu is scope.routine)
    answer = question.result
    match node:
        case s.Several():
            least = scope.expect(node.least, INT)
            most = scope.expect(node.most, INT) if node.most else None
            return (cast(t.Statement, _Several(span, least, most or build.constant(span, _ALL))),)
        case s.Phrase(verb="default"):
            return (build.aside(Request.DEFAULT, span, scope.expect(node.value, answer)),)
        case s.Phrase():
            return (build.aside(Request(node.verb), span, scope.text(node.value)),)
        case s.Preview():
            label = scope.expect(node.label, TEXT)
            call = deferred(scope, scope.plain(node.value), Role.PREVIEW)
            if node.policy:
                policy = scope.checker.look_up(program.policies, node.policy)
                program.preview_policies[call.routine] = policy or next(iter(program.policies))
            return (build.aside(Request.PREVIEW, span, label, call),)
        case s.TypedAnswer():
            if not types.fits(TEXT, answer):
                scope.error(Code.TYPE, f"this question is answered with {answer}, not text", span)
            return (cast(t.Statement, _Typed(span, scope.expect(node.longest, INT))),)
        case s.Number():
            if not types.fits(answer, INT):
                message = f"this question is answered with {answer}, not a number"
                scope.error(Code.TYPE, message, span)
            least, most = scope.expect(node.least, INT), node.most and scope.expect(node.most, INT)
            return (cast(t.Statement, _Number(span, least, most)),)
    return _option(scope, node, question.option_type)


def declare_several(checker: Checker, question: Question, span: Span) -> None:
    """Makes it a question that takes several options."""
    answer = question.result
    if not (isinstance(answer, ListOf) and types.is_hashable(answer.item)):
        message = f"a question that takes several options is answered with a list, not {answer}"
        if isinstance(answer, ListOf):
            message = f"`several` cannot be used for options that are {answer.item}"
        if answer is not UNKNOWN:
            hint = "" if isinstance(answer, ListOf) else f"declare it with `-> list of {answer}`"
            checker.error(Code.TYPE, message, span, hint)
        return
    place = Local("", INT, question.span)
    question.several = Several(
        options=replace(question.usual),
        how_many=replace(question.usual, result=INT),
        at=replace(question.usual, parameters=(*question.parameters, place)),
        ordered=replace(question.allows, result=answer),
    )


def _option(scope: Scope, node: s.Option, answer: types.Type) -> t.Block:
    before: list[t.Statement] = []
    value = build.held(scope.expect(node.value, answer), before)
    label, id_ = (phrase and scope.text(phrase) for phrase in (node.label, node.id))
    inside = replace(scope.in_loop(node.span), role=Role.OPTION, loops=0)
    inside.fixed = {local for local in scope.names.values() if isinstance(local, Local)}
    return (*before, _offer(value, label, id_, inside.block(node.body)))


def _offer(
    value: t.Expression, label: t.Expression | None, id_: t.Expression | None, body: t.Block
) -> t.Statement:
    names = (
        id_ or build.op(P.ID_OF, TEXT, value),
        label or build.op(P.CAPITALISED, TEXT, build.text_of(value)),
    )
    heading = build.aside(Request.OPTION, value.span, value, *names)
    return cast(t.Statement, _Option(value.span, value, (heading,), body))


def unmet(scope: Scope, node: s.Demand, message: t.Expression) -> t.Block:
    if node.verb != "require":
        request = Request.CAUTION if node.verb == "advise" else Request.DISCOURAGE
        return (build.aside(request, node.span, message),)
    if scope.loops:
        scope.error(
            Code.MISPLACED, "an option's `require` cannot be in a loop", node.span, "use `all(...)`"
        )
    return build.aside(Request.DISABLE, node.span, message), cast(t.Statement, _Refuse(node.span))


def deferred(scope: Scope, value: t.Expression, role: Role) -> t.Deferred:
    """The expression as a routine of its own, whose parameters are the variables that it uses."""
    inner = {node.local for node in t.walk(value) if isinstance(node, t.Set | t.For)}
    inner -= {draw.local for draw in t.draws(value)}
    used = tuple({node.local: None for node in t.each(t.Get, value) if node.local not in inner})
    routine = Routine(scope.routine.name, value.span, scope.routine.doc, role, used, value.type)
    scope.program.bodies[routine] = (t.Return(value.span, value),)
    return t.Deferred(
        value.span, types.NOTHING, routine, tuple(build.get(local, value.span) for local in used)
    )


def define(scope: Scope, question: Question, blocks: Sequence[s.Block]) -> None:
    """Writes its four routines. `blocks` are its own body and then what mods add to it."""
    checker, span = scope.checker, question.span
    scope.fixed |= set(question.parameters)
    body = tuple(checked for block in blocks for checked in scope.inner().part_body(block))
    if (
        not any(isinstance(node, _Option | _Number | _Typed) for node in t.walk(*body))
        and not scope.doubtful
    ):
        body += _obvious_options(checker, question)
    body = _with_one_several(checker, question, body)
    menu = t.rewrite(body, _for_menu)
    body = with_menu_set_aside(body)
    bodies = checker.program.bodies
    bodies[question.menu] = (*menu, t.Return(span, build.constant(span, None)))
    bodies[question.usual] = _usual(question, body)
    found = Local("", ListOf(question.option_type), span)
    offer = several.Offer(question)
    options = build.gathered(found, t.rewrite(body, _for_choices(found, question, offer)))
    if question.several:
        bodies |= several.bodies(question, offer, options)
    else:
        allows = t.rewrite(body, _for_allows(build.get(question.allows.parameters[-1])))
        bodies[question.choices] = (t.Return(span, options),)
        bodies[question.allows] = (*allows, t.Return(span, build.constant(span, False)))


def _with_one_several(checker: Checker, question: Question, body: t.Block) -> t.Block:
    """The body with no `several` but the first that is sure to run. Any other is reported."""
    nodes: Sequence[s.Node] = body
    own = next((node for node in nodes if isinstance(node, _Several)), None)

    def special(node: Any) -> t.Block | None:
        if not isinstance(node, _Several) or (node is own and question.several):
            return None
        if node is not own or isinstance(question.result, ListOf):
            message = "`several` stands once in a question's own body, outside any `if` or loop"
            checker.error(Code.MISPLACED, message, node.span, "its two numbers can be expressions")
        return ()

    return t.rewrite(body, special) if any(t.each(_Several, *body)) else body


def _obvious_options(checker: Checker, question: Question) -> t.Block:
    answer, span = question.option_type, question.span
    if answer is TEXT and not question.several:
        return (cast(t.Statement, _Typed(span, build.constant(span, limits.TYPED_LENGTH))),)
    if answer is BOOL:
        return tuple(_offer(build.constant(span, truth), None, None, ()) for truth in (True, False))
    if isinstance(answer, Enumeration):
        return tuple(
            _offer(t.Const(span, answer, at), None, None, ()) for at in range(len(answer.members))
        )
    if answer is not UNKNOWN:
        hint = "add an `option` or a `number`"
        checker.error(Code.MISSING_OPTION, f"`{question}` offers no answers", span, hint)
    return ()


Rewrite = Callable[[Any], t.Block | None]


def _once(span: Span, body: t.Block) -> t.Block:
    """A body that `Break` can leave early."""
    return (t.Loop(span, (*body, t.Break(span))),) if t.breaks(body) else body


def _for_menu(node: Any) -> t.Block | None:
    match node:
        case _Option():
            return node.heading + _once(node.span, t.rewrite(node.body, _for_menu))
        case _Number():
            most = node.most or build.constant(node.span, None)
            return (build.aside(Request.NUMBER, node.span, node.least, most),)
        case _Several():
            return (build.aside(Request.SEVERAL, node.span, node.least, node.most),)
        case _Typed():
            return (build.aside(Request.TYPED, node.span, node.longest),)
    return (t.Break(node.span),) if isinstance(node, _Refuse) else None


def _for_choices(found: Local, question: Question, offer: several.Offer) -> Rewrite:
    def special(node: Any) -> t.Block | None:
        match node:
            case _Option():
                keep = t.Gather(node.span, found, node.value)
                return _once(node.span, (*t.rewrite(node.body, special), keep))
            case _Number():
                each = Local("", INT, node.span)
                most = node.most or build.op(P.ADD, INT, node.least, _OPEN_RANGE - 1)
                numbers = build.op(P.RANGE, ListOf(INT), node.least, most)
                return (
                    t.For(node.span, each, numbers, (t.Gather(node.span, found, build.get(each)),)),
                )
            case _Several(span=span):
                return t.Set(span, offer.least, node.least), t.Set(span, offer.most, node.most)
            case _Typed():  # A bot with nothing better to say gives the question's own name.
                words = question.name.replace("_", " ")[: limits.TYPED_LENGTH]
                letters = build.op(P.LETTERS, ListOf(TEXT), build.constant(node.span, words))
                cut = build.op(P.TAKE, letters.type, letters, node.longest)
                stock = build.op(P.JOIN_TEXT, TEXT, cut, build.constant(node.span, ""))
                return (t.Gather(node.span, found, stock),)
            case _Refuse():
                return (t.Break(node.span),)
        return () if isinstance(node, t.Aside) else None

    return special


def _usual(question: Question, body: t.Block) -> t.Block:
    span, call = question.span, partial(build.call_for, question)
    defaults, each = Local("", ListOf(question.result), span), Local("", question.result, span)

    def special(node: Any) -> t.Block | None:
        match node:
            case t.Aside(
                body=[t.Evaluate(value=t.HostCall(request=Request.DEFAULT, arguments=[value]))]
            ):
                latest = build.op(P.LIST, defaults.type, value)
                joined = build.op(P.JOIN_LISTS, defaults.type, latest, defaults)
                return (t.Set(node.span, defaults, joined),)
        return () if isinstance(node, t.Aside | _Option | _Number | _Several | _Typed) else None

    answer: t.Expression = build.get(each)
    first: t.Statement = t.For(span, each, call(question.choices), (t.Return(span, answer),))
    if own := question.several:
        answer, one = call(own.ordered, answer), build.constant(span, 1)
        has_any = build.op(P.AT_MOST, BOOL, one, call(own.how_many))
        first = t.If(span, has_any, (t.Return(span, call(own.at, one)),))
    take = (t.Return(span, answer),)
    allowed = call(question.allows, build.get(each))
    return (
        t.Set(span, defaults, t.Const(span, defaults.type, ())),
        *t.rewrite(body, special),
        t.For(span, each, build.get(defaults), (t.If(span, allowed, take),)),
        first,
        t.Fail(span, build.constant(span, f"the question `{question}` allows no answer")),
    )


def _for_allows(answer: t.Get) -> Rewrite:
    def special(node: Any) -> t.Block | None:
        span = node.span
        allow = (t.Return(span, build.constant(span, True)),)
        match node:
            case _Option():
                guard = t.rewrite(node.body, special) + allow
                if _reads(node.value, answer.local):
                    return guard
                return (t.If(span, build.equal(node.value, answer), guard),)
            case _Number():
                return (t.If(span, build.between(node.least, answer, node.most), allow),)
            case _Typed():
                fits = build.op(P.IS_TYPABLE, BOOL, replace(answer, type=TEXT), node.longest)
                return (t.If(span, build.both(build.negated(build.is_none(answer)), fits), allow),)
            case _Refuse():
                return (t.Return(span, build.constant(span, False)),)
            case t.For(local=item) if _offers_each_item(node):
                turn = t.rewrite(
                    node.body,
                    lambda part: replace(part, local=answer.local) if _reads(part, item) else None,
                )
                return (t.If(span, _among(answer, node.items), t.rewrite(turn, special)),)
        return () if isinstance(node, t.Aside) else None

    return special


def _reads(node: s.Node, local: Local) -> bool:
    return isinstance(node, t.Get) and node.local is local


def _offers_each_item(loop: t.For) -> bool:
    """Whether the loop offers just its own items, so that only the answer's turn need run."""
    offered = [node.value for node in t.each(_Option, *loop.body)]
    return (
        bool(offered)
        and all(_reads(value, loop.local) for value in offered)
        and not any(isinstance(node, _Number | _Typed) for node in t.walk(*loop.body))
        and not any(t.draws(loop.items))
        and _is_independent(loop)
    )


def _is_independent(loop: t.For) -> bool:
    """Whether no turn of the loop can affect a later one."""
    named = (store.local for store in t.each(t.Set, *loop.body) if store.local.name)
    return all(loop.span.holds(local.span) for local in named) and _runs_straight(loop.body)


def _runs_straight(body: t.Block) -> bool:
    return all(
        _runs_straight(node.then + node.otherwise)
        if isinstance(node, t.If)
        else not isinstance(node, t.Break | t.Continue | t.For | t.Loop)
        for node in body
    )


def _among(answer: t.Get, items: t.Expression) -> t.Expression:
    if isinstance(items, t.Op) and items.primitive is P.RANGE and answer.type is INT:
        return build.between(items.operands[0], answer, items.operands[1])
    return build.op(P.CONTAINS, BOOL, items, answer)
