"""`say`, `show` and `log`: what a run tells people, and never reads back."""

from __future__ import annotations

from functools import partial

from rulekeep_dsl.checker.expressions import calls
from rulekeep_dsl.checker.expressions.arguments import abandon, bind, call_of
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import locals_for
from rulekeep_dsl.typed.types import INT, NOTHING, TEXT, ListOf, Struct, Type

VIEWS: dict[str, dict[str, Type]] = {
    "heading": {"text": TEXT},
    "note": {"text": TEXT},
    "setback": {"text": TEXT},
    "downfall": {"text": TEXT},
    "triumph": {"text": TEXT},
    "spotlight": {"label": TEXT},
    "token": {
        "label": TEXT,
        "side": TEXT,
        "place": TEXT,
        "value": INT,
        "most": INT,
        "notes": ListOf(TEXT),
    },
    "table": {"columns": ListOf(TEXT), "rows": ListOf(ListOf(TEXT))},
    "gauge": {"label": TEXT, "value": INT, "most": INT, "locked": INT},
    "track": {"label": TEXT, "steps": ListOf(TEXT), "at": INT},
    "boxes": {"label": TEXT, "rows": ListOf(ListOf(TEXT)), "filled": INT},
}
"""The built-in views and their parameters. Each is a request of the same name to the host."""


def say(scope: Scope, node: s.Phrase) -> t.Block:
    return (build.aside(Request.SAY, node.span, scope.text(node.value)),)


def show(scope: Scope, node: s.Send) -> t.Block:
    name = node.call.name
    if view := calls.find_routine(scope, name):
        if view.role is not Role.VIEW:
            scope.error(
                Code.TYPE, f"`{view}` is a {view.role}, not a view", name.span, "leave out `show`"
            )
        shown = call_of(scope, node.call, view)
    elif name.text in VIEWS:
        request = partial(t.HostCall, node.span, NOTHING, Request(name.text))
        shown = bind(scope, node.call, locals_for(VIEWS[name.text].items(), name.span), request)
    else:
        views = scope.program.routines.where("view", lambda each: each.role is Role.VIEW)
        scope.checker.unknown("view", name, [views], VIEWS)
        shown = abandon(scope, node.call)
    return (t.Aside(node.span, (t.Evaluate(node.span, shown),)),)


def log(scope: Scope, node: s.Send) -> t.Block:
    journals = Namespace.of("journal", scope.program.kept_as(Storage.JOURNAL))
    if (journal := scope.checker.look_up(journals, node.call.name)) is None:
        abandon(scope, node.call)
        return ()
    assert isinstance(journal.type, ListOf) and isinstance(journal.type.item, Struct)
    line = journal.type.item
    parameters = locals_for(line.parts, journal.span)
    value = bind(scope, node.call, parameters, lambda given: build.struct(line, node.span, *given))
    return (t.Log(node.span, journal, value),)
