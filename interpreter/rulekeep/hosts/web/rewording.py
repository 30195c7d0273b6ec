"""Lets a page tell in another language what it has kept, such as the story so far."""

from __future__ import annotations

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulekeep.hosts.web.views import Json
from rulekeep.languages.language import ORIGINAL, Language, Translation
from rulekeep.play.saves.wording import phrase_from, recipe_of
from rulekeep.runtime.phrases import Phrase


def with_wording(record: Json) -> Json:
    """Its `wording` has the recipe of each of its phrases, followed by the keys that lead there.

    That is compressed, as it would take three times the room of the rest in a browser's storage.
    """
    wording = json.dumps(list(_wording(record, ())), separators=(",", ":"))
    return record | {"wording": b2a_base64(zlib.compress(wording.encode()), newline=False).decode()}


def _wording(part: object, keys: tuple[str | int, ...]) -> Iterator[list[object]]:
    if isinstance(part, Phrase):
        yield [recipe_of(part), *keys]
    elif isinstance(part, dict | list | tuple):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _wording(item, (*keys, key))


def restore_phrases(record: Any) -> None:
    """Puts them back in a record that was kept. From any damage on, it keeps the words it had."""
    with suppress(ArithmeticError, LookupError, RecursionError, TypeError, ValueError, zlib.error):
        for recipe, *keys, last in json.loads(zlib.decompress(a2b_base64(record["wording"]))):
            holder = record
            for key in keys:
                holder = holder[key]
            holder[last] = phrase_from(recipe)


def language_as_json(language: Language) -> Json | None:
    if language is ORIGINAL:
        return None
    translations = [[*key, *translation] for key, translation in language.translations.items()]
    native_packs = sorted(language.native_packs)
    return vars(language) | {"translations": translations, "native_packs": native_packs}


def language_from(data: Json | None) -> Language:
    if data is None:
        return ORIGINAL
    translations = {
        (context, original): Translation(tuple(forms), rule)
        for context, original, forms, rule in data["translations"]
    }
    native_packs = frozenset(data["native_packs"])
    return replace(Language(**data), translations=translations, native_packs=native_packs)
