"""Applies patches to YAML nodes, before they are read, so that every value keeps its place."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import floor

from rulekeep_dsl.checker.content import following, paths
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.types import CodeType, Enumeration, Kind, ListOf, MapOf, Type

Pairs = dict[str, tuple[d.Scalar, d.Data]]
Inherit = Callable[[Kind, d.Mapping], tuple[Kind, d.Mapping]]

_FACTOR = re.compile(r"([-+]?(?:[0-9]{1,9}/[1-9][0-9]{0,8}|[0-9]{0,9}\.?[0-9]{1,9})) *(%?)")


class CannotApply(Exception):
    """A patch does not fit its place. With no reason, the cause has been reported already."""

    def __init__(self, reason: str = "", hint: str = "") -> None:
        self.reason, self.hint = reason, hint


class NothingThere(CannotApply):
    """No fault in a patch of every entry, which passes over those that lack what it changes."""


def as_data(value: t.Value, type_: Type, span: Span) -> d.Data:
    """A constant as YAML would give it, so that a patch can build on a default."""
    match types.present(type_):
        case _ if value is None:
            return d.Scalar(span, "")
        case ListOf(item):
            return d.Sequence(span, tuple(as_data(part, item, span) for part in value))
        case types.Struct(parts=parts):
            keys = (d.Scalar(span, name) for name, _ in parts)
            items = (as_data(part, of, span) for (_, of), part in zip(parts, value, strict=True))
        case MapOf(key, item):
            keys = (d.Scalar(span, _spelt(name, key), "'") for name in value)
            items = (as_data(part, item, span) for part in value.values())
        case _:
            return d.Scalar(span, _spelt(value, type_), "'")
    return d.Mapping.of(span, zip(keys, items, strict=True))


def _spelt(value: t.Value, type_: Type) -> str:
    match types.present(type_):
        case Enumeration(members=members):
            return members[value].key
        case types.Struct(parts=parts):
            return ", ".join(_spelt(part, of) for (_, of), part in zip(parts, value, strict=True))
        case types.DiceOf():
            return re.sub(r"[{,]blank\b|\w+(\+\w+)+(?=[,}])", _face_as_code, str(value))
        case Kind():
            return f"{value.name.rpartition('.')[0]}.{value.pack}::{value.id}"
    return str(value)


def _face_as_code(face: re.Match[str]) -> str:
    return f"[{face[0].replace('+', ',')}]" if face[1] else f"{face[0][0]}none"


def _is_none(data: d.Data | None) -> bool:
    return isinstance(data, d.Scalar) and (data.is_null or data.text == "none")


def _factor(data: d.Data) -> Fraction | None:
    written = _FACTOR.fullmatch(data.text) if isinstance(data, d.Scalar) else None
    return Fraction(written[1]) / (100 if written[2] else 1) if written else None


class Applier:
    """Applies one patch. `before` is left as the place of the value that it met."""

    def __init__(
        self,
        checker: Checker,
        patch: Patch,
        inherit: Inherit,
        *,
        is_dotted_key: bool = False,
        makes_ids: bool = False,
    ) -> None:
        self._makes_ids = makes_ids
        self._is_dotted_key = is_dotted_key
        self._checker = checker
        self._patch = patch
        self._inherit = inherit
        self.before: Span | None = None

    def at(self, type_: Type, current: d.Data | None, path: Sequence[s.Name]) -> d.Data | None:
        """What stands here afterwards. None means nothing: it was removed."""
        type_ = types.present(type_)
        if type_ is types.UNKNOWN:
            raise CannotApply
        if not path:
            self.before = current and current.span
            return self._change(type_, current)
        step, is_last = path[0], len(path) == 1
        opened = self._opened(type_, current, step)
        if isinstance(type_, Kind):
            type_, opened = self._inherit(type_, opened)
        pairs = dict(opened.pairs)
        name = self._key(type_, step, pairs)
        inner, default = self._inside(type_, step, is_last)
        if name not in pairs:
            self._check_absent(type_, step, pairs, is_last)
        key, before = pairs.get(name, (d.Scalar(step.span, step.text), default))
        if not is_last and (name not in pairs or isinstance(inner, types.Optional)):
            self._check_opens(inner, before)
        if (after := self.at(inner, before, path[1:])) is None:
            del pairs[name]
        else:
            pairs[name] = key, after
        # A patch has a history of its own, but a dotted key is where its entry writes that map.
        writes_map = self._is_dotted_key and isinstance(type_, MapOf)
        return d.Mapping(self._patch.value.span if writes_map else opened.span, pairs)

    def _opened(self, type_: Type, current: d.Data | None, step: s.Name) -> d.Mapping:
        is_named_list = isinstance(type_, ListOf) and isinstance(type_.item, Kind)
        if not (is_named_list or isinstance(type_, Kind | MapOf | types.Struct)):
            raise CannotApply(f"{type_} has no `{step.text}`")
        match current:
            case d.Mapping():
                return current
            case d.Sequence(items=items) if isinstance(type_, types.Struct):
                keys = (d.Scalar(step.span, name) for name, _ in type_.parts)
                return d.Mapping.of(current.span, zip(keys, items, strict=False))
            case d.Sequence(items=[_, *_]):
                hint = "use `append` or `remove` on the list, or patch the entry that it names"
                raise CannotApply("the items of that list have no ids of their own", hint)
            case d.Scalar() if not _is_none(current):
                hint = "patch that entry, or set this as a whole"
                raise CannotApply(f"the path goes through a mention of `{current.text}`", hint)
        return d.Mapping(self._patch.span, {})

    def _key(self, type_: Type, step: s.Name, pairs: Pairs) -> str:
        """Where the step is among the pairs, however it is spelt there; or a free place for it."""
        program, bare = self._checker.program, split(step.text)[1]
        wanted = paths.step_in(program, type_, step)
        alike = (
            (text, key)
            for text, (key, _) in pairs.items()
            if program.renames or key.text.endswith(bare) or isinstance(wanted, tuple)
        )
        found = (text for text, key in alike if paths.step_in(program, type_, key) == wanted)
        return next(found, f"{step.span} {bare}" if step.text in pairs else step.text)

    def _inside(self, type_: Type, step: s.Name, is_last: bool) -> tuple[Type, d.Data | None]:
        """The type one step further in, and what stands there if nothing is written."""
        default: object
        if isinstance(type_, ListOf):
            return type_.item, None
        if isinstance(type_, types.Struct):
            if (place := self._checker.program.place_in(type_, step.text)) is None:
                raise CannotApply(f"{type_} has no `{step.text}`")
            return type_.parts[place][1], None
        if isinstance(type_, MapOf):
            inner, default = type_.value, lookups.blank(type_.value, step.span)
        else:
            assert isinstance(type_, Kind)
            if (field := self._checker.find_field(type_, step)) is None:
                lookups.unknown_field(self._checker, type_, step)
                raise CannotApply
            inner, default = field.type, self._checker.program.defaults.get(field)
            if default is None and is_last and self._patch.erases:
                raise CannotApply(f"every {type_} needs `{field}`", "use `set` to change it")
        if isinstance(default, t.Const) and isinstance(inner, CodeType):
            return inner, d.Scalar(default.span, default.span.text.partition("=")[2].strip())
        if isinstance(default, t.Const):
            return inner, as_data(default.value, inner, default.span)
        return inner, None

    def _check_absent(self, type_: Type, step: s.Name, pairs: Pairs, is_last: bool) -> None:
        """A field has a default to change, and a map's key reads as 0. An id can only be added."""
        is_new_id = self._makes_ids or (is_last and self._patch.operation == "set")
        if (is_last and self._patch.erases) or (isinstance(type_, ListOf) and not is_new_id):
            raise NothingThere(f"`{step.text}` is not given there", suggest(step.text, pairs))
        if isinstance(type_, MapOf) and self._patch.operation == "multiply":
            self._pass_over()

    def _check_opens(self, type_: Type, current: d.Data | None) -> None:
        if types.is_record(types.present(type_)) and (current is None or _is_none(current)):
            self._pass_over()

    def _pass_over(self) -> None:
        """A patch of every entry makes no record, and no key that would be 0, unless it sets."""
        if self._patch.reaches_all and self._patch.operation != "set":
            raise NothingThere

    def _change(self, type_: Type, current: d.Data | None) -> d.Data | None:
        patch = self._patch
        if patch.overwrites:
            return None if patch.erases else patch.value
        for read in filter(None, (current, patch.value)):
            following.rely_on(self._checker.program, read)
        if patch.operation in ("add", "multiply"):
            return self._reckon(type_, current)
        if not isinstance(type_, ListOf):
            hint = "write `remove: true`" if patch.operation == "remove" else "use `set`"
            raise CannotApply(f"`{patch.operation}` is for a list, and this is {type_}", hint)
        if current is None:
            raise CannotApply("that list is worked out, not written", "use `set`")
        if isinstance(current, d.Mapping) and current.pairs:
            return self._change_by_id(current)
        items = current.items if isinstance(current, d.Sequence) else ()
        if patch.operation == "remove":
            return self._remove(items, type_.item)
        if not items and self._is_by_id(type_.item):
            return patch.value
        return d.Sequence(patch.value.span, (*items, *patch.items))

    def _reckon(self, type_: Type, current: d.Data | None) -> d.Data:
        given, operation = self._patch.value, self._patch.operation
        if types.given_by(type_) not in (types.INT, types.DICE):
            hint = "use `append`" if isinstance(type_, ListOf) else "use `set`"
            raise CannotApply(f"`{operation}` is for a number, and this is {type_}", hint)
        if (amount := d.number(given) if operation == "add" else _factor(given)) is None:
            wanted = "a whole number" if operation == "add" else "a number such as 2, 1.5 or 150%"
            raise CannotApply(f"`{operation}` takes {wanted}, not {d.describe(given)}")
        if current is None or (number := d.number(current)) is None:
            refusal = NothingThere if _is_none(current) else CannotApply
            raise refusal("no number is written there", "use `set`")
        result = number + amount if operation == "add" else floor(number * amount + Fraction(1, 2))
        return d.Scalar(given.span, str(result))

    def _remove(self, items: tuple[d.Data, ...], type_: Type) -> d.Data:
        """Each item that the patch lists takes away the first like it."""
        unwanted = Counter(self._meaning(node, type_) for node in self._patch.items)
        kept = []
        for item in items:
            if unwanted[meaning := self._meaning(item, type_)]:
                unwanted[meaning] -= 1
            else:
                kept.append(item)
        for node in self._patch.items:
            if unwanted[self._meaning(node, type_)]:
                raise NothingThere(f"{d.describe(node)} is not in that list")
        return d.Sequence(self._patch.value.span, tuple(kept))

    def _meaning(self, data: d.Data, type_: Type) -> Hashable:
        if isinstance(data, d.Scalar) and type_ not in (types.INT, types.BOOL):
            return paths.value_of(self._checker.program, type_, data)
        return d.plain(data)

    def _is_by_id(self, item: Type) -> bool:
        """Whether the value is records by their ids, rather than one record's fields."""
        value = self._patch.value
        if not (isinstance(item, Kind) and isinstance(value, d.Mapping) and value.pairs):
            return False
        return value.pairs.keys().isdisjoint(["based_on", *(field.name for field in item.fields)])

    def _change_by_id(self, current: d.Mapping) -> d.Data:
        patch, pairs = self._patch, dict(current.pairs)
        if patch.operation == "remove":
            for node in patch.items:
                if not (isinstance(node, d.Scalar) and node.text in pairs):
                    raise NothingThere(f"{d.describe(node)} is not in that list")
                del pairs[node.text]
        elif not isinstance(patch.value, d.Mapping):
            raise CannotApply("that list is written by id", "write `append: {new_id: {...}}`")
        elif taken := next((id_ for id_ in patch.value.pairs if id_ in pairs), None):
            raise CannotApply(f"`{taken}` is there already", "use `set` to change it")
        else:
            pairs |= patch.value.pairs
        return d.Mapping(current.span, pairs)
