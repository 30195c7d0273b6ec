"""Works out the YAML that stands for each entry: its base's fields, its own, then its patches."""

from __future__ import annotations

from functools import partial

from rulekeep_dsl import limits
from rulekeep_dsl.checker.content import patches, paths
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import AppliedPatch, Patch
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.types import Field, Kind, Type, present

BASED_ON = "based_on"
_COPIED_PER_USE = 100


class Inheritance:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._resolved: dict[Entry, d.Data] = {}
        self._chain: set[Entry] = set()
        self._depth = 0
        self._allowance = limits.COPIED_VALUES
        self._uses: set[d.Scalar] = set()
        self._refused: set[d.Data] = set()
        self._reached: dict[Entry | Variable, set[Span]] = {}
        """The `*` patches that have changed each, be it through its base."""
        self.written: dict[Entry, d.Data] = {}
        self.aimed: dict[Entry | Variable, list[Patch]] = {}
        self.excused: set[Patch] = set()
        """Patches that are not at fault if they cannot apply."""

    @property
    def is_spent(self) -> bool:
        """Whether so much has been copied, or has gone wrong, that reading should stop."""
        return self._allowance < 0 or self._checker.problems.is_full

    def entry(self, entry: Entry) -> d.Data:
        """Its line of bases is resolved from the far end, so that no length is too deep."""
        line = [] if entry in self._resolved else [entry]
        self._chain.update(line)
        while line and (base := self._written_base(line[-1])) and base not in self._resolved:
            line.append(base)
            self._chain.add(base)
        self._depth += 1
        for heir in reversed(line):
            self._resolved[heir] = self.patched(heir, heir.kind, self.written[heir])
            self._chain.remove(heir)
        self._depth -= 1
        return self._resolved[entry]

    def _written_base(self, entry: Entry) -> Entry | None:
        name = d.value_at(self.written[entry], BASED_ON)
        return name and self._base(entry.kind, name)

    def patched(self, target: Entry | Variable, type_: Type, data: d.Data) -> d.Data:
        """An entry takes its base's fields first, and again whenever it is set as a whole."""
        program, reached = self._checker.program, self._reached.setdefault(target, set())
        data, inherited, own = self._start(target, data)
        for patch in self.aimed.get(target, ()):
            if patch.span in inherited and not patch.overwrites:
                aim = paths.along(program, type_, patch.path[2:])
                if all(paths.along(program, type_, path) != aim[: len(path)] for path in own):
                    reached.add(patch.span)
                    continue
            applier = patches.Applier(self._checker, patch, self.inherit)
            try:
                data = applier.at(type_, data, patch.path[2:]) or data
            except patches.CannotApply as refusal:
                is_idle = patch.reaches_all and isinstance(refusal, patches.NothingThere)
                lacks_base = d.value_at(data, BASED_ON) in self._refused
                if refusal.reason and not (is_idle or lacks_base or patch in self.excused):
                    whom = f" to `{target}`" if patch.reaches_all else ""
                    message = f"this patch cannot apply{whom}: {refusal.reason}"
                    self._checker.error(Code.PATCH, message, patch.span, refusal.hint)
                continue
            program.changes.setdefault(target, []).append(AppliedPatch(patch, applier.before))
            if patch.reaches_all:
                reached.add(patch.span)
            if patch.operation == "set" and patch.is_whole:
                data, inherited, own = self._start(target, data)
            elif patch.overwrites and not patch.is_whole:
                own.append(patch.path[2:])
        return data

    def _start(
        self, target: Entry | Variable, data: d.Data
    ) -> tuple[d.Data, set[Span], list[tuple[s.Name, ...]]]:
        """With its base's fields; the `*` patches that came in those; the paths that it gives."""
        if not isinstance(target, Entry):
            return data, set(), []
        bases = self._checker.program.bases
        bases.pop(target, None)
        whole = self._inherit_whole(target, data)
        if target not in bases:
            return whole, set(), []
        return whole, self._reached[bases[target]], [_steps(key) for key, _ in d.pairs_of(data)]

    def _inherit_whole(self, entry: Entry, data: d.Data) -> d.Data:
        if not isinstance(data, d.Mapping):
            return data
        if not (name := data.get(BASED_ON)):
            return self._with_dotted(entry.kind, data, has_base=False)
        if (base := self._base(entry.kind, name)) and base.kind not in entry.kind.lineage:
            message = f"`{base}` is a {base.kind}, which has fields that a {entry.kind} has not"
            self._checker.error(Code.TYPE, message, name.span)
            self._refused.add(name)
        elif base:
            self._checker.program.bases[entry] = base
            return self._with_dotted(entry.kind, self._merged(base, data), has_base=True)
        return data

    def inherit(
        self, kind: Kind, data: d.Mapping, heir: Entry | None = None
    ) -> tuple[Kind, d.Mapping]:
        """For a record inside another. It takes its base's kind, if that is the narrower."""
        name = data.get(BASED_ON)
        if base := name and self._base(kind, name):
            kind, data = base.kind if kind in base.kind.lineage else kind, self._merged(base, data)
            if heir:
                self._checker.program.bases[heir] = base
        return kind, self._with_dotted(kind, data, has_base=name is not None)

    def _with_dotted(self, kind: Kind, data: d.Mapping, *, has_base: bool) -> d.Mapping:
        """A key such as `hatch.into` sets that one place inside a field, and leaves the rest.

        Where there is a base, an id on the way that it lacks is taken for a slip.
        """
        dotted = [(key, value) for key, value in data if "." in key.text]
        if not dotted or BASED_ON in data.pairs:
            return data
        data = d.Mapping(
            data.span, {t: pair for t, pair in data.pairs.items() if pair not in dotted}
        )
        for key, value in dotted:
            patch = Patch(key.span, _steps(key), "set", value)
            try:
                applier = patches.Applier(
                    self._checker, patch, self.inherit, is_dotted_key=True, makes_ids=not has_base
                )
                changed = applier.at(kind, data, patch.path)
                data = changed if isinstance(changed, d.Mapping) else data
            except patches.CannotApply as refusal:
                if refusal.reason:
                    self._checker.error(Code.UNKNOWN_FIELD, refusal.reason, key.span, refusal.hint)
        return data

    def _base(self, kind: Kind, name: d.Data) -> Entry | None:
        """A `based_on` that is refused stays in the fields, and is not tried again by its heirs."""
        base = None if name in self._refused else self._find_base(kind, name)
        if base is None:
            self._refused.add(name)
        return base

    def _find_base(self, kind: Kind, name: d.Data) -> Entry | None:
        checker = self._checker
        if not isinstance(name, d.Scalar) or name.is_null:
            checker.error(Code.TYPE, f"expected an id, found {d.describe(name)}", name.span)
            return None
        base = _relative(checker, kind, name)
        if base in self._chain:
            message = f"`{base}` cannot be based on itself, even through others"
            checker.error(Code.CYCLE, message, name.span)
        elif self._depth > limits.BASES:
            message = f"patches can give a `based_on` to at most {limits.BASES} entries in a chain"
            checker.error(Code.LIMIT, message, name.span)
        else:
            return base
        return None

    def _merged(self, base: Entry, data: d.Mapping) -> d.Mapping:
        inherited = resolved.pairs if isinstance(resolved := self.entry(base), d.Mapping) else {}
        if self.is_spent:
            return data
        own = {key: pair for key, pair in data.pairs.items() if key != BASED_ON}
        field_of = partial(paths.step_in, self._checker.program, base.kind)
        given = {field_of(key): (key, value) for key, value in own.values()}
        for key, theirs in inherited.values():
            if isinstance(field := field_of(key), Field) and field in given:
                self._note_loss(field, *given[field], theirs)
        copied = {
            f"{base.key} {text}" if text in own else text: (key, value)
            for text, (key, value) in inherited.items()
            if field_of(key) not in given
        }
        if (use := data.pairs[BASED_ON][0]) not in self._uses:  # A copied use earns nothing.
            self._uses.add(use)
            self._allowance += _COPIED_PER_USE
        self._allowance -= sum(d.weight(value) for _, value in copied.values())
        if self._allowance < 0:
            message = f"`based_on` can copy at most {limits.COPIED_VALUES:,} values"
            hint = "keep what is large in an entry of its own, and refer to that"
            self._checker.error(Code.LIMIT, message, use.span, hint)
        return d.Mapping(data.span, copied | own)

    def _note_loss(self, field: Field, key: d.Scalar, ours: d.Data, theirs: d.Data) -> None:
        if not (isinstance(ours, d.Mapping) and isinstance(theirs, d.Mapping)):
            return
        lost = [name for name in theirs.pairs if name not in ours.pairs]
        is_partial = lost and ours.pairs and BASED_ON not in ours.pairs
        if is_partial and isinstance(present(field.type), Kind):
            message = f"this replaces the base's whole `{field}`, so its `{lost[0]}` is lost"
            first = next(iter(ours.pairs))
            hint = f"to change one field and keep the rest, write `{field}.{first}:`"
            self._checker.problems.warning(Code.REPLACED_WHOLE, message, key.span, hint)


