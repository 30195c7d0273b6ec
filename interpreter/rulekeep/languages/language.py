"""One language, as plain data, and how a phrase is told in it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from rulekeep.runtime import phrases
from rulekeep.runtime.phrases import (
    LIST_WORDS,
    Capitalised,
    Counted,
    Figure,
    Filled,
    Joined,
    Message,
    Phrase,
    phrase,
)
from rulekeep_dsl import limits
from rulekeep_dsl.locales import ENGLISH

_T = TypeVar("_T")
_NUMBER = re.compile(r"([0-9]+(?:[,.][0-9]+)*)(%?)")


class Translation(NamedTuple):
    """A text in a language: one form, or one for each place that the plural `rule` gives."""

    forms: tuple[str, ...]
    rule: str = ""


@dataclass(frozen=True)
class Language:
    """Tells phrases in one language. It needs no library, so a page can be sent it as it is."""

    locale: str = ENGLISH
    name: str = "English"
    is_right_to_left: bool = False
    translations: Mapping[tuple[str, str], Translation] = field(default_factory=dict, repr=False)
    native_packs: frozenset[str] = frozenset()
    """Those that are written in it."""
    lists: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)
    """CLDR's patterns for a list, by the English word before its last item."""
    marks: tuple[str, str] = (",", ".")
    """Between thousands, and before decimals."""
    percent: str = "0%"

    def __call__(self, text: str) -> str:
        """The text in this language, as far as it is translated. A plain `str` stays as it is."""
        return str(self._told(text, True) if self is not ORIGINAL else text)

    def within(self, value: _T) -> _T:
        """A copy of some plain data, or of a dataclass, with each phrase in it told."""
        part: Any = value
        if isinstance(part, Phrase):
            part = self(part)
        elif type(part) in (list, tuple):
            part = type(part)(map(self.within, part))
        elif isinstance(part, tuple) and hasattr(part, "_make"):
            part = part._make(map(self.within, part))
        elif type(part) is dict:
            part = {key: self.within(item) for key, item in part.items()}
        elif is_dataclass(part) and not isinstance(part, type):
            shown = (each.name for each in fields(part) if each.name != "origin")
            part = replace(part, **{name: self.within(getattr(part, name)) for name in shown})
        told: _T = part
        return told

    def _told(self, text: str, is_translated: bool) -> str:
        """A list or a figure is written as the language of the sentence around it has it."""
        match text:
            case Filled():
                return self._sentence(text, text.message, text.gaps, 1)
            case Counted(made_from=(rule, number, *forms)):
                if isinstance(first := forms[0], Filled) and self._has_plural(first.message):
                    filled = (form for form in forms if isinstance(form, Filled))
                    gaps = {name: gap for form in filled for name, gap in form.gaps.items()}
                    return self._sentence(text, first.message, gaps, number)
                return self._told(forms[phrases.plural_rule(rule)(abs(number))], is_translated)
            case Joined(made_from=(items, between, last)):
                told = [self._told(item, is_translated) for item in items]
                if is_translated and between == ", " and last in LIST_WORDS and len(told) > 1:
                    return self._list(told, last)
                between = self._told(between, is_translated)
                if len(between) * len(told) + sum(map(len, told)) > limits.TEXT_LENGTH:
                    return text
                return phrases.joined_plainly(told, between, last and self._told(last, True))
            case Capitalised(made_from=(inner,)):
                return Capitalised(self._told(inner, is_translated))
            case Figure() if is_translated:
                return _NUMBER.sub(self._number, text)
        return text

    def _list(self, items: Sequence[str], word: str) -> str:
        if patterns := self.lists.get(word):
            return _listed(items, patterns)
        first, last = ", ".join(items[:-1]), items[-1]
        if word == " and ":
            # For translators: it ends a list, in a language whose lists Rulekeep does not know.
            return self(phrase("{first} and {last}", first=first, last=last))
        # For translators: it ends a list, in a language whose lists Rulekeep does not know.
        return self(phrase("{first} or {last}", first=first, last=last))

    def _translation(self, message: Message) -> Translation | None:
        return None if message.pack in self.native_packs else self.translations.get(message.key)

    def _has_plural(self, message: Message) -> bool:
        return (found := self._translation(message)) is not None and bool(found.rule)

    def _sentence(self, text: str, message: Message, gaps: Mapping[str, str], number: int) -> str:
        template, found = phrases.template_of(message.template), self._translation(message)
        with suppress(ArithmeticError, LookupError):  # A stranger wrote the rule and the gaps.
            if found:
                place = phrases.plural_rule(found.rule or "0")(abs(number))
                template = phrases.template_of(found.forms[place])
            is_translated = bool(found) or not phrases.has_words("".join(template.words))
            is_translated |= message.pack in self.native_packs
            told = {name: self._told(gaps[name], is_translated) for name in set(template.gaps)}
            if sum(len(told[name]) for name in template.gaps) <= limits.TEXT_LENGTH:
                return template.filled(told[name] for name in template.gaps)
        return text

    def _number(self, match: re.Match[str]) -> str:
        number = match[1].translate(dict(zip(map(ord, ",."), self.marks, strict=True)))
        return self.percent.replace("0", number) if match[2] else number


ORIGINAL = Language()
"""It leaves every text as it was written."""


def _listed(items: Sequence[str], patterns: Mapping[str, str]) -> str:
    if len(items) == 2:
        return patterns["2"].format(*items)
    most = reduce(patterns["middle"].format, items[2:-1], patterns["start"].format(*items[:2]))
    return patterns["end"].format(most, items[-1])
