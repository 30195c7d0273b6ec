"""Turns the names in a pack into words for people."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulekeep_dsl.syntax.tree import Doc


class Headings:
    """`most_xp` becomes `Most XP` if the pack's own descriptions write `XP`."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        words = (re.findall(r"\w\w+", f"{doc.text} {doc.ruling}") for doc in docs)
        used = {word for found in words for word in found}
        self._initials = {word.lower() for word in used if word.isupper()} - used

    def of(self, name: str) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name.rpartition("::")[2]).lower().split()
        text = " ".join(word.upper() if word in self._initials else word for word in words)
        return text[:1].upper() + text[1:]


def cited(doc: Doc) -> str:
    return f"({', '.join(doc.clauses)})" if doc.clauses else ""
