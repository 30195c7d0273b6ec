"""How a save's texts were made, so that it reads whole in any language. Play never needs it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress

from rulekeep.play.checkpoints.snapshots import Json
from rulekeep.runtime.phrases import Capitalised, Counted, Figure, Filled, Joined, Message, Phrase

_TEXTS = ("text", "parts")
"""The keys under which a snapshot has words, as against names."""


def recipes_in(save: Json) -> list[Json]:
    """One for each phrase. Where the same words were made in different ways, as when a player has
    typed some of the game's, there is one for each place that has them.
    """
    alike: dict[str, list[Json]] = defaultdict(list)
    for holder, key in _places_of_texts(save):
        alike[holder[key]].append(recipe_of(holder[key]))
    found: list[Json] = []
    for first, *others in alike.values():
        if any(other != first for other in others):
            found += [first, *others]
        elif not isinstance(first, str):
            found.append(first)
    return found


def _places_of_texts(save: Json) -> Iterator[tuple[Json, str | int]]:
    """What holds each text and its key there, in an order that writing and reading agree on."""
    yield from ((line, 1) for line in save["story"])
    waiting = [(save["checkpoint"], False)]
    while waiting:
        holder, is_worded = waiting.pop()
        for key in sorted(holder) if isinstance(holder, dict) else range(len(holder)):
            is_text = key in _TEXTS if isinstance(key, str) else is_worded
            if isinstance(holder[key], dict | list | tuple):
                waiting.append((holder[key], is_text))
            elif is_text and isinstance(holder[key], str):
                yield holder, key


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
    known: dict[str, deque[str]] = defaultdict(deque)
    for recipe in document["wording"]:
        with suppress(ValueError, ArithmeticError, IndexError, RecursionError):
            made = phrase_from(recipe)
            known[made].append(made)
    for holder, key in _places_of_texts(document):
        if ways := known.get(holder[key]):
            holder[key] = ways.popleft() if len(ways) > 1 else ways[0]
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
