"""Patches: changes to another pack's data, made to its YAML nodes so that every value keeps its place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulekeep_dsl.checker import conflicts, lookups
from rulekeep_dsl.checker.content import Known
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.diagnostics import either, suggest
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.types import Kind, ListOf, MapOf, Type

OPERATIONS = ("set", "add", "append", "remove")
Value = d.Data | Known


@dataclass(frozen=True, slots=True)
class Patch:
    """`path` starts with a collection and an id, or with `settings` and a name."""

    span: Span
    path: tuple[s.Name, ...]
    operation: str
    value: d.Data

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(split(name.text)[1] for name in self.path[2:])

    @property
    def removes(self) -> bool:
        """`remove: true` takes away what the path names; any other value, that item of a list."""
        return (
            self.operation == "remove"
            and isinstance(self.value, d.Scalar)
            and self.value.as_bool() is True
        )

    @property
    def removes_whole(self) -> bool:
        return self.removes and not self.steps


class _CannotApply(Exception):
    pass


def read(checker: Checker, data: d.Data) -> Iterator[Patch]:
    shape = "write `- {at: collection.id.field, set: value}`"
    if not isinstance(data, d.Sequence):
        checker.error(
            "patch", f"expected a list of patches, found {d.describe(data)}", data.span, shape
        )
    for item in data.items if isinstance(data, d.Sequence) else ():
        pairs = item.pairs if isinstance(item, d.Mapping) else {}
        unknown = [key for key, _ in pairs.values() if key.text not in ("at", *OPERATIONS)]
        operations = [name for name in OPERATIONS if name in pairs]
        for key in unknown:
            hint = suggest(key.text, ("at", *OPERATIONS))
            checker.error(
                "unknown-field", f"a patch has no field called `{key.text}`", key.span, hint
            )
        if len(operations) == 1 and "at" in pairs and isinstance(at := pairs["at"][1], d.Scalar):
            yield from _patch(checker, at, operations[0], pairs[operations[0]][1])
        elif not unknown:
            message = f"a patch has `at` and one of {either(f'`{one}`' for one in OPERATIONS)}"
            checker.error("patch", message, item.span, shape)


def from_command_line(checker: Checker, assignment: str) -> Iterator[Patch]:
    """`PATH=VALUE`, where the value is YAML. A bare name is a setting's."""
    path, equals, value = assignment.partition("=")
    prefix = "" if "." in path else "settings."
    source = Source("--set", f"{prefix}{path.strip()}: {value}")
    if not equals:
        checker.error("patch", "expected PATH=VALUE", Span(source, 0, len(source.text)))
    elif isinstance(data := d.read_yaml(source, checker.problems), d.Mapping):
        for at, given in data:
            yield from _patch(checker, at, "set", given)
    elif data:
        checker.error("patch", "expected PATH=VALUE", data.span)


def _patch(checker: Checker, at: d.Scalar, operation: str, value: d.Data) -> Iterator[Patch]:
    fragment = at.fragment()
    path = tuple(
        s.Name(fragment.span(*step.span()), step[0]) for step in re.finditer(r"[^.]+", at.text)
    )
    if len(path) < 2:
        hint = "write `collection.id.field` or `settings.name`"
        checker.error("patch", f"`{at.text}` is not a path to anything", at.span, hint)
    else:
        yield Patch(at.span, path, operation, value)


def report_conflicts(checker: Checker, patches: Sequence[Patch]) -> None:
    """Two additions, appends or list removals go together. Other changes to one place may not."""

    def covers(outer: Patch, inner: Patch) -> bool:
        return (outer.operation == "set" or outer.removes) and inner.steps[
            : len(outer.steps)
        ] == outer.steps

    def clash(first: Patch, second: Patch) -> bool:
        if (first.steps, first.operation, _plain(first.value)) == (
            second.steps,
            second.operation,
            _plain(second.value),
        ):
            return False
        if first.span.source is second.span.source:
            return covers(second, first)
        return covers(first, second) or covers(second, first)

    for first, second in conflicts.unsettled(checker, patches, lambda one: one.span, clash, covers):
        hint = "keep one of them" if first.span.pack == second.span.pack else conflicts.SETTLE
        message = f"two patches disagree about `{second.span.text}`"
        checker.error("conflict", message, second.span, hint, ("the other is", first.span))


def _plain(data: d.Data) -> object:
    if isinstance(data, d.Scalar):
        return next((one for one in (data.as_int(), data.as_bool()) if one is not None), data.text)
    if isinstance(data, d.Sequence):
        return [_plain(item) for item in data.items]
    return {key.text: _plain(value) for key, value in data}


def apply(checker: Checker, type_: Type, data: Any, patches: Sequence[Patch]) -> Any:
    for patch in patches:
        try:
            data = _Applier(checker, patch).at(type_, data, patch.path[2:]) or data
        except _CannotApply as refusal:
            if refusal.args:
                checker.error(
                    "patch",
                    f"this patch cannot apply: {refusal.args[0]}",
                    patch.span,
                    *refusal.args[1:],
                )
    return data


