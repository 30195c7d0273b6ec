"""Finds what uses each entry, and which entries the packs could not do without."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from rulekeep.ir.graphs import reached
from rulekeep.ir.optimise.settled import Place
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Entry, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, DICE, INT, TEXT, ListOf, MapOf, Struct, Type

SKIPPABLE = t.Evaluate | t.SetField | t.SetVariable
"""Such a statement is left out along with an entry that it hands on."""


def less(value: t.Value, type_: Type, absent: Collection[Entry]) -> t.Value:
    """The value as it would be written without these entries, wherever it can do without them."""
    if value is None:
        return None
    match type_:
        case types.Optional(inner):
            return None if _is_among(value, absent) else less(value, inner, absent)
        case ListOf(item):
            return tuple(less(each, item, absent) for each in value if not _is_among(each, absent))
        case MapOf(_, item):
            kept = (key for key in value if not _is_among(key, absent))
            return {key: less(value[key], item, absent) for key in kept}
        case Struct(parts=parts):
            return tuple(less(each, of, absent) for each, (_, of) in zip(value, parts, strict=True))
    return value


def _is_among(value: t.Value, entries: Collection[Entry]) -> bool:
    return isinstance(value, Entry) and value in entries


def _is_written_out(constant: t.Const, main: Routine) -> bool:
    """Whether it is a list or a map in EXPR itself, and not a collection's name or a default."""
    return main.span.holds(constant.span) and constant.span.text.startswith(("[", "{"))


def is_character(entry: Entry) -> bool:
    """Whether play changes more of it than what it is called, as with a hero or a quest.

    What a further pack adds to its kind, such as a count of how many are left, does not make it so.
    """
    return any(
        field.changing and field.type is not TEXT and field.pack == kind.pack
        for kind in entry.kind.lineage
        for field in kind.own_fields
    )


