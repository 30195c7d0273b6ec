"""Everything that the checker learned from a set of packs."""

from __future__ import annotations

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.packs.patch import AppliedPatch
from rulekeep_dsl.packs.renames import Renames
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.destinations import Assigned
from rulekeep_dsl.typed.names import Namespace, Visibility
from rulekeep_dsl.typed.outline import Declaration, Reaction
from rulekeep_dsl.typed.symbols import (
    Collection,
    Condition,
    Effect,
    Entry,
    Local,
    Policy,
    Question,
    Routine,
    Tuple,
    Variable,
)
from rulekeep_dsl.typed.types import Enumeration, Field, Kind, Struct, Symbol


@dataclass(frozen=True, slots=True)
class Computed:
    """A default that is worked out from the fields above it, which are the routine's parameters."""

    routine: Routine
    inputs: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Survey:
    """All the values of a field in the entries of a kind, and those that rules have `made`."""

    kind: Kind
    field: Field
    made: tuple[t.Value, ...] = ()


@dataclass(frozen=True, slots=True)
class Carrier:
    """A line of `carried`: the rule that takes what a save holds under any of these keys."""

    pack: str
    path: str
    keys: frozenset[str]
    rule: Routine

    @property
    def is_for_field(self) -> bool:
        return "." in self.path


class Bodies(UserDict[Routine, Any]):
    """Those of a stored program. A body may stand as a function that unpacks its whole file's."""

    def __getitem__(self, routine: Routine) -> Any:
        body = self.data[routine]
        return body()[routine] if callable(body) else body

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


