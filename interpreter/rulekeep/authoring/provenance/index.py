"""What the packs declare, by sort, for a modder who does not yet know what to ask about."""

from __future__ import annotations

from collections.abc import Iterable

from rulekeep.authoring.provenance.parts import Contribution, Part
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import (
    Collection,
    Condition,
    Question,
    Routine,
    Tuple,
    Variable,
    signature_of,
)
from rulekeep_dsl.typed.types import Enumeration, Kind, Symbol


def index(program: Program) -> dict[str, Part]:
    """What is private, or is declared in a `tests` folder, is left out."""

    def routines(role: Role) -> Iterable[Routine]:
        return program.routines.where(role, lambda routine: routine.role is role)

    sorts: dict[str, Iterable[Symbol]] = {
        "collections": program.entries,
        "kinds": [symbol for symbol in program.kinds if not isinstance(symbol, Condition)],
        "enums": program.enums,
        "tuples": program.tuples,
        "settings": program.settings,
        "states": program.kept_as(Storage.STATE),
        "journals": program.kept_as(Storage.JOURNAL),
        "conditions": program.conditions,
        "events": program.events,
        "values": routines(Role.VALUE),
        "rules": routines(Role.RULE),
        "views": routines(Role.VIEW),
        "questions": program.questions,
        "policies": program.policies,
        "commands": program.commands,
    }
    return {
        sort: Part(sort, "index", None, (), tuple(map(_line, listed)))
        for sort, symbols in sorts.items()
        if (listed := sorted(filter(program.is_offered, symbols), key=str))
    }


def _line(symbol: Symbol) -> Part:
    return Part(symbol.name, "name", _summary(symbol), (Contribution("declare", symbol.span),))


def _summary(symbol: Symbol) -> str:
    match symbol:
        case Routine() | Question() | Tuple():
            return signature_of(symbol)
        case Condition():
            return f"on {symbol.bearer.type}"
        case Kind():
            return ", ".join(field.name for field in symbol.fields)
        case Enumeration():
            return ", ".join(member.name for member in symbol.members)
        case Collection():
            return f"{len(symbol.entries)} of {symbol.kind}"
        case Variable():
            return str(symbol.type)
    return symbol.doc.text
