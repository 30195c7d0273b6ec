"""The built-ins for text."""

from __future__ import annotations

from rulekeep_dsl import locales
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import plural
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    INT,
    TEXT,
    ListOf,
)


@built_in("join(list, between, [before_last])")
def _join(use: Use) -> t.Expression:
    """The items as one text, as in `join(party, ", ", " and ")`."""
    items, item = use.scope.a_list(use[0])
    each = Local("", item, use.span)
    texts = build.for_each(each, items, build.text_of(build.get(each)))
    separators = (use.typed(place, TEXT) for place in range(1, len(use)))
    return build.op(P.JOIN_TEXT, TEXT, texts, *separators)


@built_in("plural(number, forms, ...)")
def _plural(use: Use) -> t.Expression:
    """The text that goes with the number, as in `plural(n, "{n} rat bites", "{n} rats bite")`."""
    program, pack = use.scope.program, use.span.pack
    locale = program.manifest_of(pack).locale if pack else locales.ENGLISH
    number, forms = use.typed(0, INT), [use.typed(place, TEXT) for place in range(1, len(use))]
    wanted, rule = locales.plurals_of(locale)
    if len(forms) != wanted:
        message = f"in `{locale}`, `plural` takes a number and {plural(wanted, 'text')}"
        hint = "`locale` in pack.yaml says which language the pack is written in"
        return use.scope.error(Code.ARGUMENTS, message, use.span, hint)
    return t.Op(use.span, TEXT, P.PLURAL, (build.constant(use.span, rule), number, *forms))


@built_in("signed(number)")
def _signed(use: Use) -> t.Expression:
    """The number as text with its sign, as in `+2`."""
    return build.op(P.SIGNED, TEXT, use.typed(0, INT))


@built_in("capitalised(value)")
def _capitalised(use: Use) -> t.Expression:
    """The value as text with a capital first letter."""
    return build.op(P.CAPITALISED, TEXT, build.text_of(use.plain(0)))


@built_in("letters(text)")
def _letters(use: Use) -> t.Expression:
    """Each letter, digit, space or mark of a text, as a list of texts."""
    return build.op(P.LETTERS, ListOf(TEXT), use.typed(0, TEXT))


@built_in("parts(value)")
def _parts(use: Use) -> t.Expression:
    """For views: the `label` and `amount` of each part of a `value`."""
    if use.scope.role not in lookups.WATCHERS:
        return use.scope.error(Code.EFFECT, "only a view can read the parts of a value", use.span)
    return build.op(P.PARTS, ListOf(types.PART), use.typed(0, INT))


@built_in("said(text)")
def _said(use: Use) -> t.Expression:
    """For tests: whether anything shown so far holds this text."""
    if use.scope.role is not Role.TEST:
        return use.scope.error(Code.MISPLACED, "`said` can only be used in a test", use.span)
    return t.HostCall(use.span, BOOL, Request.SAID, (use.typed(0, TEXT),))
