"""Patches as they are written, in a pack or after `--set`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, either, suggest
from rulekeep_dsl.packs.data import Data, Mapping, Scalar, Sequence, describe, items_of, pairs_of
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Name

OPERATIONS = ("set", "add", "multiply", "append", "remove")
EVERY = "*"
_IF_LOADED = "if_loaded"
_SHAPE = "write `- {at: collection.id.field, set: value}`"
_STEP = re.compile(r"[^.\s]+( +[^.\s]+)*")


@dataclass(frozen=True, eq=False)
class Patch:
    """One change to data. `path` starts with a collection and an id, or `settings` and a name."""

    span: Span
    path: tuple[Name, ...]
    operation: str
    value: Data
    if_loaded: Scalar | None = None

    @property
    def reaches_all(self) -> bool:
        return self.path[1].text == EVERY

    @property
    def yields(self) -> bool:
        """Whether it works on what unrelated files have set, and so waits for their patches."""
        return not self.overwrites and (self.reaches_all or self.operation == "multiply")

    @property
    def is_whole(self) -> bool:
        """Whether it is aimed at an entry or a setting itself, rather than at something inside."""
        return len(self.path) == 2

    @property
    def erases(self) -> bool:
        """`remove: true` takes away what the path names; any other value, that item of a list."""
        value = self.value
        return self.operation == "remove" and isinstance(value, Scalar) and bool(value.as_bool())

    @cached_property
    def overwrites(self) -> bool:
        return self.operation == "set" or self.erases

    @property
    def items(self) -> tuple[Data, ...]:
        """What is appended or removed: one item, or a list of them."""
        return items_of(self.value)


class AppliedPatch(NamedTuple):
    """A patch that was applied. `before` is the place of the value that it met, if any."""

    patch: Patch
    before: Span | None


def read_patches(data: Data, problems: Problems) -> Iterator[Patch]:
    if not isinstance(data, Sequence):
        message = f"expected a list of patches, found {describe(data)}"
        problems.error(Code.PATCH, message, data.span, _SHAPE)
        return
    for item in data.items:
        fields = {key.text: value for key, value in pairs_of(item)}
        if isinstance(item, Mapping) and _has_unknown_field(item, problems):
            continue
        at, pack = fields.pop("at", None), fields.pop(_IF_LOADED, None)
        if pack and not isinstance(pack, Scalar):
            problems.error(Code.PATCH, f"expected a pack's name, found {describe(pack)}", pack.span)
        elif isinstance(at, Scalar) and len(fields) == 1:
            if patch := patch_at(at, *fields.popitem(), problems):
                yield replace(patch, if_loaded=pack)
        else:
            message = f"a patch has `at` and one of {either(f'`{word}`' for word in OPERATIONS)}"
            problems.error(Code.PATCH, message, item.span, _SHAPE)


def _has_unknown_field(item: Mapping, problems: Problems) -> bool:
    known = ("at", *OPERATIONS, _IF_LOADED)
    unknown = [key for key, _ in item if key.text not in known]
    for key in unknown:
        message = f"a patch has no field called `{key.text}`"
        problems.error(Code.UNKNOWN_FIELD, message, key.span, suggest(key.text, known))
    return bool(unknown)


def patch_at(at: Scalar, operation: str, value: Data, problems: Problems) -> Patch | None:
    """The patch of a written path. None means that the path was reported."""
    fragment = at.fragment()
    path = tuple(Name(fragment.span(*step.span()), step[0]) for step in _STEP.finditer(at.text))
    if len(path) < 2 or ".".join(name.text for name in path) != at.text:
        hint = "write `collection.id.field` or `settings.name`"
        problems.error(Code.PATCH, f"{describe(at)} is not a path to anything", at.span, hint)
    elif len(path) > limits.PATH_STEPS:
        problems.error(Code.LIMIT, f"a path can have at most {limits.PATH_STEPS} steps", at.span)
    else:
        return Patch(at.span, path, operation, value)
    return None
