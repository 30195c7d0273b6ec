"""Tells phrases in a player's language, from the catalogues that packs carry."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.languages.language import ORIGINAL as ORIGINAL
from rulekeep.languages.language import Language as Language
from rulekeep_dsl.locales import ENGLISH
from rulekeep_dsl.packs.manifest import Manifest


def usual_locale(packs: Sequence[Manifest]) -> str:
    """That of the last pack to say what it is written in."""
    return next((pack.locale for pack in reversed(packs) if pack.text("locale")), ENGLISH)


def language_for(packs: Sequence[Manifest], locale: str | None = None) -> Language:
    """The one of that name, or else the packs' usual one. Raises `Misuse` or `InvalidInput`."""
    if locale in (None, ENGLISH) and all(pack.locale == ENGLISH for pack in packs):
        return ORIGINAL
    from rulekeep.languages.gathering import gather  # Babel takes a while to load.

    return gather(packs, usual_locale(packs) if locale is None else locale)
