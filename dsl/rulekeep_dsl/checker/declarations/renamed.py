"""Holds each line of `renamed` and `carried` to what the packs now declare."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import nearest
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.packs.renames import Named
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.program import Carrier, Program
from rulekeep_dsl.typed.symbols import Effect, Routine, Tuple, parts_of
from rulekeep_dsl.typed.types import is_record


def note_parameters(program: Program) -> None:
    """Finds the former names of parameters, so that code which uses one can be checked."""
    if not program.renames:
        return
    for owner in (*program.routines, *program.events, *program.questions, *program.tuples):
        for part in owner.parts if isinstance(owner, Tuple) else owner.parameters:
            if former := program.renames.former_parts(owner.name, part.name):
                program.former_parameters[part] = former


def check(checker: Checker) -> None:
    program = checker.program
    for manifest in program.manifests:
        for old, rule in manifest.texts("carried"):
            _carry(checker, manifest, old, rule)
    if program.renames and not (checker.doubtful or checker.entries_missing):
        _check_renames(checker)


def _carry(checker: Checker, manifest: Manifest, old: Scalar, name: Scalar) -> None:
    program = checker.program
    rule = checker.look_up(program.routines, s.Name(manifest.owned(name.span), name.text))
    if rule is None:
        return
    names = [Named(manifest.name, old.text), *program.renames.earlier(manifest.name, old.text)]
    keys = frozenset(f"{pack}::{path.rpartition('.')[2]}" for pack, path in names)
    carrier = Carrier(manifest.name, old.text, keys, rule)
    if old.text.count(".") > 1:
        hint = "write its name as in `coin` or `Hero.weapon`"
        checker.error(Code.RENAMED, "only a state, field or condition is carried", old.span, hint)
    elif rule.role is not Role.RULE or program.effects[rule] & (Effect.ROLLS | Effect.ASKS):
        message = f"`{rule}` runs as a save opens, so it must be a rule that does not roll or ask"
        checker.error(Code.RENAMED, message, name.span)
    elif carrier.is_for_field and not _takes_owner_and_value(rule):
        hint = f"write it as in `rule {rule}(owner: {old.text.partition('.')[0]}, was: int)`"
        message = f"`{rule}` must take the record, and then what its field held"
        checker.error(Code.RENAMED, message, name.span, hint)
    elif not rule.parameters:
        hint = f"write it as in `rule {rule}(was: int)`"
        checker.error(Code.RENAMED, f"`{rule}` must take what the save holds", name.span, hint)
    else:
        program.carriers.append(carrier)


def _takes_owner_and_value(rule: Routine) -> bool:
    return len(rule.parameters) == 2 and is_record(rule.parameters[0].type)


def _check_renames(checker: Checker) -> None:
    renames = checker.program.renames
    present = set(_present(checker.program))
    former = {(old, sort) for named, sort in present for old in renames.earlier(*named)}
    leading_somewhere = {named for named, _ in former}
    reused = {named for named, _ in former & present}
    for rename in renames:
        old = Named(rename.pack, rename.old)
        if old not in leading_somewhere:
            near = nearest(
                rename.new, (each.path for each, _ in present if each.pack == rename.home)
            )
            hint = f"did you mean `{near}`?" if near else "the new name goes after the colon"
            message = f"`{rename.home}` has nothing called `{rename.new}`"
            checker.error(Code.RENAMED, message, rename.span, hint)
        elif old in reused:
            message = f"`{rename.old}` is still declared, so that name could mean either"
            checker.error(Code.RENAMED, message, rename.span, "give that one another name")


def _present(program: Program) -> Iterator[tuple[Named, str]]:
    """All that a line of `renamed` may lead to, each with its sort."""
    for sort, path, symbol in program.named():
        yield Named(symbol.pack, path), sort
        yield from ((Named(symbol.pack, f"{symbol}.{it}"), "part") for it, _ in parts_of(symbol))
    for carrier in program.carriers:
        yield Named(carrier.pack, carrier.path), "carried"