def apply_to_setting(checker: Checker, setting: Variable, patches: Sequence[Patch]) -> Value:
    for patch in (one for one in patches if one.removes_whole):
        checker.error("patch", "a setting cannot be removed", patch.span)
    start = checker.program.initial[setting]
    patched: Value = apply(checker, setting.type, Known(start.span, start.value), patches)
    return patched


@dataclass(frozen=True, slots=True)
class _Applier:
    checker: Checker
    patch: Patch

    def at(self, type_: Type, current: Value | None, path: Sequence[s.Name]) -> Value | None:
        """What stands here afterwards. None means nothing: it was removed."""
        type_ = types.present(type_)
        if type_ is types.UNKNOWN:
            raise _CannotApply
        if not path:
            return self._change(type_, current)
        step = path[0]
        pairs: dict[str, tuple[d.Scalar, Any]] = dict(self._opened(current).pairs)
        inner, default = self._inside(type_, step, pairs)
        name = next((text for text in pairs if split(text)[1] == split(step.text)[1]), step.text)
        key, before = pairs.get(name, (d.Scalar(step.span, step.text), default))
        if name not in pairs and self.patch.removes and len(path) == 1:
            raise _CannotApply(f"`{step.text}` is not given there")
        if (after := self.at(inner, before, path[1:])) is None:
            del pairs[name]
        else:
            pairs[name] = key, after
        return d.Mapping(current.span if isinstance(current, d.Mapping) else self.patch.span, pairs)

    def _opened(self, current: Value | None) -> d.Mapping:
        if isinstance(current, d.Mapping):
            return current
        is_empty = current is None or (
            current.is_null
            if isinstance(current, d.Scalar)
            else isinstance(current, Known) and not current.value
        )
        if not is_empty:
            hint = "set it as a whole, or patch the entry that it names"
            raise _CannotApply(
                "the path goes through something that is not written out there", hint
            )
        return d.Mapping(self.patch.span, {})

    def _inside(
        self, type_: Type, step: s.Name, pairs: dict[str, Any]
    ) -> tuple[Type, Known | None]:
        """The type one step further in, and what stands there if nothing is written."""
        default: object = None
        if isinstance(type_, Kind):
            field = self.checker.find_field(type_, step)
            if field is None:
                lookups.unknown_field(self.checker, type_, step)
                raise _CannotApply
            type_, default = field.type, self.checker.program.defaults.get(field)
        elif isinstance(type_, MapOf):
            default = lookups.blank(type_.value, step.span)
            type_ = type_.value
        elif isinstance(type_, ListOf) and isinstance(type_.item, Kind):
            if step.text not in pairs and (
                self.patch.operation != "set" or step is not self.patch.path[-1]
            ):
                raise _CannotApply(f"there is no `{step.text}` there", suggest(step.text, pairs))
            type_ = type_.item
        else:
            raise _CannotApply(f"{type_} has no `{step.text}`")
        return type_, Known(default.span, default.value) if isinstance(default, t.Const) else None

    def _change(self, type_: Type, current: Value | None) -> Value | None:
        patch = self.patch
        if patch.operation == "set":
            return patch.value
        if patch.removes:
            return None
        if patch.operation == "add":
            numbers = [_number(current), _number(patch.value)] if type_ is types.INT else [None]
            if None in numbers:
                raise _CannotApply(
                    "`add` needs a written number, and a number to add", "use `set` or `append`"
                )
            return d.Scalar(patch.value.span, str(sum(one or 0 for one in numbers)))
        items = self._items(type_, current)
        given = patch.value.items if isinstance(patch.value, d.Sequence) else (patch.value,)
        if patch.operation == "append":
            return d.Sequence(patch.value.span, (*items, *given))
        for unwanted in given:
            found = next(
                (
                    one
                    for one in items
                    if not isinstance(one, Known) and _plain(one) == _plain(unwanted)
                ),
                None,
            )
            if found is None:
                raise _CannotApply(f"{d.describe(unwanted)} is not written in that list")
            items.remove(found)
        return d.Sequence(patch.value.span, tuple(items))

    def _items(self, type_: Type, current: Value | None) -> list[Any]:
        if isinstance(type_, ListOf) and isinstance(current, Known):
            return [Known(current.span, item) for item in current.value or ()]
        if isinstance(type_, ListOf) and isinstance(current, d.Sequence):
            return list(current.items)
        if isinstance(type_, ListOf) and isinstance(current, d.Scalar) and current.is_null:
            return []
        hint = (
            "write `remove: true` to take it away"
            if self.patch.operation == "remove"
            else "use `set`"
        )
        raise _CannotApply(
            f"`{self.patch.operation}` needs a list that is written with `-` or `[...]`", hint
        )


def _number(value: Value | None) -> int | None:
    if isinstance(value, Known):
        return value.value if isinstance(value.value, int) else None
    return value.as_int() if isinstance(value, d.Scalar) else None
