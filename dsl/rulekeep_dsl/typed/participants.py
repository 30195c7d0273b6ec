"""A *participant* is an entry that questions are put to. A copy of it plays in its place."""

from __future__ import annotations

from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, NOTHING, TEXT


def called(program: Program, name: str) -> list[Entry]:
    """The entries that have this path or id, or failing that once had the path."""
    present = [entry for entry in program.content if name in (entry.name, entry.id, entry.key)]
    return present or [entry for entry in program.content if name in entry.formerly]


def is_known_by_id(program: Program, entry: Entry) -> bool:
    """Whether any record of its kind with its id is the entry, or a copy of it."""
    namesakes = (other for other in program.content if other.id == entry.id and other is not entry)
    return not any(entry.kind in other.kind.lineage for other in namesakes)


def is_played_by(program: Program, record: t.Expression, entry: Entry) -> t.Expression | None:
    """Code that says whether the record is the entry or a copy of it. None if it never is."""
    span = record.span
    if not types.fits(entry.kind, record.type):
        return None
    test: t.Expression = build.equal(record, t.Const(span, entry.kind, entry))
    if is_known_by_id(program, entry):
        is_kind = t.Op(span, BOOL, P.IS_KIND, (record, t.Const(span, NOTHING, entry.kind)))
        has_id = build.equal(build.op(P.ID, TEXT, record), build.constant(span, entry.id))
        test = build.both(is_kind, has_id)
        if isinstance(record.type, types.Optional):
            test = build.both(build.negated(build.is_none(record)), test)
    return test