def _steps(key: d.Scalar) -> tuple[s.Name, ...]:
    return tuple(s.Name(key.span, step) for step in key.text.split(".")[: limits.PATH_STEPS])


def by_path(checker: Checker, name: s.Name) -> Entry | None:
    """The entry written as `collection.id`. An unknown one is reported."""
    owner, _, id_ = name.text.partition(".")
    collections = Namespace.of("collection", checker.program.entries)
    if not (collection := checker.look_up(collections, s.Name(name.span, owner))):
        return None
    return checker.look_up_entry(checker.program.entries[collection], s.Name(name.span, id_))


def _relative(checker: Checker, kind: Kind, name: s.Name) -> Entry | None:
    """The entry of that name whose kind is this one, or else extends it or is extended by it."""

    def is_related(other: Entry) -> bool:
        return kind in other.kind.lineage or other.kind in kind.lineage

    if "." in name.text:
        found = by_path(checker, name)
        if found and not is_related(found):
            checker.error(Code.TYPE, f"expected {kind}, found {found.kind}", name.span)
            return None
        return found
    called = [entry for ids in checker.program.entries.values() for entry in ids.called(name.text)]
    alike = [entry for entry in called if entry.kind is kind]
    found = checker.find(alike, name) or checker.find(filter(is_related, called), name)
    if found is None:
        checker.unknown_entry(kind, name)
    return found
