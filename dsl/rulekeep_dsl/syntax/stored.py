"""Keeps parsed code in the user's cache, so that only a file that has changed is parsed again."""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from rulekeep_dsl import cache
from rulekeep_dsl.source import Source


@contextmanager
def with_stored_syntax(key: object, sources: Sequence[Source]) -> Iterator[tuple[Source, ...]]:
    """Gives the same sources, with whatever was parsed of each when `key` was last used.

    What is parsed meanwhile is stored. Spans refer to their source, so it is stored with them.
    """
    name = cache.name_for(key, "syntax")
    stored: dict[str, bytes] = pickle.loads(found) if (found := cache.fetch(name)) else {}
    digests = [cache.digest((each.pack, each.path, each.text, each.as_saved)) for each in sources]
    known: dict[str, Any] = {
        digest: pickle.loads(stored[digest]) if digest in stored else replace(source, parsed={})
        for digest, source in zip(digests, sources, strict=True)
    }
    parsed = {digest: source.parsed for digest, source in known.items()}
    sizes = {digest: len(pieces) for digest, pieces in parsed.items()}
    yield tuple(known[digest] for digest in digests)
    grown = [digest for digest, pieces in parsed.items() if len(pieces) > sizes[digest]]
    if grown:
        with suppress(RecursionError):
            stored |= {digest: pickle.dumps(known[digest]) for digest in grown}
            current = {digest: stored[digest] for digest in known if digest in stored}
            cache.store(name, pickle.dumps(current))
    for pieces in parsed.values():
        pieces.clear()  # A checked program refers to its sources, and is stored too.
