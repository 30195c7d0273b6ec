"""The built-in functions. Each one's signature and docstring are what authors are shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulekeep_dsl.checker import expressions
from rulekeep_dsl.checker.context import Scope
from rulekeep_dsl.checker.expressions import calls, comprehensions, conditions, lookups, operators
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Condition, Local, Question
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    INT,
    TEXT,
    UNKNOWN,
    Enumeration,
    Kind,
    ListOf,
    MapOf,
    Type,
)


@dataclass(frozen=True, slots=True)
class Use:
    """One call of a built-in, with ways to check each argument."""

    scope: Scope
    node: s.Call
    hint: Type | None

    @property
    def span(self) -> Span:
        return self.node.span

    def __getitem__(self, place: int) -> s.Expression:
        return self.node.arguments[place].value

    def __len__(self) -> int:
        return len(self.node.arguments)

    def typed(self, place: int, wanted: Type) -> t.Expression:
        return expressions.expect(self.scope, self[place], wanted)

    def any(self, place: int, hint: Type | None = None) -> t.Expression:
        return expressions.plain(self.scope, self[place], hint)

    def list(self) -> tuple[t.Expression, Type]:
        item_hint = self.hint.item if isinstance(self.hint, ListOf) else self.hint
        return expressions.a_list(self.scope, self[0], item_hint)

    def wrong(self, wanted: str, found: t.Expression) -> t.Expression:
        if found.type is UNKNOWN:
            return found
        return self.scope.error(Code.TYPE, f"expected {wanted}, found {found.type}", found.span)


@dataclass(frozen=True, slots=True)
class BuiltIn:
    signature: str
    description: str
    check: Callable[[Use], t.Expression]

    def accepts(self, count: int) -> bool:
        parameters = self.signature.partition("(")[2].removesuffix(")").split(", ")
        least = sum(not parameter.startswith(("[", "...")) for parameter in parameters)
        return least <= count and (count <= len(parameters) or "..." in self.signature)


BUILT_INS: dict[str, BuiltIn] = {}
_Check = Callable[[Use], t.Expression]


def _built_in(signature: str, description: str = "") -> Callable[[_Check], _Check]:
    def register(check: _Check) -> _Check:
        BUILT_INS[signature.partition("(")[0]] = BuiltIn(
            signature, description or check.__doc__ or "", check
        )
        return check

    return register


def call(scope: Scope, node: s.Call, hint: Type | None) -> t.Expression:
    built_in = BUILT_INS[node.name.text]
    named = any(argument.name for argument in node.arguments) and node.name.text != "spawn"
    if named or not built_in.accepts(len(node.arguments)):
        message = f"`{node.name.text}` takes " + (
            "no named arguments" if named else "other arguments"
        )
        scope.error(Code.ARGUMENTS, message, node.span, f"it is {built_in.signature}")
        return calls.abandon(scope, node)
    return replace(built_in.check(Use(scope, node, hint)), span=node.span)


# Numbers and enums


@_built_in("abs(number)")
def _abs(use: Use) -> t.Expression:
    """The number without its sign."""
    return build.op(P.ABS, INT, use.typed(0, INT))


@_built_in("min(values, ...)", "The least of some numbers or enum members, or of a list of them.")
@_built_in(
    "max(values, ...)", "The greatest of some numbers or enum members, or of a list of them."
)
def _extreme(use: Use) -> t.Expression:
    least = use.node.name.text == "min"
    if len(use) == 1:
        items, type_ = use.list()
        value = build.op(P.LEAST if least else P.GREATEST, type_, items)
    else:
        first = use.any(0, use.hint if isinstance(use.hint, Enumeration) else None)
        rest = (use.typed(place, first.type) for place in range(1, len(use)))
        value = build.op(P.MIN if least else P.MAX, first.type, first, *rest)
    return (
        value if operators.is_ordered(value.type) else use.wrong("numbers or enum members", value)
    )


@_built_in("clamp(number, least, most)")
def _clamp(use: Use) -> t.Expression:
    """The number, kept between two bounds."""
    return _clamped(use.typed(0, INT), use.typed(1, INT), use.typed(2, INT), INT)


def _clamped(value: t.Expression, least: t.Expression, most: t.Expression, type_: Type) -> t.Op:
    return build.op(P.MIN, type_, build.op(P.MAX, INT, value, least), most)


@_built_in("shift(member, steps)")
def _shift(use: Use) -> t.Expression:
    """The enum member that many places further on, or back, stopping at either end."""
    member, steps = use.any(0, use.hint), use.typed(1, INT)
    if not isinstance(member.type, Enumeration):
        return use.wrong("an enum member", member)
    ends = build.constant(use.span, 0), build.constant(use.span, len(member.type.members) - 1)
    return _clamped(build.op(P.ADD, INT, member, steps), *ends, member.type)


@_built_in("place(list_or_member, [item])")
def _place(use: Use) -> t.Expression:
    """Where an item first stands in a list, or a member in its enum, counting from 1."""
    if len(use) == 2:
        items, item = expressions.a_list(use.scope, use[0])
        return build.op(P.PLACE_OF, INT, items, use.typed(1, item))
    member = use.any(0)
    if not isinstance(member.type, Enumeration):
        return use.wrong("an enum member", member)
    return build.op(P.ADD, INT, member, build.constant(use.span, 1))


# Lists and maps


def _fold(
    use: Use, start: t.Const, over: comprehensions.Items, step: Callable[[Local], t.Block]
) -> t.Expression:
    result = Local("", start.type, use.span)
    return build.do((t.Set(use.span, result, start), *over.loop(step(result))), build.get(result))


@_built_in("count(list)")
def _count(use: Use) -> t.Expression:
    """How many items a list or a map has."""
    return build.op(P.COUNT, INT, expressions.a_list(use.scope, use[0])[0])


@_built_in("sum(numbers)")
def _sum(use: Use) -> t.Expression:
    """The numbers added up; 0 if there are none."""
    return build.op(P.SUM, INT, use.typed(0, ListOf(INT)))


@_built_in("any(truths)", "Whether at least one is true. It stops at the first that is.")
@_built_in("all(truths)", "Whether none is false. It stops at the first that is.")
def _quantify(use: Use) -> t.Expression:
    sought = use.node.name.text == "any"
    over = comprehensions.items(use.scope, use[0], BOOL)
    truth = expressions.convert(use.scope, over.item, BOOL, over.item.span)

    def step(result: Local) -> t.Block:
        stop = t.Set(use.span, result, build.constant(use.span, sought)), t.Break(use.span)
        return (t.If(use.span, truth if sought else build.negated(truth), stop),)

    return _fold(use, build.constant(use.span, not sought), over, step)


@_built_in("first(list)", "The first item, or none if the list is empty.")
@_built_in("last(list)", "The last item, or none if the list is empty.")
def _end(use: Use) -> t.Expression:
    over = comprehensions.items(use.scope, use[0], use.hint)
    stop = (t.Break(use.span),) if use.node.name.text == "first" else ()
    nothing = t.Const(use.span, types.optional(over.item.type), None)
    return _fold(use, nothing, over, lambda result: (t.Set(use.span, result, over.item), *stop))


@_built_in("certain(optional)")
def _certain(use: Use) -> t.Expression:
    """The value, which the author knows is not none. If it is, the run stops with an error."""
    value = expressions.infer(use.scope, use[0], use.hint)
    return build.op(P.CERTAIN, types.present(value.type), value)


@_built_in("take(list, how_many)", "The first few items, or all if there are fewer.")
@_built_in("drop(list, how_many)", "What is left without the first few items.")
@_built_in("reversed(list)", "The items from last to first.")
@_built_in("distinct(list)", "The items with repeats left out.")
@_built_in("sorted(list)", "Numbers, enum members or texts, least first.")
def _rearranged(use: Use) -> t.Expression:
    primitive = P[use.node.name.text.upper()]
    items, item = use.list()
    if primitive is P.SORTED and item is not TEXT and not operators.is_ordered(item):
        hint = "write `[x for x in ... order by x.something]`"
        return use.scope.error(Code.TYPE, f"{item} has no order", use.span, hint)
    return build.op(
        primitive, items.type, items, *(use.typed(at, INT) for at in range(1, len(use)))
    )


@_built_in("without(list_or_map, item)")
def _without(use: Use) -> t.Expression:
    """The list without the first such item, or the map without that key."""
    whole = use.any(0, use.hint)
    if isinstance(whole.type, MapOf):
        return build.op(P.WITHOUT_KEY, whole.type, whole, use.typed(1, whole.type.key))
    if isinstance(whole.type, ListOf):
        return build.op(P.WITHOUT_ITEM, whole.type, whole, use.typed(1, whole.type.item))
    return use.wrong("a list or a map", whole)


@_built_in("keys(map)", "The keys, in the order that they were first set.")
@_built_in("values(map)", "The values, in the order of the keys.")
def _side_of_map(use: Use) -> t.Expression:
    whole = use.any(0)
    if not isinstance(whole.type, MapOf):
        return use.wrong("a map", whole)
    if use.node.name.text == "keys":
        return build.op(P.KEYS, ListOf(whole.type.key), whole)
    return build.op(P.VALUES, ListOf(whole.type.value), whole)


# Chance


@_built_in("pick(list_or_weights)")
def _pick(use: Use) -> t.Expression:
    """One item by even lot; or one key of a map, each as likely as its number."""
    body: list[t.Statement] = []
    written = isinstance(use[0], s.MapOf)
    hint = use.hint and (MapOf(use.hint, INT) if written else ListOf(use.hint))
    whole = build.held(use.any(0, hint), body)
    if isinstance(whole.type, MapOf) and types.fits(whole.type.value, INT):
        lot = t.Lot(use.span, INT, t.Op(use.span, INT, P.TOTAL_WEIGHT, (whole,)))
        return build.do(body, build.op(P.BY_WEIGHT, whole.type.key, whole, lot))
    if not isinstance(whole.type, ListOf):
        return use.wrong("a list, or a map of weights", whole)
    return build.do(body, picked(whole, whole.type.item, use.span))


def picked(items: t.Expression, item: Type, span: Span) -> t.Expression:
    return t.Op(span, item, P.ITEM, (items, t.Lot(span, INT, build.op(P.COUNT, INT, items))))


@_built_in("shuffle(list)")
def _shuffle(use: Use) -> t.Expression:
    """The items in a random order, each drawn by lot from those that remain."""
    items, item = use.list()
    left, drawn, card = (Local("", type_, use.span) for type_ in (items.type, items.type, item))
    draw = (
        t.Set(use.span, card, picked(build.get(left), item, use.span)),
        t.Set(
            use.span, left, build.op(P.WITHOUT_ITEM, items.type, build.get(left), build.get(card))
        ),
        t.Gather(use.span, drawn, build.get(card)),
    )
    body = (
        t.Set(use.span, left, items),
        t.For(use.span, Local("", item, use.span), build.get(left), draw),
    )
    return comprehensions.gathered(drawn, body, P.GATHERED, items.type)


# Records


@_built_in("spawn(record, ...)")
def _spawn(use: Use) -> t.Expression:
    """A copy of a record as it now is, with any named fields changed. Conditions are not copied."""
    original = use.any(0, use.hint)
    if not isinstance(kind := original.type, Kind) or isinstance(kind, Condition):
        return use.wrong("a record of a kind", original)
    changes = calls.named_fields(use.scope, kind, use.node.arguments[1:]) or {}
    return t.New(use.span, kind, kind, original, tuple(changes), tuple(changes.values()))


@_built_in("active(condition, [bearer])")
def _active(use: Use) -> t.Expression:
    """Each instance of a condition, oldest first: all of them, or those on one bearer."""
    if not isinstance(name := use[0], s.Name):
        return use.scope.error(Code.TYPE, "expected the name of a condition", name.span)
    return conditions.instances(use.scope, name, use[1] if len(use) == 2 else None)


@_built_in("conditions(bearer)")
def _conditions(use: Use) -> t.Expression:
    """The `name` and `description` of each condition that a record has."""
    return conditions.summary(use.scope, use.typed(0, types.RECORD))


@_built_in("choices(question)", "The answers that it allows, as in `choices(door(keys))`.")
@_built_in("usual(question)", "Its default answer, or else the first that it allows.")
def _unasked(use: Use) -> t.Expression:
    if (found := _question_in(use)) is None:
        return build.invalid(use.span)
    question, asked = found
    routine = question.usual if use.node.name.text == "usual" else question.choices
    return calls.call_of(use.scope, asked, routine)


@_built_in("consult(question)")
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

    def either(given: calls.Arguments) -> t.Expression:
        body: list[t.Statement] = []
        arguments = tuple(build.held(argument, body) for argument in given)
        ask = t.Ask(use.span, question.result, question, arguments)
        usual = t.Call(use.span, question.result, question.usual, arguments)
        is_seated = build.field(arguments[0], seated)
        return build.do(body, t.Choose(use.span, question.result, is_seated, ask, usual))

    return calls.bind(use.scope, asked, question.parameters, either)


def _question_in(use: Use) -> tuple[Question, s.Call] | None:
    if not isinstance(asked := use[0], s.Call):
        use.scope.error(Code.TYPE, "expected a question and its arguments", asked.span)
        return None
    question = use.scope.checker.look_up(use.scope.program.questions, asked.name)
    return (question, asked) if question else None


# Text


@_built_in("join(list, between, [before_last])")
def _join(use: Use) -> t.Expression:
    """The items as one text, as in `join(party, ", ", " and ")`."""
    each = Local("", (listed := expressions.a_list(use.scope, use[0]))[1], use.span)
    texts = Local("", ListOf(TEXT), use.span)
    loop = t.For(
        use.span, each, listed[0], (t.Gather(use.span, texts, build.text_of(build.get(each))),)
    )
    separators = (use.typed(place, TEXT) for place in range(1, len(use)))
    return build.op(
        P.JOIN_TEXT,
        TEXT,
        comprehensions.gathered(texts, (loop,), P.GATHERED, texts.type),
        *separators,
    )


@_built_in("signed(number)")
def _signed(use: Use) -> t.Expression:
    """The number as text with its sign, as in `+2`."""
    return build.op(P.SIGNED, TEXT, use.typed(0, INT))


@_built_in("capitalised(value)")
def _capitalised(use: Use) -> t.Expression:
    """The value as text with a capital first letter."""
    return build.op(P.CAPITALISED, TEXT, build.text_of(use.any(0)))


@_built_in("parts(value)")
def _parts(use: Use) -> t.Expression:
    """For views: the `label` and `amount` of each part of a `value`."""
    if use.scope.role not in lookups.WATCHERS:
        return use.scope.error(Code.EFFECT, "only a view can read the parts of a value", use.span)
    return build.op(P.PARTS, ListOf(types.PART), use.typed(0, INT))


@_built_in("said(text)")
def _said(use: Use) -> t.Expression:
    """For tests: whether anything shown so far holds this text."""
    if use.scope.role is not Role.TEST:
        return use.scope.error(Code.MISPLACED, "`said` can only be used in a test", use.span)
    return t.HostCall(use.span, BOOL, Request.SAID, (use.typed(0, TEXT),))
