"""Finds the record that a player names after a command, as in `sheet sil`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from rulekeep.languages import ORIGINAL, Language
from rulekeep.play.spelling import folded, is_unspaced, spellings
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.phrases import any_of, phrase
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import BadAnswer
from rulekeep.runtime.values import Record, label_called
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine

_LONGEST_QUOTED = 40


def command_called(command: Routine) -> str:
    """The words that a player types for one of the packs' commands."""
    return label_called(command.name.replace("_", " "), "command", command.pack)


def arguments_for(command: Routine, subject: str, machine: Machine) -> list[Record | None]:
    if not folded(subject) or not command.parameters:
        return [None for _ in command.parameters]
    return [_record_called(command, subject, machine, ORIGINAL)]


def original_name(command: Routine, subject: str, machine: Machine, language: Language) -> str:
    """The name that the rules have for the record which is called this in a language."""
    if not folded(subject) or not command.parameters:
        return subject
    return _record_called(command, subject, machine, language).label()


def _record_called(command: Routine, subject: str, machine: Machine, language: Language) -> Record:
    """A whole word comes before the start of one, and a record made in play before an entry."""
    records = [
        *machine.records.values(),
        *(record for record, _, _ in RestorePoint(machine).fields),
    ]
    fitting = (
        record
        for record in dict.fromkeys(records)
        if types.fits(machine.kind_of(record), command.parameters[0].type)
    )
    named = {language(record.label()): record for record in fitting}
    by_name = {name: " ".join(spellings(name)) for name in named}
    by_id = {name: f"{folded(each.label())} {folded(each.id)}" for name, each in named.items()}
    wanted, typed = folded(subject), subject[:_LONGEST_QUOTED]
    start = wanted if is_unspaced(wanted) else f" {wanted}"
    for words, known in product((f"{start} ", start), (by_name, by_id)):
        found = [name for name in named if words in f" {known[name]} "]
        found = [name for name in found if folded(name) == wanted] or found
        if len(found) == 1:
            return named[found[0]]
        if found:
            raise ambiguity(typed, found)
    name = command_called(command)
    raise BadAnswer(
        phrase("`{command}` has nothing to show for `{typed}`.", command=name, typed=typed)
    )


def ambiguity(typed: str, names: Iterable[str]) -> BadAnswer:
    return BadAnswer(phrase("`{typed}` could be {names}.", typed=typed, names=any_of(names)))
