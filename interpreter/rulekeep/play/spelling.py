"""Compares what a player types with names and prose, in any case and with or without accents."""

from __future__ import annotations

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
"""Those of Latin, Greek, Cyrillic, Hebrew and Arabic. Other scripts' marks make other letters."""
_PLAIN_LETTERS = str.maketrans(
    {"\u0142": "l", "\u00f8": "o", "\u0111": "d", "\u0131": "i", "\u0153": "oe", "\u00e6": "ae"}
    | {"\u2019": "'", "_": " "}
)
"""Unicode does not take these apart."""
_ELISION = re.compile(r"\b\w{1,2}'(?=\w\w)")


def unaccented(words: str) -> str:
    """Without case or accents."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", words).casefold())
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


def folded(words: str) -> str:
    """Without case, accents or punctuation."""
    kept = (
        letter
        for letter in unaccented(words)
        if letter.isspace() or unicodedata.category(letter)[0] in "LMN"
    )
    return " ".join("".join(kept).split())


def spellings(name: str) -> tuple[str, str]:
    """The name folded; and again without its elided words, such as the French `l'`."""
    return folded(name), folded(_ELISION.sub("", unaccented(name)))


def mentions(text: str, words: str, *, whole: bool = False) -> bool:
    """Whether some of its words begin with these, or are these in `whole`."""
    text, words = unaccented(text), unaccented(words)
    if words not in text or is_unspaced(words):
        return words in text
    ending = r"(?!\w)" if whole else ""
    return re.search(rf"(?<!\w){re.escape(words)}{ending}", text) is not None


def is_unspaced(words: str) -> bool:
    """Whether they are in a script of wide letters, in which a word may start anywhere."""
    return bool(words) and unicodedata.east_asian_width(words[0]) == "W"
