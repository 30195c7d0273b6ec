"""YAML as nodes with positions. Scalars stay text: the declared type decides how each one reads."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias, cast

import yaml

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import CONTROL_CODE, TOO_DEEP, Problems, mistake
from rulekeep_dsl.packs.yaml_errors import explain
from rulekeep_dsl.source import Fragment, Source, Span
from rulekeep_dsl.syntax.tree import Name, Node, node

_WHOLE_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,99})")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ANCHOR = re.compile(r"&[\w-]+(\s|#.*)*")
_INVISIBLE = re.compile(r"^\u00a0|:\u00a0|[\u200b\u2060]")
_CHARACTERS_PER_VALUE = 16
_LONGEST_REJOINED = 1_000
# What stands for one character that is not blank. An escape that stands for a blank has no group.
_WRITTEN_CHARACTER = {
    '"': re.compile(r"\\[\snt_]|(\\(?:x..|u....|U........|.)|\S)"),
    "'": re.compile(r"(''|\S)"),
}
_PLAIN_CHARACTER = re.compile(r"(\S)")


@node
class Scalar(Name):
    """Text, which can be looked up as a name is.

    `style` is YAML's own mark: empty for plain text, or one of `'`, `"`, `|` and `>`.
    """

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
        if source.text.startswith(self.text, at, end):
            return Fragment(source, self.text, range(at, at + len(self.text) + 1))
        # Folding changes only blanks, so the other characters align in order.
        pattern = _WRITTEN_CHARACTER.get(self.style, _PLAIN_CHARACTER)
        written = (match for match in pattern.finditer(source.text, at, end) if match[1])
        offsets = []
        for character in self.text:
            match = None if character.isspace() else next(written, None)
            offsets.append(match.start() if match else at)
            at = match.end() if match else at
        return Fragment(source, self.text, [*offsets, at])


@node
class Sequence(Node):
    items: tuple[Data, ...]


@node
class Mapping(Node):
    """Keys with their values. `pairs` has each key's own node too, in the order written."""

    pairs: dict[str, tuple[Scalar, Data]]

    @staticmethod
    def of(span: Span, pairs: Iterable[tuple[Scalar, Data]]) -> Mapping:
        return Mapping(span, {key.text: (key, value) for key, value in pairs})

    def get(self, key: str) -> Data | None:
        return self.pairs[key][1] if key in self.pairs else None

    def __iter__(self) -> Iterator[tuple[Scalar, Data]]:
        return iter(self.pairs.values())


Data: TypeAlias = Scalar | Sequence | Mapping


def is_null(data: Data) -> bool:
    return isinstance(data, Scalar) and data.is_null


def number(data: Data | None) -> int | None:
    return data.as_int() if isinstance(data, Scalar) else None


def items_of(data: Data) -> tuple[Data, ...]:
    """Those of a list, or else the one."""
    return data.items if isinstance(data, Sequence) else (data,)


def pairs_of(data: Data | None) -> Iterable[tuple[Scalar, Data]]:
    """Those of a mapping. Anything else has none."""
    return data if isinstance(data, Mapping) else ()


def value_at(data: Data | None, key: str) -> Data | None:
    """What a mapping has under the key. Anything else has nothing."""
    return data.get(key) if isinstance(data, Mapping) else None


def scalars(data: Data | None) -> list[Scalar]:
    """Those of a list, or else the one."""
    items = items_of(data) if data else ()
    return [item for item in items if isinstance(item, Scalar) and not item.is_null]


def scalar_pairs(data: Data | None) -> list[tuple[Scalar, Scalar]]:
    """The pairs of a mapping from names to names."""
    return [(key, value) for key, value in pairs_of(data) if isinstance(value, Scalar)]


def plain(data: Data) -> Hashable:
    """Equal for nodes that differ only in layout, quotes, or how a number or truth is spelt."""
    if isinstance(data, Scalar):
        if data.is_null:
            return None
        meanings = (data.as_int(), data.as_bool(), data.text)
        return str(next(meaning for meaning in meanings if meaning is not None))
    if isinstance(data, Sequence):
        return tuple(map(plain, data.items))
    return frozenset((key.text, plain(value)) for key, value in data)


