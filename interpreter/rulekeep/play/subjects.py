"""Finds the record that a player names after a command, as in `sheet sil`."""

from __future__ import annotations

import unicodedata

from rulekeep.runtime.machine import Machine
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import BadAnswer
from rulekeep.runtime.values import Record
from rulekeep_dsl.diagnostics import either
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine


def folded(words: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", words.casefold().replace("_", " "))
    kept = "".join(letter for letter in letters if letter.isalnum() or letter.isspace())
    return " ".join(kept.split())


def arguments_for(command: Routine, subject: str, machine: Machine) -> list[Record | None]:
    """A whole name comes before the start of one, and a record made in play before an entry."""
    if not (wanted := folded(subject)) or not command.parameters:
        return [None for _ in command.parameters]
    records = [
        *machine.records.values(),
        *(record for record, _, _ in RestorePoint(machine).fields),
    ]
    fitting = (
        record
        for record in dict.fromkeys(records)
        if types.fits(machine.kind_of(record), command.parameters[0].type)
    )
    named = {record.label(): record for record in fitting}
    for ending in (" ", ""):
        found = [
            name
            for name, record in named.items()
            if f" {wanted}{ending}" in f" {folded(name)} {folded(record.id)} "
        ]
        found = [name for name in found if folded(name) == wanted] or found
        if len(found) == 1:
            return [named[found[0]]]
        if found:
            raise BadAnswer(f"`{subject[:40]}` could be {either(found)}.")
    raise BadAnswer(f"`{command}` has nothing to show for `{subject[:40]}`.")