class Uses:
    """`added` are the entries of collections that some packs declare.

    `fixed` says why each of those that cannot be taken out cannot. `holders` are the entries of
    collections that hold each in a field, however deeply; with None for a setting or a state.
    `demanded` are those that are held in any of `demands`, the places that only ask for them,
    or in any of `costs`, the records that are written inside such places.
    """

    def __init__(self, program: Program, main: Routine, packs: Collection[str]) -> None:
        self._program = program
        listed = [entry for collection in program.entries for entry in collection.entries]
        self.added = [e for e in listed if e.pack in packs and not program.is_fixture(e.span)]
        self.holders: dict[Entry, set[Entry | None]] = defaultdict(set)
        self.fixed: dict[Entry, str] = {}
        surveys = (each for each, of in program.surveys.items() if of.field in program.demands)
        self.demands: set[Place] = {*program.demands, *surveys}
        self.demanded: set[Entry] = set()
        self.costs: set[Entry] = set()
        self._added, self._listed = set(self.added), set(listed)
        self._holds: dict[Entry | None, list[Entry]] = defaultdict(list)
        constants = list(program.each(t.Const, [main]))
        named = [it.value for it in constants if isinstance(it.value, Entry)]
        lists = tuple(it.value for it in constants if _is_written_out(it, main))
        for entry in *named, *t.entries_in(lists):
            self._fix(entry, "EXPR names it")
        needs = [need for entry in listed for need in self._note_fields(entry, entry)]
        for variable, start in program.initial.items():
            if variable not in program.surveys:
                needs += self._note(None, start, variable, f"`{variable}`")
        for field, default in program.defaults.items():
            if isinstance(default, t.Const):
                needs += self._note(None, default, field, f"the default of `{field}`")
        for entry in named:
            self._fix_scene(entry)
        for entry, where in needs:
            self._fix(entry, f"{where} cannot do without it")
        for routine in self._reached(main):
            for node in self._kept_in(program.bodies[routine]):
                for entry in t.entries_in(less(node.value, node.type, self._added)):
                    self._fix(entry, f"the rules depend on it, at {node.span}")

    def is_demand(self, place: Place, record: Entry | None) -> bool:
        """Whether a variable, or that field of the record, only asks for what it holds."""
        return place in self.demands or record in self.costs

    def related(self, entry: Entry, among: Collection[Entry]) -> set[Entry]:
        """Those of `among` that hold it or that it holds, directly or through others."""

        def through(links: Mapping[Any, Iterable[Any]]) -> list[Entry]:
            return reached([entry], lambda each: self._added.intersection(links.get(each, ())))

        found = through(self.holders) + through(self._holds)
        return {each for each in found if each in among and each is not entry}

    def handed_on(self, node: Node) -> Iterator[t.Const]:
        """The constants in the code whose entries may be kept or acted on, and not only read."""
        match node:
            case t.Const():
                yield node
            case t.Aside() | t.Log() | t.GetField(record=t.Const()):
                pass
            case t.Typed() if node.type in (BOOL, INT, TEXT, DICE) and self._only_reads(node):
                pass
            case t.Op(primitive=P.LIST, type=ListOf()):
                for item in node.operands:
                    yield from () if isinstance(item, t.Const) else self.handed_on(item)
            case _:
                for child in t.children(node):
                    yield from self.handed_on(child)

    def _kept_in(self, nodes: Iterable[Node]) -> Iterator[t.Const]:
        """Those that are handed on where they cannot be left out."""
        for node in nodes:
            if isinstance(node, t.If | t.For | t.Loop):
                yield from self._kept_in(t.children(node))
            elif not isinstance(node, SKIPPABLE):
                yield from self.handed_on(node)

    def _only_reads(self, value: t.Typed) -> bool:
        program, acting = self._program, Effect.CHANGES | Effect.ASKS
        return not any(
            isinstance(node, t.Ask | t.SetField | t.SetVariable)
            or any(program.effects[callee] & acting for callee in program.callees(node))
            for node in t.walk(value)
        )

    def _reached(self, main: Routine) -> list[Routine]:
        """Leaves out what only fills a menu or answers it, since an option can be withheld."""
        program = self._program
        several = (question.several for question in program.questions)
        return reached(
            [main, *(each.options for each in several if each)],
            lambda rule: (to for to in program.called_by(rule) if to.role is not Role.QUESTION),
        )

    def _note_fields(self, owner: Entry, entry: Entry) -> Iterator[tuple[Entry, str]]:
        for field, given in self._program.content[entry].items():
            yield from self._note(owner, given, field, f"`{entry}.{field}`", entry)
            for inner in t.entries_in(given.value):
                if inner not in self._listed and inner.name.startswith(f"{entry}.{field}"):
                    if self.is_demand(field, entry):
                        self.costs.add(inner)
                    yield from self._note_fields(owner, inner)

    def _note(
        self,
        owner: Entry | None,
        given: t.Const,
        place: Place,
        where: str,
        record: Entry | None = None,
    ) -> list[tuple[Entry, str]]:
        """Notes what the value holds, and gives those that it cannot do without."""
        held = [entry for entry in t.entries_in(given.value) if entry in self._added]
        for entry in held:
            if entry is not owner:
                self.holders[entry].add(owner)
                self._holds[owner].append(entry)
        if self.is_demand(place, record):
            self.demanded.update(held)
            return []
        needed = t.entries_in(less(given.value, place.type, self._added)) if held else ()
        return [(entry, where) for entry in needed]

    def _fix_scene(self, named: Entry) -> None:
        """What it holds, and the characters in that, are the test, and not what is tested."""
        scene = list(dict.fromkeys(self._holds[named]))
        for entry in scene:
            self._fix(entry, f"it is part of `{named}`, which EXPR names")
            scene += (e for e in self._holds[entry] if is_character(e) and e not in scene)

    def _fix(self, entry: Entry, reason: str) -> None:
        if entry in self._added:
            self.fixed.setdefault(entry, reason)
