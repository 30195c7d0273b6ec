"""Syntax trees and YAML to a typed program, reporting every independent mistake on the way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins.content import survey_made_records
from rulekeep_dsl.checker.lines import finish, rolled
from rulekeep_dsl.checker.statements import CodeScope, added_dice, effects, routine_body
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine

if TYPE_CHECKING:
    from rulekeep_dsl.packs.pack import Pack


def check(
    packs: Sequence[Pack],
    problems: Problems,
    assignments: Sequence[Assignment] = (),
    make_checker: type[Checker] = Checker,
) -> Program:
    """Checks the packs together, with the assignments overruling them all.

    An editor passes a `Checker` of its own, to learn which names were on offer at the cursor.
    """
    # A warm start checks only an expression, and needs none of these.
    from rulekeep_dsl.checker.content import removals
    from rulekeep_dsl.checker.content.entries import Entries
    from rulekeep_dsl.checker.content.fields import Content
    from rulekeep_dsl.checker.declarations import demands, outline, policies, renamed, rivals
    from rulekeep_dsl.checker.declarations.kinds import Kinds
    from rulekeep_dsl.checker.declarations.routines import Routines
    from rulekeep_dsl.checker.statements.code_fields import CodeFields

    program = Program([pack.manifest for pack in packs])
    for manifest in program.manifests:
        program.visibility.add(manifest.name, (other.name for other in manifest.builds_on))
        program.renames.read(manifest, program.visibility.requires[manifest.name], problems)
    checker = make_checker(
        program, problems, entries_missing=not all(pack.complete for pack in packs)
    )
    declarations = [node for pack in packs for node in pack.declarations]
    for node in declarations:
        if isinstance(node, s.Broken):
            declares_many = {"enum", "kind", "condition"} & set(node.words[:2])
            checker.doubtful.update(node.words if declares_many else node.words[:3])

    code = CodeFields(checker)
    kinds, routines = Kinds(checker, code), Routines(checker)
    kinds.declare(declarations)
    routines.declare(declarations)
    renamed.note_parameters(program)
    declared_policies = policies.declare(checker, declarations)
    for assignment in assignments:
        problems.add_all(assignment.mistakes)
    extra = [each.patch for each in assignments if each.patch]
    entries = Entries(checker, Content(checker, code))
    entries.register([document for pack in packs for document in pack.documents], extra)

    routines.check_constants()
    kinds.check_defaults()
    entries.fill()
    routines.work_out_starts()

    routines.check_bodies(declarations, kinds.conditions)
    policies.check_answers(checker, declarations, declared_policies)
    code.check_bodies()
    survey_made_records(checker, may_widen=True)
    added_dice.attach(checker)
    removals.check(checker, entries.removed)
    effects.check(checker)
    outline.record(program, declarations)
    renamed.check(checker)
    rivals.declare(checker)
    demands.declare(checker)
    return program


def check_expressions(
    program: Program, written: Iterable[tuple[Fragment, Role]], problems: Problems
) -> tuple[Program, list[Routine]]:
    """A routine for each expression from outside the packs, and a program that has them too."""
    checker = Checker(program.extensible(), problems)
    routines = [_expression(checker, fragment, role) for fragment, role in written]
    finish(checker)
    return checker.program, routines


def check_setup(
    program: Program, main: Routine, fragments: Sequence[Fragment], problems: Problems
) -> Program:
    """A program in which `main` begins with these statements. A `let` lasts to the last of them."""
    checker = Checker(program.extensible(), problems)
    span = fragments[0].span(0, len(fragments[0].text))
    routine = Routine(span.source.path, span, s.Doc(), Role.RULE, (), types.NOTHING)
    nodes = tuple(node for each in fragments for node in parser.parse_block(each, problems))
    checker.program.bodies[routine] = routine_body(CodeScope.of(checker, routine), nodes)
    call = t.Evaluate(main.span, t.Call(main.span, types.NOTHING, routine, ()))
    checker.program.bodies[main] = (call, *program.bodies[main])
    finish(checker)
    checker.program.effects[main] |= checker.program.effects[routine]
    return checker.program


def _expression(checker: Checker, fragment: Fragment, role: Role) -> Routine:
    """Its dice are rolled. A call alone becomes a `go`, so that its checkpoints count."""
    program, span = checker.program, fragment.span(0, len(fragment.text))
    routine = Routine(fragment.text.strip(), span, s.Doc(), role, (), types.UNKNOWN)
    scope = CodeScope(checker, routine, Role.RULE, rolls_freely=True)
    node = parser.parse_expression(fragment, checker.problems)
    value = scope.infer_any(node)
    value = rolled(scope, value, span) if role is Role.RULE else build.total(value)
    routine.result = value.type
    if isinstance(value, t.Call) and value.routine.role == role is Role.RULE:
        program.bodies[routine] = (t.Go(span, value.routine, value.arguments),)
    else:
        program.bodies[routine] = (t.Return(span, value),)
    return routine