@dataclass
class Program:
    """Lists are in load order: by pack, then by file path, then as written.

    Nothing changes it once it is checked, so any number of runs and threads can share it.
    """

    manifests: list[Manifest] = field(default_factory=list)
    identity: tuple[str, ...] = ()
    """Tells the packs' code from any other. `changed_bodies` has all that was done to it since."""
    visibility: Visibility = field(default_factory=Visibility)
    renames: Renames = field(default_factory=Renames)
    former_parameters: dict[Local, list[str]] = field(default_factory=dict)
    """The names that each renamed parameter has had."""
    carriers: list[Carrier] = field(default_factory=list)

    types: Namespace[Enumeration | Kind] = field(default_factory=lambda: Namespace("type"))
    tuples: Namespace[Tuple] = field(default_factory=lambda: Namespace("type"))
    routines: Namespace[Routine] = field(default_factory=lambda: Namespace("rule"))
    events: Namespace[Routine] = field(default_factory=lambda: Namespace("event"))
    commands: Namespace[Routine] = field(default_factory=lambda: Namespace("command"))
    questions: Namespace[Question] = field(default_factory=lambda: Namespace("question"))
    policies: Namespace[Policy] = field(default_factory=lambda: Namespace("policy"))
    variables: Namespace[Variable | Collection] = field(default_factory=lambda: Namespace("name"))
    entries: dict[Collection, Namespace[Entry]] = field(default_factory=dict)
    inner_entries: dict[tuple[Entry, Field], Namespace[Entry]] = field(default_factory=dict)
    """Records that are written, by name, inside a list field of another."""

    tests: list[Routine] = field(default_factory=list)
    checks: list[Routine] = field(default_factory=list)
    invariants: list[Routine] = field(default_factory=list)
    goals: dict[Routine, Routine] = field(default_factory=dict)
    """For a rule, what says whether its result is the one that the players want."""
    default_policy: Policy | None = None
    rivals: list[tuple[Entry, ...]] = field(default_factory=list)
    """The participants of each side, if the packs say that there are sides."""
    demands: set[Field | Variable] = field(default_factory=set)
    """Those that ask for the entries that they hold, as a cost does, and do not give them."""

    declarations: list[Declaration] = field(default_factory=list)
    """What stands at the margin of the rules files."""
    reactions: list[Reaction] = field(default_factory=list)
    """The handlers, modifiers and `until` lines: the packs' own, and then the conditions'."""
    literal_tests: set[Span] = field(default_factory=set)
    """Each `if` and `elif` whose test is written as plain `true` or `false`."""

    bodies: dict[Routine, t.Block] | Bodies = field(default_factory=dict)
    loaded_bodies: dict[Routine, t.Block] | Bodies = field(default_factory=dict)
    """Those that `identity` stands for."""
    effects: dict[Routine, Effect] = field(default_factory=dict)
    preview_policies: dict[Routine, Policy] = field(default_factory=dict)
    added_dice: dict[Routine, Routine] = field(default_factory=dict)
    """For each value that dice are added to, the routine that gives those dice."""
    expected_failures: dict[Routine, str] = field(default_factory=dict)
    overrides: dict[Routine, list[Declaration]] = field(default_factory=dict)
    """Each `wrap` and `replace` of a rule, in the order applied."""
    defaults: dict[Field, t.Const | Computed] = field(default_factory=dict)
    parameter_defaults: dict[Local, t.Const] = field(default_factory=dict)
    implementations: dict[Field, list[Routine]] = field(default_factory=dict)
    initial: dict[Variable, t.Const] = field(default_factory=dict)
    """Every variable, with the value that it starts a run with."""
    content: dict[Entry, dict[Field, t.Const]] = field(default_factory=dict)
    """The fields that each entry gives. A value's span says which pack set it, and where."""
    changes: dict[Entry | Variable, list[AppliedPatch]] = field(default_factory=dict)
    """The patches of each entry and setting, in the order applied."""
    assigned: dict[str, Assigned] = field(default_factory=dict)
    """Where the value of each assignment has gone, by its full path."""
    numbers: dict[Span, Assigned] = field(default_factory=dict)
    """Where each plain number, or plain dice, in the data has gone."""
    surveys: dict[Variable, Survey] = field(default_factory=dict)
    """The settings that hold what `every(Kind.field)` gives."""
    bases: dict[Entry, Entry] = field(default_factory=dict)
    """What each entry with `based_on` is based on."""
    references: MutableSequence[tuple[Span, Symbol | Local]] = field(default_factory=list)
    """Each place where a name is used, and what it means there."""

    def extensible(self) -> Program:
        """A copy whose routines may be changed, and added to."""
        return replace(self, bodies=copy(self.bodies), effects=dict(self.effects), references=[])

    def changed_bodies(self) -> dict[Routine, t.Block]:
        """Those that have been added or replaced since it was loaded. It unpacks no others."""
        now, loaded = (getattr(each, "data", each) for each in (self.bodies, self.loaded_bodies))
        return {routine: body for routine, body in now.items() if body is not loaded.get(routine)}

    @property
    def kinds(self) -> list[Kind]:
        return [type_ for type_ in self.types if isinstance(type_, Kind)]

    @property
    def enums(self) -> list[Enumeration]:
        return [type_ for type_ in self.types if isinstance(type_, Enumeration)]

    @property
    def settings(self) -> list[Variable]:
        return self.kept_as(Storage.SETTING)

    def kept_as(self, role: Storage) -> list[Variable]:
        return [each for each in self.variables if isinstance(each, Variable) and each.role is role]

    @property
    def declaration_spaces(self) -> list[Namespace[Any]]:
        """Those of all that rules files name, but for variables and collections."""
        code: list[Namespace[Any]] = [self.routines, self.events, self.questions, self.commands]
        return [*code, self.policies, self.types, self.tuples]

    @property
    def conditions(self) -> list[Condition]:
        """The conditions, in the order that their reactions run: by pack, then by name."""
        found = [type_ for type_ in self.types if isinstance(type_, Condition)]
        return sorted(found, key=lambda kind: (self.rank(kind.pack), kind.name))

    @property
    def numbered_packs(self) -> set[str]:
        """Those that number their clauses, and so describe only their workings without a number."""
        rules = (each for each in self.declarations if each.is_for_the_book)
        return {part.pack for rule in rules for part in rule.with_parts if part.doc.clauses}

    def holding(self, kind: Kind) -> dict[Collection, Namespace[Entry]]:
        """The collections whose entries are of this kind, with their ids."""
        return {each: ids for each, ids in self.entries.items() if kind in each.kind.lineage}

    def named(self) -> Iterator[tuple[str, str, Symbol]]:
        """All that has a name of its own: its sort, and its path as `renamed` writes it."""
        for space in (*self.declaration_spaces, self.variables):
            yield from ((space.noun, symbol.name, symbol) for symbol in space if symbol.pack)
        for type_ in self.types:
            is_kind = isinstance(type_, Kind)
            for part in type_.own_fields if isinstance(type_, Kind) else type_.members:
                yield "field" if is_kind else "member", f"{type_}.{part}", part
        for ids in (*self.entries.values(), *self.inner_entries.values()):
            yield from (("entry", entry.name, entry) for entry in ids)

    def spellings(self, meaning: Symbol | Local) -> list[str]:
        """The last step of its name, and then of each name that it has had."""
        if isinstance(meaning, Local):
            return [meaning.name, *self.former_parameters.get(meaning, ())]
        return [path.rpartition(".")[2] for path in (meaning.name, *meaning.formerly)]

    def name_given(self, entry: Entry) -> t.Const | None:
        """What the entry writes in its kind's `name` field."""
        field = entry.kind.name_field
        return field and self.content.get(entry, {}).get(field)

    def place_in(self, struct: Struct, name: str) -> int | None:
        """The place of the part that has this name, or had it."""
        for place, (present, _) in enumerate(struct.parts):
            if name == present or name in self.renames.former_parts(struct.owner, present):
                return place
        return None

    def rank(self, pack: str) -> int:
        """The pack's place in the load order. The command line comes last."""
        names = [manifest.name for manifest in self.manifests]
        return names.index(pack) if pack in names else len(names)

    def is_fixture(self, span: Span) -> bool:
        """Whether it is in its pack's `tests` folder, and so is nothing that the pack offers."""
        if "tests" not in span.source.path.lower():
            return False
        own = (manifest for manifest in self.manifests if manifest.name == span.pack)
        return any(PurePath(span.source.path).is_relative_to(pack.folder / "tests") for pack in own)

    def is_offered(self, symbol: Symbol) -> bool:
        """Whether it is part of its pack's interface."""
        return bool(symbol.pack) and not (symbol.doc.is_private or self.is_fixture(symbol.span))

    def each(
        self, sort: type[t.AnyNode], among: Iterable[Routine] | None = None
    ) -> Iterator[t.AnyNode]:
        """Every node of one sort, in some routines or in all."""
        routines = self.bodies if among is None else among
        return (node for routine in routines for node in t.each(sort, *self.bodies[routine]))

    def rewritten(self, change: Callable[[Routine, t.Block], t.Block]) -> Program:
        """A copy in which each routine has the body that `change` makes of its own."""
        return replace(self, bodies={to: change(to, body) for to, body in self.bodies.items()})

    def manifest_of(self, pack: str) -> Manifest:
        return self.manifests[self.rank(pack)]

    def called_by(self, routine: Routine) -> list[Routine]:
        return [callee for node in t.walk(*self.bodies[routine]) for callee in self.callees(node)]

    def callees(self, node: Node) -> list[Routine]:
        """The routines that this one node may run. An `Ask` runs none until a policy is chosen."""
        if isinstance(node, t.Call | t.Go):
            return [node.routine]
        return self.implementations.get(node.field, []) if isinstance(node, t.CallField) else []
