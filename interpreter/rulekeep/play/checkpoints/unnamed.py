"""Recognises records that are written in a list with no id, after that list has been edited.

Such an entry's name holds its place (`foes.2`), which means nothing once another is put before it.
So a checkpoint keeps a digest of each item of the list, and finds the entry again by that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b

from rulekeep_dsl.typed.symbols import Entry

Digests = Mapping[str, Sequence[str]]
"""For the key of each list, the digests of its items."""


def digest(text: str) -> str:
    return blake2b(" ".join(text.split()).encode(), digest_size=4).hexdigest()


def digests(entries: Iterable[Entry]) -> dict[str, list[str]]:
    """Each list is there under every key that it has had."""
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for entry in entries:
        for key in (entry.key, *entry.former_keys) if entry.id.isdecimal() else ():
            found[key.rpartition(".")[0]][int(entry.id)] = digest(entry.span.text)
    return {
        key: [items.get(place, "") for place in range(1, max(items) + 1)]
        for key, items in found.items()
    }


def lists_around(key: str) -> list[str]:
    parts = key.split(".")
    return [".".join(parts[:at]) for at, part in enumerate(parts) if part.isdecimal()]


def present_key(key: str, then: Digests, now: Digests) -> str | None:
    """What the entry is called now, or None if it cannot be told from the others."""
    old, *parts = key.split(".")
    new = old
    for part in parts:
        place: str | int | None = part
        if part.isdecimal() and old in then:
            place = _present_place(int(part), then[old], now.get(new, ()))
        if place is None:
            return None
        old, new = f"{old}.{part}", f"{new}.{place}"
    return new


def _present_place(place: int, then: Sequence[str], now: Sequence[str]) -> int | None:
    if not 1 <= place <= len(then):
        return None
    sought = then[place - 1]
    alike = [at for at, candidate in enumerate(now, 1) if candidate == sought]
    if (earlier := then[: place - 1].count(sought)) < len(alike):
        return alike[earlier]
    others_stand = [*then[: place - 1], *then[place:]] == [*now[: place - 1], *now[place:]]
    return place if len(then) == len(now) and others_stand else None
