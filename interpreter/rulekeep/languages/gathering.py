"""Makes a language from Rulekeep's own catalogue, those of the packs, and what Babel knows."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from babel import Locale, UnknownLocaleError, numbers

from rulekeep.languages import catalogues
from rulekeep.languages.catalogues import Key
from rulekeep.languages.language import Language, Translation
from rulekeep.loading import Misuse, is_bundled
from rulekeep.runtime.phrases import LIST_WORDS
from rulekeep_dsl import cache
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, either
from rulekeep_dsl.locales import ENGLISH, lineage, locale_named
from rulekeep_dsl.packs.catalogues import catalogue_files, catalogue_paths, catalogue_source
from rulekeep_dsl.packs.files import whole_file
from rulekeep_dsl.packs.manifest import Manifest


def checked_locale(written: str) -> str:
    if (locale := locale_named(written)) is None:
        raise Misuse(f"`{written}` is not the code of a language", "write it like `fr` or `pt_BR`")
    return locale


def offered_locales(packs: Sequence[Manifest]) -> list[str]:
    """Those that the game or a mod is written in or has a catalogue for. A library has no say."""
    own = [pack for pack in packs if not (pack.is_library and is_bundled(pack))]
    translated = (locale for pack in own for locale in catalogue_paths(pack.folder))
    return sorted({ENGLISH, *(pack.locale for pack in own), *translated})


def gather(packs: Sequence[Manifest], written: str) -> Language:
    locale, problems = checked_locale(written), Problems()
    folders = [catalogues.OWN, *(pack.folder for pack in packs)]
    known = {each for folder in folders for each in catalogue_paths(folder)}
    if known.union(offered_locales(packs)).isdisjoint(lineage(locale)):
        choices = either(f"`{each}`" for each in offered_locales(packs))
        raise Misuse(f"nothing here is translated into `{locale}`", f"choose {choices}")
    translations = translations_in(folders, locale, problems)
    problems.raise_errors()
    native = frozenset(pack.name for pack in packs if is_same_language(pack.locale, locale))
    return replace(conventions_of(locale), translations=translations, native_packs=native)


def is_same_language(first: str, second: str) -> bool:
    """Whether one is the other, or a region of it."""
    return first in lineage(second) or second in lineage(first)


def translations_in(
    folders: Iterable[Path], locale: str, problems: Problems
) -> dict[Key, Translation]:
    """A region's catalogue overrules its language's, and a later folder's an earlier one's."""
    found: dict[Key, Translation] = {}
    for folder in folders:
        paths = catalogue_paths(folder)
        for each in lineage(locale):
            if each in paths:
                found |= _translations_at(paths[each], each, problems)
    return found


def _translations_at(path: Path, locale: str, problems: Problems) -> dict[Key, Translation]:
    if (source := catalogue_source(path, problems)) is None:
        return {}
    name = cache.name_for((cache.digest_of(catalogues.OWN), source.text, locale), "catalogue")
    if cached := cache.fetch(name):
        return dict(pickle.loads(cached))
    found, own = {}, Problems()
    with own.catching():
        found = catalogues.read(source, locale, own)
    if not own.has_errors:
        cache.store(name, pickle.dumps(found))
    problems.add_all(own)
    return found


def check_catalogues(pack: Manifest, problems: Problems) -> None:
    paths = catalogue_paths(pack.folder)
    for path in catalogue_files(pack.folder):
        locale = locale_named(path.stem)
        if locale and path == paths[locale]:
            _translations_at(path, locale, problems)
            continue
        words = f"a second catalogue for `{locale}`" if locale else "not named for a language"
        hint = "a catalogue is named by its language's code, as `fr.po` or `pt_BR.po` is"
        problems.error(Code.TRANSLATION, f"this is {words}", whole_file(path), hint)


def conventions_of(locale: str) -> Language:
    """A language with no translations yet. One that Babel does not know is written as English."""
    for name in reversed(lineage(locale)):
        with suppress(UnknownLocaleError):
            known = Locale.parse(name)
            lists = {
                word: {**known.list_patterns["standard"], **known.list_patterns.get(style, {})}
                for word, style in LIST_WORDS.items()
            }
            title = known.display_name or locale
            return Language(
                locale,
                title[:1].upper() + title[1:],
                known.text_direction == "rtl",
                lists={} if known.language == ENGLISH else lists,
                marks=(numbers.get_group_symbol(known), numbers.get_decimal_symbol(known)),
                percent=numbers.format_percent(0, locale=known),
            )
    return Language(locale, locale)
