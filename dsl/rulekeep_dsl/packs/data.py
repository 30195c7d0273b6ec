"""YAML as nodes with positions. Scalars stay text: the declared type decides how each one reads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import yaml

from rulekeep_dsl import limits
from rulekeep_dsl.diagnostics import CONTROL_CODE, Diagnostic, Problems
from rulekeep_dsl.source import Fragment, Source, Span
from rulekeep_dsl.syntax.tree import Node, node

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WHOLE_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,18})")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@node
class Scalar(Node):
    """`style` is YAML's own mark: empty for plain text, or one of `'`, `"`, `|` and `>`."""

    text: str
    style: str = ""

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in ("", "~", "null", "Null", "NULL")

    def as_int(self) -> int | None:
        text = self.text.replace("\u2212", "-").replace("\u2013", "-")
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else None

    def as_bool(self) -> bool | None:
        return _TRUTHS.get(self.text.lower())

    def fragment(self) -> Fragment:
        """The text as code, each character tied to its place in the file."""
        source, (_, at, end) = self.span.source, self.span
        if self.style in ("|", ">"):
            at = source.text.find("\n", at, end) + 1 or end
        elif self.style:
            at += 1
        offsets = []
        for character in self.text:
            # Folding and unescaping only drop or replace characters, so the rest align in order.
            if not character.isspace() and (found := source.text.find(character, at, end)) >= 0:
                offsets.append(found)
                at = found + 1
            else:
                offsets.append(min(at, end))
        return Fragment(source, self.text, [*offsets, min(at, end)])


@node
class Sequence(Node):
    items: tuple[Data, ...]


@node
class Mapping(Node):
    """`pairs` holds each key's own node too, by its text, in the order written."""

    pairs: dict[str, tuple[Scalar, Data]]

    def get(self, key: str) -> Data | None:
        return self.pairs[key][1] if key in self.pairs else None

    def __iter__(self) -> Iterator[tuple[Scalar, Data]]:
        return iter(self.pairs.values())


Data: TypeAlias = Scalar | Sequence | Mapping


def describe(data: Data) -> str:
    if isinstance(data, Scalar):
        return "nothing" if data.is_null else f"`{data.text[:40].strip()}`"
    return "a list" if isinstance(data, Sequence) else "a mapping"


def read_yaml(source: Source, problems: Problems) -> Data | None:
    """The file's one document. An empty file is an empty mapping; None means it was reported."""
    try:
        return _Reader(source, problems).document()
    except _Refused as refusal:
        problems.add(refusal.diagnostic)
    except yaml.YAMLError as error:
        problems.add(_explain(error, source))
    return None


class _Refused(Exception):
    def __init__(self, code: str, message: str, span: Span, hint: str = "") -> None:
        self.diagnostic = Diagnostic("error", code, message, span, hint)


class _Reader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self._source = source
        self._problems = problems
        self._events: Iterator[Any] = yaml.parse(source.text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Data, int, int]] = {}
        self._values = self._aliased = self._deepest = 0

    def document(self) -> Data:
        documents = [
            self._value(next(self._events), 1)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [one for one in documents if not (isinstance(one, Scalar) and one.is_null)]
        if len(documents) > 1:
            hint = "remove the `---` above, or move this to a file of its own"
            raise _Refused("yaml", "a file holds one document", documents[1].span, hint)
        return documents[0] if documents else Mapping(Span(self._source, 0, 0), {})

    def _span(self, first: Any, last: Any) -> Span:
        return Span(self._source, first.start_mark.index, last.end_mark.index)

    def _value(self, event: Any, depth: int) -> Data:
        span = self._span(event, event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), span, depth)
        if event.tag is not None:
            raise _Refused("yaml", "YAML tags have no meaning here", span, "put the text in quotes")
        values_before, deepest_before = self._values, self._deepest
        self._values += 1
        self._deepest = 0
        self._reach(depth, span)
        value: Data
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, span)
        else:
            children = []
            while not isinstance(last := next(self._events), yaml.CollectionEndEvent):
                children.append(self._value(last, depth + 1))
            span = self._span(event, last)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = Sequence(span, tuple(children)) if is_list else self._mapping(span, children)
        if event.anchor is not None:
            self._anchors[event.anchor] = value, self._values - values_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _reach(self, depth: int, span: Span) -> None:
        if depth > limits.NESTING:
            raise _Refused("limit", f"this is nested more than {limits.NESTING} deep", span)
        self._deepest = max(self._deepest, depth)

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.style == '"' and (control := CONTROL_CODE.search(event.value)):
            message = f"the control character U+{ord(control[0]):04X} cannot be used"
            raise _Refused("encoding", message, span)
        if event.anchor is not None and not event.style:
            span = Span(span.source, max(span.start, span.end - len(event.value)), span.end)
        return Scalar(span, event.value, event.style or "")

    def _alias(self, anchor: str, span: Span, depth: int) -> Data:
        if anchor not in self._anchors:
            raise _Refused("yaml", f"no anchor `&{anchor}` is complete above this", span)
        value, size, height = self._anchors[anchor]
        self._reach(depth + height, span)
        self._values += size
        self._aliased += size
        if self._aliased > limits.ALIASED_VALUES:
            message = f"aliases can repeat at most {limits.ALIASED_VALUES:,} values in a file"
            raise _Refused("limit", message, span)
        return value

    def _mapping(self, span: Span, children: list[Data]) -> Mapping:
        pairs: dict[str, tuple[Scalar, Data]] = {}
        merged: dict[str, tuple[Scalar, Data]] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                hint = "if this is text that starts with `{`, put it in quotes"
                self._problems.error("yaml", "a key must be a plain name", key.span, hint)
            elif key.text == "<<" and not key.style:
                for other in value.items if isinstance(value, Sequence) else [value]:
                    if isinstance(other, Mapping):
                        merged |= {k: pair for k, pair in other.pairs.items() if k not in merged}
                    else:
                        self._problems.error("yaml", "`<<` can only merge mappings", key.span)
            elif key.text in pairs:
                first = ("it is first given", pairs[key.text][0].span)
                message = f"`{key.text}` is given twice"
                self._problems.error("duplicate", message, key.span, "keep one of them", first)
            else:
                pairs[key.text] = key, value
        return Mapping(span, merged | pairs if merged else pairs)


def _explain(error: yaml.YAMLError, source: Source) -> Diagnostic:
    mark = getattr(error, "problem_mark", None)
    at = min(mark.index if mark else 0, len(source.text))
    problem = getattr(error, "problem", None) or getattr(error, "reason", "it is not YAML")
    span = Span(source, at, at + 1)
    line, hint = source.line_text(span.line), ""
    if re.match(r" *\t", line):
        problem, hint = "a tab is used for indentation", "use spaces"
    elif "mapping values are not allowed" in problem:
        hint = "put text that holds `: ` in quotes or a `|` block, or check the indentation"
    elif "{" in line:
        hint = "put text that starts with `{`, or that has a comma inside `{...}`, in quotes"
    elif "did not find expected" in problem:
        hint = "check the indentation, quotes and brackets here and just above"
    opened = getattr(error, "context_mark", None)
    related = (
        (("it belongs to what starts", Span(source, opened.index, opened.index)),) if opened else ()
    )
    return Diagnostic("error", "yaml", f"this is not valid YAML: {problem}", span, hint, related)
