"""Texts that remember how they were made, so that a host can tell them in another language.

A phrase *is* its original words. Rules, ids and saves see only those, so no language can change a
game. Anything that is done to it as a plain `str`, such as an f-string, gives the original alone.
"""

from __future__ import annotations

import gettext
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self, cast

from rulekeep_dsl.locales import ENGLISH_PLURALS
from rulekeep_dsl.source import Span

LIST_WORDS = {" and ": "standard", " or ": "or"}
"""What `join` may put before the last item, and CLDR's style of list that then stands for it."""
_SHORT = 30
"""A text below this length may mean two things, so its context is part of its identity."""
_DEEPEST = 100
_PARTS_PER_LETTER = 20
_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[^{}]+|.")
_NOT_WORDS = re.compile(r"(?<![^\W\d])d\d+|[\W\d_]")


@dataclass(frozen=True, slots=True)
class Message:
    """What a translator is given: words with `{gaps}` by name, where `{{` is a plain brace.

    `pack` is empty for Rulekeep's own. The last two fields are only for the translator to read.
    """

    template: str
    context: str = ""
    pack: str = ""
    span: Span | None = field(default=None, compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def key(self) -> tuple[str, str]:
        return self.context if len(self.template) < _SHORT else "", self.template


class Template(NamedTuple):
    """A message's words, cut at its gaps. There is one more of `words` than of `gaps`."""

    words: tuple[str, ...]
    gaps: tuple[str, ...]

    def filled(self, values: Iterable[str]) -> str:
        pieces = [self.words[0]]
        for value, words in zip(values, self.words[1:], strict=True):
            pieces += value, words
        return "".join(pieces)


@lru_cache(maxsize=8192)
def template_of(written: str) -> Template:
    """Raises `ValueError` for a brace that is alone. Whatever is in a gap is only a name."""
    words, gaps = [""], []
    for piece in _PIECE.finditer(written):
        if piece[1] is not None:
            gaps.append(piece[1])
            words.append("")
        elif piece[0] in "{}":
            raise ValueError(piece[0])
        else:
            words[-1] += piece[0][0] if piece[0] in ("{{", "}}") else piece[0]
    return Template(tuple(words), tuple(gaps))


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def has_words(text: str) -> bool:
    """Whether it is more than numbers, dice and punctuation."""
    return bool(_NOT_WORDS.sub("", text))


@lru_cache(maxsize=64)
def plural_rule(expression: str) -> Callable[[int], int]:
    """Gives the place, from 0, of the form that goes with a number. Raises `ValueError`."""
    rule: Callable[[int], int] = gettext.c2py(expression)
    return rule


class Phrase(str):
    """A text that keeps, in `made_from`, the arguments that would make it again."""

    __slots__ = ("depth", "made_from", "size")
    made_from: tuple[Any, ...]
    depth: int
    size: int

    @classmethod
    def _of(cls, words: str, made_from: tuple[Any, ...], parts: Iterable[str] = ()) -> Self:
        """A rule could pile phrases up without end, so past all real use it gets a plain text."""
        depth, size = 0, 1
        for part in parts:
            if isinstance(part, Phrase):
                depth, size = max(depth, part.depth), size + part.size
            size += 1
        if depth >= _DEEPEST or size > _PARTS_PER_LETTER * (len(words) + _DEEPEST):
            return cast(Self, str(words))
        made = str.__new__(cls, words)
        made.made_from, made.depth, made.size = made_from, depth + 1, size
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.made_from


class Filled(Phrase):
    """A message, with a text for each of its gaps in turn."""

    __slots__ = ()

    def __new__(cls, message: Message, *gaps: str) -> Self:
        return cls._of(template_of(message.template).filled(gaps), (message, *gaps), gaps)

    @property
    def message(self) -> Message:
        message: Message = self.made_from[0]
        return message

    @property
    def gaps(self) -> dict[str, str]:
        return dict(zip(template_of(self.message.template).gaps, self.made_from[1:], strict=True))


class Counted(Phrase):
    """The form that goes with a number, by the rule of the language that the forms are in."""

    __slots__ = ()

    def __new__(cls, rule: str, number: int, *forms: str) -> Self:
        chosen = forms[plural_rule(rule)(abs(number))]
        return cls._of(chosen, (rule, int(number), *forms), forms)


class Joined(Phrase):
    """A list. With `", "` and then `" and "` or `" or "`, each language has its own way."""

    __slots__ = ()

    def __new__(cls, items: Sequence[str], between: str, before_last: str | None = None) -> Self:
        words = joined_plainly(items, between, before_last)
        return cls._of(words, (tuple(items), between, before_last), (*items, between))


class Capitalised(Phrase):
    """A text with a capital first letter."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return cls._of(text[:1].upper() + text[1:], (text,), (text,))


class Figure(Phrase):
    """Numbers as Rulekeep writes them, such as `1,200` or `<0.1%`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return cls._of(text, (str(text),))


class PhrasedError(Exception):
    """An error that a player meets. Its `str` is still the phrase that it was raised with."""

    def __str__(self) -> str:
        reason: str = self.args[0]
        return reason


def joined_plainly(items: Sequence[str], between: str, before_last: str | None) -> str:
    if before_last is None or len(items) < 2:
        return between.join(items)
    return between.join(items[:-1]) + before_last + items[-1]


def marked(text: str, context: str, pack: str, span: Span | None = None, *notes: str) -> str:
    """An author's text that has no gaps, such as a name or a description."""
    if isinstance(text, Phrase) or not has_words(text):
        return text
    return Filled(Message(escaped(text), context, pack, span, notes))


def description(text: str, span: Span) -> str:
    """The text or the ruling of a description, as a phrase."""
    return marked(text, "description", span.pack, span)


def phrase(template: str, /, **gaps: object) -> str:
    """Some of Rulekeep's own words. `translate` finds them if `template` is written out."""
    values = (gaps[name] for name in template_of(template).gaps)
    texts = (value if isinstance(value, str) else str(value) for value in values)
    return Filled(Message(template), *texts)


def plural(count: int, one: str, other: str, /, **gaps: object) -> str:
    """As `phrase`, for words that go with a number, which is the gap `{count}`."""
    forms = (phrase(form, count=count, **gaps) for form in (one, other))
    return Counted(ENGLISH_PLURALS.rule, count, *forms)


def captioned(caption: str, text: str) -> str:
    return phrase("{caption}: {text}", caption=caption, text=text)


def with_remark(text: str, remark: str) -> str:
    return phrase("{text} ({remark})", text=text, remark=remark) if remark else text


def together(*texts: str, between: str = "") -> str:
    """Those that are not empty, one after another."""
    return Joined([text for text in texts if text], between)


def sentences(*texts: str) -> str:
    return together(*texts, between=" ")


def all_of(texts: Iterable[str]) -> str:
    return Joined(list(texts), ", ", " and ")


def any_of(texts: Iterable[str]) -> str:
    return Joined(list(texts), ", ", " or ")
