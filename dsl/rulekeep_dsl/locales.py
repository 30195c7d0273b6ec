"""The names of human languages, and how many forms each has for words that go with a number."""

from __future__ import annotations

import gettext
import re
from typing import NamedTuple

ENGLISH = "en"
PATTERN = r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|[0-9]{3}))?"


class Plurals(NamedTuple):
    """A language's number of forms, and gettext's expression in `n` for the place of one."""

    forms: int
    rule: str


ENGLISH_PLURALS = Plurals(2, "(n != 1)")
KNOWN_PLURALS: dict[str, Plurals] = {}
"""By locale. A host that has no Babel puts here those that its packs need."""


def locale_named(written: str) -> str | None:
    """`pt-br` as `pt_BR`. None if it is not the code of a language."""
    if not (match := re.fullmatch(PATTERN, written.strip().partition(".")[0])):
        return None
    language, script, region = match.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), region.upper())))


def lineage(locale: str) -> list[str]:
    """The locale after those that it falls back on: `pt`, then `pt_BR`."""
    parts = locale.split("_")
    return ["_".join(parts[:end]) for end in range(1, len(parts) + 1)]


def plurals_of(locale: str) -> Plurals:
    if lineage(locale)[0] == ENGLISH:
        return ENGLISH_PLURALS
    if locale in KNOWN_PLURALS:
        return KNOWN_PLURALS[locale]
    from babel.messages.plurals import PLURALS

    known = [Plurals(*PLURALS[each]) for each in lineage(locale) if each in PLURALS]
    plurals = known[-1] if known else ENGLISH_PLURALS
    form_of = gettext.c2py(plurals.rule)
    if plurals.forms == 3 and len(set(map(form_of, range(1_000)))) == 2:
        # French and its kin have a third for whole millions, which no author should have to write.
        return Plurals(2, "(n > 1)") if form_of(0) == form_of(1) else ENGLISH_PLURALS
    return plurals
