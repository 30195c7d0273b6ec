"""Finds names that nothing uses. A use in any pack counts, and so does one in a test."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import chain

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Local, Routine, Variable, keyword_of
from rulekeep_dsl.typed.types import NOTHING, Kind, ListOf, Symbol

CAMPAIGN = "campaign"
"""The rule that `play` and `playtest` start."""

Uses = dict[Symbol | Local, list[Span]]
Nodes = dict[Routine, list[Node]]


def warnings(program: Program, nodes: Nodes, packs: Container[str]) -> Iterator[Diagnostic]:
    uses: Uses = defaultdict(list)
    for span, meaning in program.references:
        uses[meaning].append(span)
    yield from _rules(program, packs, uses)
    yield from _variables(program, nodes, packs, uses)
    yield from _entries(program, nodes, packs, uses)


def _unused(code: Code, what: str, named: Symbol | Local, remedy: str) -> Diagnostic:
    message = f"the {what} `{named.span.text}` is never used"
    return Diagnostic("warning", code, message, named.span, f"{remedy}, or add `# allow: {code}`")


def _rules(program: Program, packs: Container[str], uses: Uses) -> Iterator[Diagnostic]:
    for routine in program.routines:
        is_suspect = routine.pack in packs and routine.name != CAMPAIGN
        if is_suspect and not _is_called(program, routine, uses[routine]):
            yield _unused(Code.UNUSED_RULE, routine.role.value, routine, "remove it, test it")
    for symbol in (*program.questions, *program.events, *program.conditions):
        if symbol.pack in packs and not uses[symbol]:
            yield _unused(Code.UNUSED_RULE, keyword_of(symbol), symbol, "remove it, test it")


def _is_called(program: Program, routine: Routine, places: list[Span]) -> bool:
    """By something other than itself."""
    if any(place.source is not routine.span.source for place in places):
        return True
    own = [
        node.span
        for node in t.walk(*program.bodies[routine])
        if isinstance(node, t.Call | t.Go) and node.routine is routine
    ]
    return any(not any(call.holds(place) for call in own) for place in places)


def _variables(
    program: Program, nodes: Nodes, packs: Container[str], uses: Uses
) -> Iterator[Diagnostic]:
    for variable in program.variables:
        if isinstance(variable, Variable) and variable.pack in packs and not uses[variable]:
            yield _unused(Code.UNUSED_VARIABLE, variable.role.value, variable, "remove it")
    stores: dict[Local, list[Span]] = defaultdict(list)
    for node in chain.from_iterable(nodes.values()):
        if type(node) is t.Set and node.local.name and node.span.pack in packs:
            stores[node.local].append(node.span)
    for local, statements in stores.items():
        is_let = any(statement.holds(local.span) for statement in statements)
        starts = {statement.start for statement in statements}
        is_read = any(use.start not in starts for use in uses[local])
        if is_let and not is_read and not local.name.startswith("_"):
            yield _unused(Code.UNUSED_VARIABLE, "variable", local, "remove it")


def _entries(
    program: Program, nodes: Nodes, packs: Container[str], uses: Uses
) -> Iterator[Diagnostic]:
    listed, played = _listed(program, nodes), _played(program)
    for collection, ids in program.entries.items():
        if listed.isdisjoint(uses[collection]) and collection.kind not in played:
            for entry in collection.entries:
                if entry.pack in packs and entry not in uses:
                    yield _unused(
                        Code.UNUSED_ENTRY, ids.noun, entry, "name it somewhere, remove it"
                    )


def _listed(program: Program, nodes: Nodes) -> set[Span]:
    """Where a whole list stands, as a collection does for code that goes through it.

    A check that goes through one only inspects its entries, and brings none into play.
    """
    in_code = (own for routine, own in nodes.items() if routine.role is not Role.CHECK)
    starts = (program.initial, program.defaults, program.parameter_defaults)
    found = chain(*in_code, *(values.values() for values in starts))
    return {node.span for node in found if type(node) is t.Const and type(node.type) is ListOf}


def _played(program: Program) -> set[Kind]:
    """The kinds that a rule plays out alone to a result. Their entries are for the command line."""
    kinds = set()
    for routine in program.routines:
        needed = [
            parameter.type
            for parameter in routine.parameters
            if parameter not in program.parameter_defaults
        ]
        plays = routine.result is not NOTHING and Effect.ASKS in program.effects[routine]
        if plays and len(needed) == 1 and isinstance(needed[0], Kind):
            kinds.add(needed[0])
    return kinds
