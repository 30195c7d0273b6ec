"""Syntax trees and YAML to a typed program, reporting every independent mistake on the way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins.content import survey_made_records
from rulekeep_dsl.checker.statements import added_dice, effects
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.program import Program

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