def weight(data: Data) -> int:
    """How many values it holds, for the limits on copying. Long text counts as several."""
    if isinstance(data, Scalar):
        return 1 + len(data.text) // _CHARACTERS_PER_VALUE
    if isinstance(data, Sequence):
        return 1 + sum(map(weight, data.items))
    return 1 + sum(weight(key) + weight(value) for key, value in data)


def describe(data: Data) -> str:
    if isinstance(data, Scalar):
        return "nothing" if data.is_null else f"`{' '.join(data.text[:40].split())}`"
    return "a list" if isinstance(data, Sequence) else "a mapping"


def read_yaml(source: Source, problems: Problems) -> Data | None:
    """The file's one document. An empty file is an empty mapping; None means it was reported."""
    try:
        with problems.catching():
            return _Reader(source, problems).document()
    except yaml.YAMLError as error:
        problems.add(explain(error, source))
    return None


class _PlainLoader(yaml.SafeLoader):
    """For where PyYAML has no libyaml. Like that, it takes a tab after a word for a blank."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._spaced = re.sub(r"(?<=\S)[ \t]+", lambda blanks: " " * len(blanks[0]), text) + "\0"

    def peek(self, index: int = 0) -> str:
        return self._spaced[self.pointer + index]


_LOADER = getattr(yaml, "CSafeLoader", _PlainLoader)


class _Anchored(NamedTuple):
    value: Data
    weight: int
    height: int


class _Reader:
    """Builds nodes from the parser's events, so that it can stop as soon as a limit is passed."""

    def __init__(self, source: Source, problems: Problems) -> None:
        self._source = source
        self._problems = problems
        self._next_event = _LOADER(source.text).get_event
        self._anchors: dict[str, _Anchored] = {}
        self._count = self._weight = self._aliased = self._deepest = 0

    def document(self) -> Data:
        found: Data | None = None
        while not isinstance(event := self._next_event(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and not is_null(data := self._value(event, 1)):
                if found:
                    hint = "remove the `---` above, or move this to a file of its own"
                    raise mistake(Code.YAML, "a file holds one document", data.span, hint)
                found = data
        return found or Mapping(Span(self._source, 0, 0), {})

    def _value(self, event: Any, depth: int) -> Data:
        span = Span(self._source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), span, depth)
        if event.tag is not None:
            raise mistake(
                Code.YAML, "YAML tags have no meaning here", span, "put the text in quotes"
            )
        if event.anchor is None:
            return self._written(event, span, depth)
        if anchor := _ANCHOR.match(self._source.text, span.start, span.end):
            span = span._replace(start=anchor.end())
        weight_before, deepest_before, self._deepest = self._weight, self._deepest, 0
        value = self._written(event, span, depth)
        anchored = _Anchored(value, self._weight - weight_before, self._deepest - depth)
        self._anchors[event.anchor] = anchored
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _written(self, event: Any, span: Span, depth: int) -> Data:
        self._reach(depth, span)
        self._weight += 1
        self._count += 1
        if self._count > limits.FILE_VALUES:
            message = f"a file can have at most {limits.FILE_VALUES:,} keys and values"
            raise mistake(Code.LIMIT, message, span, "split it into several")
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, span)
        is_list = isinstance(event, yaml.SequenceStartEvent)
        most = limits.LIST_ITEMS * (1 if is_list else 2)
        children: list[Data] = []
        while not isinstance(last := self._next_event(), yaml.CollectionEndEvent):
            if len(children) == most:
                message = f"a list or a mapping can have at most {limits.LIST_ITEMS:,} items"
                raise mistake(Code.LIMIT, message, span)
            children.append(self._value(last, depth + 1))
        span = Span(self._source, span.start, cast(Any, last).end_mark.index)
        if is_list:
            return Sequence(span, tuple(children))
        pairs = list(zip(children[::2], children[1::2], strict=True))
        return self._mapping(span, self._rejoined(pairs) if event.flow_style else pairs)

    def _reach(self, depth: int, span: Span) -> None:
        if depth > self._deepest:
            if depth > limits.NESTING:
                raise mistake(Code.LIMIT, TOO_DEEP, span)
            self._deepest = depth

    def _scalar(self, event: Any, span: Span) -> Scalar:
        text = event.value
        if len(text) > limits.TEXT_LENGTH:
            raise mistake(
                Code.LIMIT, f"text can be at most {limits.TEXT_LENGTH:,} characters", span
            )
        if event.style == '"' and (control := CONTROL_CODE.search(text)):
            message = f"the control character U+{ord(control[0]):04X} cannot be used"
            raise mistake(Code.ENCODING, message, span)
        self._weight += len(text) // _CHARACTERS_PER_VALUE
        return Scalar(span, text, event.style or "")

    def _alias(self, anchor: str, span: Span, depth: int) -> Data:
        if anchor not in self._anchors:
            hint = "if this is text that starts with `*`, put it in quotes"
            raise mistake(Code.YAML, f"no anchor `&{anchor}` is complete above this", span, hint)
        anchored = self._anchors[anchor]
        self._reach(depth + anchored.height, span)
        self._weight += anchored.weight
        self._aliased += anchored.weight
        if self._aliased > limits.COPIED_VALUES:
            message = f"aliases can repeat at most {limits.COPIED_VALUES:,} values in a file"
            raise mistake(Code.LIMIT, message, span)
        return anchored.value

    def _rejoined(self, pairs: list[tuple[Data, Data]]) -> list[tuple[Data, Data]]:
        """In `{damage: max(1, 2)}`, YAML ends the value at the comma and takes `2)` for a key.

        That is reported, and the pieces are joined again so that nothing else is.
        """
        joined = pairs[:1]
        for key, value in pairs[1:]:
            owner, before = joined[-1]
            if isinstance(before, Scalar) and _continues(before, key, value):
                if "," not in before.text:
                    message = "inside `{...}` a comma ends the value, and what follows is a key"
                    self._problems.error(
                        Code.YAML, message, key.span, "put the whole value in quotes"
                    )
                span = before.span.to(value.span)
                joined[-1] = owner, Scalar(span, span.text.strip())
            else:
                joined.append((key, value))
        return joined

    def _mapping(self, span: Span, written: list[tuple[Data, Data]]) -> Mapping:
        pairs: dict[str, tuple[Scalar, Data]] = {}
        for key, value in written:
            if not isinstance(key, Scalar):
                hint = "if this is text that starts with `{`, put it in quotes"
                raise mistake(Code.YAML, "a key must be a plain name", key.span, hint)
            if not key.text.isascii() and (hidden := _INVISIBLE.search(key.text)):
                message = f"the invisible character U+{ord(hidden[0][-1]):04X} is in this key"
                raise mistake(
                    Code.ENCODING, message, key.span, "type it again, with ordinary spaces"
                )
            if key.text in pairs:
                first = ("it is first given", pairs[key.text][0].span)
                hint = "write `<<: [*one, *other]`" if key.text == "<<" else "keep one of them"
                message = f"`{key.text}` is given twice"
                self._problems.error(Code.DUPLICATE, message, key.span, hint, first)
            else:
                pairs[key.text] = key, value
        if "<<" in pairs and not pairs["<<"][0].style:
            pairs = _merged(*pairs.pop("<<")) | pairs
        return Mapping(span, pairs)


def _merged(key: Scalar, value: Data) -> dict[str, tuple[Scalar, Data]]:
    """What `<<` brings in. Of several mappings, the first to have a key gives it."""
    merged: dict[str, tuple[Scalar, Data]] = {}
    for other in items_of(value):
        if not isinstance(other, Mapping):
            raise mistake(
                Code.YAML, "`<<` can only merge mappings", key.span, "write `<<: *anchor`"
            )
        merged |= {text: pair for text, pair in other.pairs.items() if text not in merged}
    return merged


def _continues(before: Scalar, key: Data, value: Data) -> bool:
    """Whether what YAML took for a key and its value is the rest of the value before."""
    if before.style or not 0 < len(before.text) < _LONGEST_REJOINED:
        return False
    is_bare = value.span.start == value.span.end and ":" not in key.span.to(value.span).text
    is_open = "(" in before.text and before.text.count("(") > before.text.count(")")
    return is_bare or (is_open and ")" in key.span.to(value.span).text)
