"""Sees that nothing still uses an entry that a patch removed, and blames the patch if it does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.packs.patch import Patch
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry


def check(checker: Checker, removed: Mapping[Entry, Patch]) -> None:
    """A test of the removed entry, in a pack that could not know, goes with it."""
    if not removed:
        return
    program = checker.program

    def uses(roots: Iterable[t.Const | t.Statement]) -> Iterator[tuple[Entry, Span]]:
        for constant in t.each(t.Const, *roots):
            held = t.entries_in(constant.value)
            yield from ((entry, constant.span) for entry in held if entry in removed)

    for test in list(program.tests):
        removers = {removed[entry].span.pack for entry, _ in uses(program.bodies[test])}
        if any(not program.visibility.sees(test.pack, pack) for pack in removers):
            program.tests.remove(test)
            del program.bodies[test]
    places: dict[Entry, list[tuple[str, Span]]] = {}
    for nodes in (
        *(fields.values() for fields in program.content.values()),
        *program.bodies.values(),
        program.initial.values(),
        [default for default in program.defaults.values() if isinstance(default, t.Const)],
        program.parameter_defaults.values(),
    ):
        for entry, span in uses(nodes):
            places.setdefault(entry, []).append(("it is used", span))
    for entry, used in places.items():
        message = f"`{entry}` cannot be removed while it is still used"
        hint = "patch or replace what uses it too"
        checker.error(Code.PATCH, message, removed[entry].span, hint, *dict.fromkeys(used))
    for ids in program.entries.values():
        kept = {id_: [e for e in same if e not in removed] for id_, same in ids.by_name.items()}
        ids.by_name = {id_: same for id_, same in kept.items() if same}
