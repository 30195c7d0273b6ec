"""Declares enums, kinds and conditions, with what mods add to them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from rulekeep_dsl import limits
from rulekeep_dsl.checker import conflicts, written_types
from rulekeep_dsl.checker.context import Checker, noun
from rulekeep_dsl.checker.declarations import tuples
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.checker.statements.code_fields import CodeFields
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.program import Computed
from rulekeep_dsl.typed.symbols import Collection, Condition, Local, Routine, Variable
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, Kind, ListOf, Member

RESERVED_COLLECTIONS = ("patch", "settings")
_RESERVED_FIELDS = {
    "id": "every record has an `id` already",
    "based_on": "YAML uses `based_on` itself",
}
_STACKING = ("keep", "replace", "stack")


class Kinds:
    """Names come first, then fields, and defaults last, as each needs the one before."""

    def __init__(self, checker: Checker, code: CodeFields) -> None:
        self._code = code
        self._checker = checker
        self._program = checker.program
        self._defaults: list[tuple[Kind, Field, s.Field]] = []
        self.conditions: dict[Condition, list[s.Condition]] = {}
        """Each with the declarations that its traits are taken from."""

    def declare(self, declarations: Sequence[s.Declaration]) -> None:
        declared = [(node, symbol) for node in declarations if (symbol := self._name(node))]
        tuples.declare(self._checker, declarations)
        for node, kind in declared:
            if isinstance(node, s.Kind) and isinstance(kind, Kind):
                self._place(kind, node)
        for _, kind in declared:
            if isinstance(kind, Kind) and any(islice(kind.lineage, limits.BASES + 1, None)):
                message = f"a chain of `extends` can have at most {limits.BASES} kinds"
                self._checker.error(Code.LIMIT, message, kind.span)
                kind.parent = None
        kinds = [(node, kind) for node, kind in declared if isinstance(kind, Kind)]
        for node, kind in sorted(kinds, key=lambda pair: len(list(pair[1].lineage))):
            if isinstance(kind, Condition) and isinstance(node, s.Condition):
                self._condition(kind, node)
            elif isinstance(node, s.Kind):
                self._add_fields(kind, node.fields)
        for node in declarations:
            self._extend(node)
        for condition, changes in self._changes(declarations).items():
            self._change(condition, changes)

    def _name(self, node: s.Declaration) -> Enumeration | Kind | None:
        symbol: Enumeration | Kind
        match node:
            case s.Enum():
                symbol = Enumeration(*node.named)
                self._add_members(symbol, node.members, must_place=False)
            case s.Kind():
                symbol = Kind(*node.named)
            case s.Condition():
                label = node.label or s.label_of(node.name)
                symbol = Condition(*node.named, label=label)
            case _:
                return None
        self._checker.check_usable(node.name)
        return symbol if self._checker.declare(self._program.types, symbol) else None

    def _place(self, kind: Kind, node: s.Kind) -> None:
        parent = node.parent and written_types.resolve_kind(self._checker, node.parent)
        if node.parent and parent and (kind in parent.lineage or isinstance(parent, Condition)):
            message = f"`{kind}` cannot extend `{parent}`, which is a condition or leads back to it"
            self._checker.error(Code.CYCLE, message, node.parent.span)
        else:
            kind.parent = parent
        if name := node.collection:
            self._checker.check_usable(name)
            if name.text in RESERVED_COLLECTIONS:
                self._checker.error(
                    Code.RESERVED_NAME, f"patches use `{name.text}` themselves", name.span
                )
            collection = Collection(name.text, name.span, node.doc, kind)
            if self._checker.declare(self._program.variables, collection):
                self._program.entries[collection] = Namespace(noun(kind))

    def _extend(self, node: s.Declaration) -> None:
        if isinstance(node, s.ExtendKind):
            if kind := written_types.resolve_kind(self._checker, node.name):
                self._add_fields(kind, node.fields)
        elif isinstance(node, s.ExtendEnum):
            found = self._checker.look_up(self._program.types, node.name)
            if isinstance(found, Enumeration):
                self._add_members(found, node.members, must_place=True)
            elif found:
                self._checker.error(Code.TYPE, f"`{found}` is not an enum", node.name.span)

    def _add_members(
        self, enum: Enumeration, nodes: Iterable[s.EnumMember], *, must_place: bool
    ) -> None:
        known = Namespace.of(f"member of {enum}", enum.members)
        for node in nodes:
            self._checker.check_usable(node.name)
            member = Member(
                node.name.text, node.name.span, s.Doc(), node.label or s.label_of(node.name)
            )
            place = len(enum.members)
            if node.neighbour and (neighbour := self._checker.look_up(known, node.neighbour)):
                place = enum.members.index(neighbour) + (node.side == "after")
            elif must_place and not node.neighbour:
                hint = f"write `{member} after {enum.members[-1]}`, for example"
                self._checker.error(
                    Code.SYNTAX, "an added member must name its place", node.span, hint
                )
            if self._checker.declare(known, member, owner=enum):
                enum.members.insert(place, member)

    def _add_fields(self, kind: Kind, nodes: Iterable[s.Field | s.Broken]) -> None:
        checker = self._checker
        family = [relative for relative in self._program.kinds if kind in relative.lineage]
        known = Namespace.of(
            "field", {field: None for relative in family for field in relative.fields}
        )
        for node in nodes:
            if isinstance(node, s.Broken):
                checker.doubtful.update(node.words[:2])
                continue
            type_ = written_types.resolve_field(checker, node.type)
            field = Field(*node.named, type_, node.changing)
            if field.name in _RESERVED_FIELDS:
                checker.error(Code.RESERVED_NAME, _RESERVED_FIELDS[field.name], field.span)
            elif node.changing and isinstance(type_, CodeType):
                checker.error(Code.TYPE, "a field that holds code cannot be `changing`", node.span)
            elif checker.declare(known, field, owner=kind):
                kind.own_fields.append(field)
                self._defaults.append((kind, field, node))

    def _condition(self, condition: Condition, node: s.Condition) -> None:
        def party(role: str, name: s.Name | None) -> Field:
            kind = written_types.resolve_kind(self._checker, name) if name else types.RECORD
            field = Field(role, condition.span, s.Doc(), kind or types.UNKNOWN, changing=False)
            self._checker.note_former_names(field, condition)
            condition.own_fields.append(field)
            return field

        self.conditions[condition] = [node]
        condition.bearer = party("bearer", node.bearer)
        condition.source = node.source and party("source", node.source)
        condition.active = Variable(
            condition.name, condition.span, node.doc, Storage.ACTIVE, ListOf(condition)
        )
        condition.active.earlier = condition.earlier
        self._program.initial[condition.active] = t.Const(condition.span, condition.active.type, ())
        self._add_traits(condition, node)

    def _changes(self, nodes: Sequence[s.Declaration]) -> dict[Condition, list[s.ChangeCondition]]:
        """Each `extend condition` and `replace condition`, by what it changes."""
        found: dict[Condition, list[s.ChangeCondition]] = defaultdict(list)
        for node in s.only(s.ChangeCondition, nodes):
            if condition := written_types.resolve_condition(self._checker, node.name):
                self._check_parties(condition, node.written)
                found[condition].append(node)
        return found

    def _check_parties(self, condition: Condition, node: s.Condition) -> None:
        for name, field in (node.bearer, condition.bearer), (node.source, condition.source):
            kind = name and written_types.resolve_kind(self._checker, name)
            if name and kind and kind is not (field and field.type):
                message = f"who bears and who causes `{condition}` cannot be changed"
                self._checker.error(Code.TYPE, message, name.span, "leave this out")

    def _change(self, condition: Condition, changes: Sequence[s.ChangeCondition]) -> None:
        """A replacement keeps the fields, since other packs' code gives and reads them."""
        replacements = [change.name for change in changes if change.replaces]
        conflicts.settled(self._checker, replacements, f"`{condition}` is replaced twice")
        for change in conflicts.replacements_first(self._checker, changes, lambda it: it.replaces):
            if change.replaces:
                self.conditions[condition].clear()
                condition.stacking = Condition.stacking
                condition.label = change.written.label or condition.label
                condition.doc = condition.doc if change.doc == s.Doc() else change.doc
            self.conditions[condition].append(change.written)
            self._add_traits(condition, change.written)

    def _add_traits(self, condition: Condition, node: s.Condition) -> None:
        for trait in node.traits:
            if isinstance(trait, s.Field) and self._is_restated(condition, trait):
                continue
            if isinstance(trait, s.Field | s.Broken):
                self._add_fields(condition, [trait])
        for stacking in s.only(s.Stacking, node.traits):
            rule = stacking.rule
            condition.stacking = rule.text
            if rule.text not in _STACKING:
                self._checker.unknown("stacking rule", rule, [], _STACKING)

    def _is_restated(self, condition: Condition, node: s.Field) -> bool:
        """A field that a required pack gave the condition. Only its default can change."""
        field = self._checker.find_field(condition, node.name)
        if not field or field.pack == node.span.pack:
            return False
        written = written_types.resolve_field(self._checker, node.type), node.changing
        if written != (field.type, field.changing):
            message = f"`{field}` must stay as `{field.pack}` declares it"
            self._checker.error(Code.TYPE, message, node.span, "", ("it is declared", field.span))
        elif node.default:
            self._defaults.append((condition, field, node))
        return True

    def check_defaults(self) -> None:
        def makes_record(written: tuple[Kind, Field, s.Field]) -> bool:
            """Whether the default has a `new`, and so needs the defaults of other fields."""
            default = written[2].default
            return bool(default and re.search(r"\bnew\b", default.span.text))

        for kind, field, node in sorted(self._defaults, key=makes_record):
            if default := self._default(kind, field, node):
                self._program.defaults[field] = default

    def _default(self, kind: Kind, field: Field, node: s.Field) -> t.Const | Computed | None:
        if isinstance(field.type, CodeType):
            if node.default is None and field.type.result is not types.NOTHING:
                return None
            body = (s.Return(node.default.span, node.default),) if node.default else ()
            return self._code.add(kind, field, node.span, body)
        if node.default is None:
            return lookups.empty(field.type, field.span)
        above = kind.fields[: kind.fields.index(field)]
        inputs = {
            Local(earlier.name, earlier.type, earlier.span): earlier
            for earlier in above
            if not isinstance(earlier.type, CodeType)
        }
        routine = Routine(
            f"{kind}.{field}", field.span, field.doc, Role.DEFAULT, tuple(inputs), field.type
        )
        value = CodeScope.of(self._checker, routine).expect(node.default, field.type)
        if isinstance(value, t.Const):
            return value
        used = {part.local for part in t.each(t.Get, value)}
        routine.parameters = tuple(local for local in inputs if local in used)
        self._program.bodies[routine] = (t.Return(value.span, value),)
        return Computed(routine, tuple(inputs[local] for local in routine.parameters))
