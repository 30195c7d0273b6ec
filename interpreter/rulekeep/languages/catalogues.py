"""Finds and reads gettext catalogues. One is a stranger's file, so nothing in it is trusted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from rulekeep.languages.language import Translation
from rulekeep.runtime.phrases import plural_rule, template_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import CONTROL_CODE, Problems, either, mistake, plural, suggest
from rulekeep_dsl.locales import plurals_of
from rulekeep_dsl.source import Source, Span

OWN = Path(__file__).parent
"""The folder whose `locales` has Rulekeep's own words."""

_MOST_FORMS = 6
_NUMBERS_TRIED = (*range(201), 1_000, 1_000_000)
_QUOTED = r'"(?:[^"\\]|\\[ntr"\\])*+"'
_LINE = re.compile(rf"#(?!~)(?!-).*|#~\|.*|(?:#~ *)?(?:(?:msg\w+(?:\[[0-9]\])? +)?{_QUOTED})?")
_TRANSLATORS_LINE = re.compile(r"#(?![.:,~])|#~\|")
_PLURAL_FORMS = re.compile(
    r"^Plural-Forms: *(?:nplurals *= *([0-9]{1,3}) *;)? *(?:plural *= *([^;\n]*))?", re.M | re.I
)

Key = tuple[str, str]


class Entries(Catalog):
    """Babel's catalogue, keeping what Babel would drop or rewrite of a translator's work.

    `header` is the first entry as it was written, and only its plural rule is heeded. A message's
    `user_comments` are whole lines, `#` and all, and the `#|` lines of a fuzzy text are among them.
    """

    def __init__(self, locale: str) -> None:
        super().__init__()
        self.header: Message | None = None
        self._count_by(*plurals_of(locale))

    def __setitem__(self, id_: Any, message: Message) -> None:
        if id_:
            super().__setitem__(id_, message)
            return
        self.header = message
        if found := _PLURAL_FORMS.search(str(message.string)):
            self._count_by(int(found[1] or 0), found[2] or "")

    def _count_by(self, forms: int, rule: str) -> None:
        self.mime_headers = [("Plural-Forms", f"nplurals={forms}; plural={rule};")]


def key_of(message: Message) -> Key:
    return message.context or "", forms_of(message.id)[0]


def forms_of(texts: object) -> tuple[str, ...]:
    return tuple(texts) if isinstance(texts, list | tuple) else (str(texts or ""),)


def read(source: Source, locale: str, problems: Problems) -> dict[Key, Translation]:
    """Its translations, without those that are empty, marked as fuzzy, or reported as broken."""
    messages = parsed(source, locale)
    translations = {}
    for message in messages:
        if message.id and any(forms := forms_of(message.string)) and not message.fuzzy:
            mistakes = list(_mistakes(message, forms))
            for words, hint in mistakes[:1]:
                problems.error(Code.TRANSLATION, words, _msgstr_of(message, source), hint)
            if not mistakes:
                rule = messages.plural_expr if message.pluralizable else ""
                translations[key_of(message)] = Translation(forms, rule)
    return translations


def _msgstr_of(message: Message, source: Source) -> Span:
    later = range(message.lineno or 1, len(source.line_starts) + 1)
    return next(line for line in map(source.line_span, later) if line.text.lstrip()[:6] == "msgstr")


def parsed(source: Source, locale: str) -> Entries:
    """The file's entries. Raises `InvalidInput` if it is no catalogue at all."""
    # Babel forgives a missing quote or a second entry by losing text, so those are found first.
    lines = source.text.split("\n")
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line.strip()):
            hint = r"put each text in straight quotes, and write \" for a quote inside it"
            words = "this line cannot be read"
            raise mistake(Code.TRANSLATION, words, source.line_span(number), hint)
    messages = Entries(locale)
    try:
        PoFileParser(messages, abort_invalid=True).parse(map(_for_babel, lines))
    except PoFileError as error:
        _check_rule(messages, source, locale)
        words = str(error).rpartition(" on ")[0].partition(" for msgid")[0].lower()
        if "num_plurals" in words:
            words = f"a plural has only {plural(messages.num_plurals, 'form')} here"
        raise mistake(Code.TRANSLATION, words, source.line_span(error.lineno + 1)) from None
    except LookupError:
        words = "this file has a part of an entry that is out of its place"
        raise mistake(Code.TRANSLATION, words, source.line_span(1)) from None
    _check_rule(messages, source, locale)
    for message in messages:
        place = message.id and _msgstr_of(message, source)
        if place and not message.pluralizable and place.text.lstrip().startswith("msgstr["):
            raise mistake(Code.TRANSLATION, "this text has no plural", place, "write one `msgstr`")
    known = {message.lineno for message in messages if message.id}
    starts = [number for number, line in enumerate(lines, 1) if line.strip().startswith("msgid ")]
    is_header = '""' in lines[starts[0] - 1] if starts else False
    for number in starts[is_header:]:
        if number not in known:
            words = "this text is in the catalogue twice"
            raise mistake(Code.TRANSLATION, words, source.line_span(number), "keep one of them")
    return messages


def _for_babel(line: str) -> str:
    """A translator's line goes inside a comment, so that it comes back whole."""
    line = line.strip()
    return f"# {line}" if _TRANSLATORS_LINE.match(line) else line


def _check_rule(messages: Entries, source: Source, locale: str) -> None:
    start = max(source.text.find('"Plural-Forms'), 0)
    header = source.line_span(source.text.count("\n", 0, start) + 1)
    if not 1 <= messages.num_plurals <= _MOST_FORMS:
        words = f"`nplurals` must be a number from 1 to {_MOST_FORMS}"
        raise mistake(Code.TRANSLATION, words, header, _usual_header(locale))
    try:
        places = set(map(plural_rule(messages.plural_expr), _NUMBERS_TRIED))
    except (ValueError, ArithmeticError):
        places = {-1}
    if not places <= set(range(messages.num_plurals)):
        words = f"this rule does not give each number one of {plural(messages.num_plurals, 'form')}"
        raise mistake(Code.TRANSLATION, words, header, _usual_header(locale))


def _usual_header(locale: str) -> str:
    forms, rule = plurals_of(locale)
    return f"write `nplurals={forms}; plural={rule};`"


def _mistakes(message: Message, forms: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each as a message and a hint."""
    if not all(forms):
        words = f"form {forms.index('')} of this plural is empty"
        yield words, f"give all {len(forms)} forms, or none"
    for form in forms:
        if control := CONTROL_CODE.search(form):
            yield f"the control character U+{ord(control[0]):04X} cannot be used", "delete it"
    try:
        own = [gap for original in forms_of(message.id) for gap in template_of(original).gaps]
        used = [gap for form in forms for gap in template_of(form).gaps]
    except ValueError as brace:
        yield f"this has a `{brace}` by itself", f"write `{brace}{brace}` for a plain brace"
        return
    for gap in (gap for gap in used if gap not in own):
        offered = either(f"`{{{name}}}`" for name in dict.fromkeys(own)) if own else "none"
        hint = suggest(gap, own) if suggest(gap, own).endswith("?") else f"it has {offered}"
        yield f"the original has no placeholder `{{{gap[:40]}}}`", hint
