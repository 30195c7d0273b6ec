"""`wrap` and `replace`. Callers keep the routine that they were linked to; its body changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulekeep_dsl.checker import conflicts, statements, written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.declarations import outline
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Routine, typed_names
from rulekeep_dsl.typed.types import UNKNOWN, signature


def apply_overrides(checker: Checker, nodes: Sequence[s.Override]) -> None:
    by_routine: dict[Routine, list[s.Override]] = defaultdict(list)
    for node in nodes:
        routine = checker.look_up(checker.program.routines, node.routine.name)
        if routine and _matches(checker, routine, node.routine):
            by_routine[routine].append(node)
    for routine, overrides in by_routine.items():
        _report_conflicts(checker, routine, overrides)
        for node in conflicts.replacements_first(checker, overrides, _replaces):
            _apply(checker, routine, node)


def _replaces(node: s.Override) -> bool:
    return node.verb == "replace"


def _matches(checker: Checker, routine: Routine, node: s.Routine) -> bool:
    if routine.role != node.role:
        hint = "add to a value with `modify`" if routine.role is Role.VALUE else ""
        message = f"`{routine}` is a {routine.role}, not a {node.role}"
        checker.error(Code.TYPE, message, node.name.span, hint)
        return False

    def present_name(name: s.Name) -> str:
        renamed = checker.find_parameter(routine.parameters, name)
        return renamed.name if renamed else name.text

    written = [
        (present_name(parameter.name), written_types.resolve(checker, parameter.type))
        for parameter in node.parameters
    ]
    written.append(("", written_types.resolve(checker, node.result)))
    wanted = [*typed_names(routine.parameters), ("", routine.result)]
    if written != wanted and all(type_ is not UNKNOWN for _, type_ in written + wanted):
        hint = f"it is {signature(routine.name, wanted[:-1])}, giving {routine.result}"
        message = f"this must have the same parameters and result as `{routine}`"
        checker.error(Code.TYPE, message, node.name.span, hint, ("it is declared", routine.span))
    if written == wanted:
        _check_defaults(checker, routine, node)
    return written == wanted


def _check_defaults(checker: Checker, routine: Routine, node: s.Routine) -> None:
    """Callers fill in the declaration's defaults, so a different one here would do nothing."""
    for parameter, written in zip(routine.parameters, node.parameters, strict=True):
        if written.default:
            given = CodeScope.of(checker, routine).expect(written.default, parameter.type)
            declared = checker.program.parameter_defaults.get(parameter)
            is_same = isinstance(given, t.Const) and declared and given.value == declared.value
            if not is_same and given.type is not UNKNOWN:
                message = f"the default of `{parameter.name}` cannot be changed"
                place = ("it is declared", parameter.span)
                checker.error(Code.TYPE, message, written.default.span, "leave it out", place)


def _report_conflicts(checker: Checker, routine: Routine, overrides: list[s.Override]) -> None:
    def clash(first: s.Override, second: s.Override) -> bool:
        return first.span.pack == second.span.pack or first.verb == second.verb == "replace"

    standing = conflicts.standing(checker, overrides, lambda later, _: _replaces(later))
    for first, second in conflicts.clashes(checker, standing, clash):
        places = first.routine.name.span, second.routine.name.span
        conflicts.report(checker, f"`{routine}` is changed twice", *places)


def _apply(checker: Checker, routine: Routine, node: s.Override) -> None:
    program = checker.program
    applied = program.overrides.setdefault(routine, [])
    scope = CodeScope.of(checker, routine)
    if node.verb == "wrap":
        # A save names a checkpoint's rule, so each layer needs a name of its own.
        scope.original = replace(
            routine, name=f"{routine.name} before {node.span.pack}", earlier=()
        )
        program.bodies[scope.original] = program.bodies[routine]
    elif node.routine.doc != s.Doc():
        routine.doc = replace(node.routine.doc, is_private=routine.doc.is_private)
    applied.append(outline.override(node, routine))
    scope.routine = replace(routine, span=node.routine.name.span)
    program.bodies[routine] = statements.routine_body(scope, node.routine.body)
