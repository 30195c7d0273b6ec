"""How a save's texts were made, so that it reads whole in any language. Play never needs it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulekeep.play.checkpoints.snapshots import Json
from rulekeep.runtime.phrases import Capitalised, Counted, Figure, Filled, Joined, Message, Phrase

_TEXTS = ("text", "parts")
"""The keys under which a snapshot has words, as against names."""


def recipes_in(document: Json) -> list[Json]:
    """One for each phrase that it holds."""
    found = {text: text for text in _phrases_in(document)}
    return list(map(recipe_of, found.values()))


def _phrases_in(part: Json) -> Iterator[Phrase]:
    waiting = [part]
    while waiting:
        if isinstance(part := waiting.pop(), Phrase):
            yield part
        elif isinstance(part, dict):
            waiting += part.values()
        elif isinstance(part, list | tuple):
            waiting += part


def recipe_of(part: object) -> Json:
    match part:
        case Phrase():
            return {type(part).__name__.lower(): list(map(recipe_of, part.made_from))}
        case Message():
            return [part.template, part.key[0], part.pack]
        case tuple():
            return list(map(recipe_of, part))
    return part


def with_phrases(document: dict[str, Json]) -> dict[str, Json]:
    """The save with its phrases made again. A text whose recipe is damaged stays as it is."""
    known: dict[str, str] = {}
    for recipe in document["wording"]:
        with suppress(ValueError, ArithmeticError, IndexError, RecursionError):
            made = phrase_from(recipe)
            known[made] = made

    def worded(part: Json, is_text: bool) -> Json:
        if isinstance(part, dict):
            return {key: worded(value, key in _TEXTS) for key, value in part.items()}
        if isinstance(part, list):
            return [worded(item, is_text) for item in part]
        return known.get(part, part) if is_text and isinstance(part, str) else part

    story = [[sort, known.get(text, text), *seen] for sort, text, *seen in document["story"]]
    with suppress(RecursionError):
        return document | {"story": story, "checkpoint": worded(document["checkpoint"], False)}
    return document


def phrase_from(recipe: Json) -> str:
    match recipe:
        case str():
            return recipe
        case {"filled": [[str(template), str(context), str(pack)], *gaps]}:
            return Filled(Message(template, context, pack), *map(phrase_from, gaps))
        case {"counted": [str(rule), int(number), *forms]}:
            return Counted(rule, number, *map(phrase_from, forms))
        case {"joined": [list(items), between, last]}:
            before_last = None if last is None else phrase_from(last)
            return Joined(list(map(phrase_from, items)), phrase_from(between), before_last)
        case {"capitalised": [text]}:
            return Capitalised(phrase_from(text))
        case {"figure": [str(text)]}:
            return Figure(text)
    raise ValueError(recipe)
