"""Syntax trees and YAML to a typed program, reporting every independent mistake on the way."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep_dsl.checker import effects, expressions, policies, removals
from rulekeep_dsl.checker.code_fields import CodeFields
from rulekeep_dsl.checker.content import Content
from rulekeep_dsl.checker.context import Checker, Scope
from rulekeep_dsl.checker.entries import Entries
from rulekeep_dsl.checker.procedures import Procedures
from rulekeep_dsl.checker.shapes import Shapes
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.pack import Pack
from rulekeep_dsl.packs.patch import read_assignment
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def check(
    packs: Sequence[Pack],
    problems: Problems,
    assignments: Sequence[str] = (),
    make_checker: type[Checker] = Checker,
) -> Program:
    """`assignments` are `PATH=VALUE` patches that overrule every pack.

    An editor passes a `Checker` of its own, to learn which names were on offer at the cursor.
    """
    program = Program([pack.manifest for pack in packs])
    for manifest in program.manifests:
        program.visibility.add(manifest.name, (one.name for one in manifest.requirements))
    checker = make_checker(
        program, problems, entries_missing=not all(pack.complete for pack in packs)
    )
    declarations = [node for pack in packs for node in pack.declarations]
    for node in declarations:
        if isinstance(node, s.Broken):
            declares_many = {"enum", "kind", "condition"} & set(node.words[:2])
            checker.doubtful.update(node.words if declares_many else node.words[:3])

    code = CodeFields(checker)
    shapes, procedures = Shapes(checker, code), Procedures(checker)
    shapes.declare(declarations)
    procedures.declare(declarations)
    declared_policies = policies.declare(checker, declarations)
    extra = [patch for one in assignments for patch in read_assignment(one, problems)]
    entries = Entries(checker, Content(checker, code))
    entries.register([document for pack in packs for document in pack.documents], extra)

    procedures.check_constants()
    shapes.check_defaults()
    entries.fill()

    procedures.check_bodies(declarations, shapes.conditions)
    policies.check_answers(checker, declarations, declared_policies)
    code.check_bodies()
    removals.check(checker, entries.removed)
    effects.check(checker)
    return program


def check_expression(
    program: Program, fragment: Fragment, problems: Problems, role: str = "rule"
) -> Routine:
    """Adds a routine for an expression from outside the packs. Its dice are rolled.

    A call alone becomes a `go`, so that no caller waits and its checkpoints count.
    """
    checker, span = Checker(program, problems), fragment.span(0, len(fragment.text))
    routine = Routine(fragment.text.strip(), span, s.Doc(), role, (), types.UNKNOWN)
    scope = Scope(checker, routine, "rule", rolls_freely=True)
    node = parser.parse_expression(fragment, problems)
    value = expressions.infer_any(scope, node)
    if value.type in (types.ROLL, types.TRIAL) or (value.type is types.DICE and role == "rule"):
        value = expressions.convert(scope, value, types.INT, span)
    routine.result = value.type
    if isinstance(value, t.Call) and value.routine.role == role == "rule":
        program.bodies[routine] = (t.Go(span, value.routine, value.arguments),)
    else:
        program.bodies[routine] = (t.Return(span, value),)
    effects.check(checker)
    return routine
