"""Finds the author's own line or entry behind an error that arose in a pack that they require."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from traceback import walk_tb

from rulekeep.runtime.errors import GENERATED, Lead, RuleError
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.tree import Value


def held_at(fault: BaseException) -> Iterator[Value]:
    """The variables of the rules that were running, the innermost rule's last parameter first."""
    frames = [frame for frame, _ in walk_tb(fault.__traceback__)]
    for frame in reversed(frames):
        if frame.f_code.co_filename == GENERATED:
            values, parameters = list(frame.f_locals.values()), frame.f_code.co_argcount
            yield from (*reversed(values[:parameters]), *values[parameters:])


def blamed(error: RuleError, program: Program, in_hand: Iterable[Entry]) -> RuleError:
    """Of the lines on the way and the entries in hand, the latest pack's leads; a line first."""
    if error.chain:
        leads = [Lead(link.span, "it was called from here") for link in reversed(error.chain)]
        leads += (Lead(entry.span, f"it arose while `{entry}` was in play") for entry in in_hand)
        failed = error.chain[-1].span.pack

        def is_later(span: Span) -> bool:
            return bool(span.pack and failed) and program.visibility.outranks(span.pack, failed)

        later = [lead for lead in leads if is_later(lead.span)]
        error.lead = max(later, key=lambda lead: program.rank(lead.span.pack), default=None)
    return error
