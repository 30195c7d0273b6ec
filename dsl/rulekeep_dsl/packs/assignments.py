"""Values given from outside the packs: after `--set`, in a save or a script, or by a program."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import CONTROL_CODE, Diagnostic, Problems
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch, patch_at
from rulekeep_dsl.source import Source, Span


@dataclass(frozen=True)
class Assignment:
    """A `set` patch that overrules every pack. `str` gives its stored form, `PATH=VALUE`.

    One that is malformed has `mistakes` in place of a `patch`, and the checker reports them.
    """

    path: str
    written: str
    patch: Patch | None = field(compare=False, repr=False)
    mistakes: tuple[Diagnostic, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}={self.written}"

    @property
    def place(self) -> str:
        """The path, with a setting's always spelt as its bare name."""
        return self.path.removeprefix("settings.")

    @property
    def full_path(self) -> str:
        """The path as a patch has it, which is how the checked program knows the assignment."""
        return self.patch.span.text if self.patch else self.path

    @property
    def source(self) -> Source:
        """The text that any error in it points into."""
        return (self.patch or self.mistakes[0]).span.source

    @staticmethod
    def parse(text: str) -> Assignment:
        """Reads `PATH=VALUE`, where the value is YAML. A bare name is a setting's."""
        path, equals, written = text.partition("=")
        if equals:
            return Assignment.read(path.strip(), written.strip())
        whole = Span(Source("--set", text), 0, len(text))
        mistake = Diagnostic("error", Code.PATCH, "expected PATH=VALUE", whole)
        return Assignment(text, "", None, (mistake,))

    @staticmethod
    def read(path: str, written: str) -> Assignment:
        """Reads a value that is written in YAML."""
        problems, whole = Problems(), _line(path, written)
        patch = None
        if CONTROL_CODE.search(whole.text):
            problems.error(Code.PATCH, "this is not printable", whole)
        else:
            data = d.read_yaml(whole.source, problems)
            if isinstance(data, d.Mapping) and len(data.pairs) == 1:
                [(at, value)] = data
                patch = patch_at(at, "set", value, problems)
        if not patch and not problems.has_errors:
            problems.error(Code.PATCH, "expected PATH=VALUE", whole)
        return Assignment(path, written, patch, tuple(problems))

    @staticmethod
    def of(path: str, value: object) -> Assignment:
        """Takes a Python value. A text that is all one YAML value, such as `[1, 2]`, is that."""
        if isinstance(value, str) and (read := Assignment.read(path, value))._is_all_value():
            return read
        problems, written = Problems(), _written(value)
        whole = _line(path, written)
        start = whole.end - len(written)
        at = whole._replace(end=start - len(": "))
        data = _node(value, whole._replace(start=start), problems)
        patch = patch_at(d.Scalar(at, at.text), "set", data, problems)
        return Assignment(path, written, patch, tuple(problems))

    def _is_all_value(self) -> bool:
        if self.mistakes or not self.patch:
            return False
        value = self.patch.value
        if isinstance(value, d.Scalar) and not value.style:
            return bool(value.text) and value.text == self.written
        return value.span.text.strip() == self.written.strip() != "|"


def overlaid(*layers: Iterable[Assignment]) -> list[Assignment]:
    """The last of the assignments to each place."""
    return list({each.place: each for layer in layers for each in layer}.values())


def _line(path: str, written: str) -> Span:
    """The assignment as a line of YAML, which is what an error shows."""
    text = f"{path}: {written}" if "." in path else f"settings.{path}: {written}"
    return Span(Source("--set", text), 0, len(text))


def _node(value: object, span: Span, problems: Problems) -> d.Data:
    match value:
        case list() | tuple():
            return d.Sequence(span, tuple(_node(item, span, problems) for item in value))
        case Mapping():
            keys = (d.Scalar(span, "none" if key is None else str(key), '"') for key in value)
            items = (_node(item, span, problems) for item in value.values())
            return d.Mapping.of(span, zip(keys, items, strict=True))
        case str():
            if CONTROL_CODE.search(value):
                problems.error(Code.ENCODING, "this is not printable", span)
            return d.Scalar(span, value, '"')
    return d.Scalar(span, _written(value))


def _written(value: object) -> str:
    """A Python value as a save or a script keeps it."""
    match value:
        case None:
            return "none"
        case list() | tuple():
            return f"[{', '.join(map(_written, value))}]"
        case Mapping():
            pairs = (f"{_written(key)}: {_written(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False)
    return str(value)
