"""Lays out a catalogue as gettext does.

Babel's own writer rewrites comments, drops headers and an old text's flags, and wraps `#|` lines
so that gettext cannot read them. So only its quoting is used.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap

from babel.messages import Message
from babel.messages.pofile import normalize

from rulekeep.languages.catalogues import Entries, forms_of

_WIDTH = 100


def written(catalogue: Entries, messages: Iterable[Message], gone: Iterable[Message]) -> str:
    """The catalogue's header, then these messages, then those whose texts have `gone`."""
    entries = [
        _entry(_header(catalogue)),
        *(_entry(message) for message in messages),
        *(_entry(message, is_gone=True) for message in gone),
    ]
    return "".join("\n".join(lines) + "\n\n" for lines in entries)


def is_previous(comment: str) -> bool:
    """Whether this line says what a fuzzy text was before."""
    return comment.startswith(("#|", "#~|"))


def as_previous(message: Message) -> list[str]:
    return [f"#| {line}" for line in _originals(message)]


def as_comments(texts: Iterable[str]) -> list[str]:
    return [f"# {line}".rstrip() for text in texts for line in text.split("\n")]


def _header(catalogue: Entries) -> Message:
    """As the translator left it, but naming the charset that is written, and a plural rule."""
    old = catalogue.header or Message("", "")
    fields = [line for line in str(old.string).split("\n") if line]
    fields = [re.sub(r"(?i)(?<=charset=)(?!utf-8)\S+", "utf-8", line) for line in fields]
    needed = {"Content-Type": "text/plain; charset=utf-8", "Plural-Forms": catalogue.plural_forms}
    given = {line.partition(":")[0].title() for line in fields}
    fields += (f"{name}: {value}" for name, value in needed.items() if name not in given)
    header = "".join(f"{line}\n" for line in fields)
    return Message("", header, flags=old.flags, user_comments=old.user_comments)


def _entry(message: Message, *, is_gone: bool = False) -> Iterator[str]:
    comments = message.user_comments
    yield from (line for line in comments if not is_previous(line))
    if not is_gone:
        for note in message.auto_comments:
            yield from _wrapped("#.", note)
        places = (f"{path}:{line}" for path, line in sorted(message.locations))
        yield from _wrapped("#:", " ".join(places))
    if message.flags:
        yield ", ".join(["#", *sorted(message.flags)])
    if not is_gone:
        yield from (line.replace("#~|", "#|", 1) for line in filter(is_previous, comments))
    lines = _field("msgctxt", message.context) if message.context else []
    lines += _originals(message)
    for place, form in enumerate(forms_of(message.string)):
        lines += _field(f"msgstr[{place}]" if message.pluralizable else "msgstr", form)
    yield from (f"#~ {line}" if is_gone else line for line in lines)


def _originals(message: Message) -> list[str]:
    fields = zip(("msgid", "msgid_plural"), forms_of(message.id), strict=False)
    return [line for keyword, text in fields for line in _field(keyword, text)]


def _field(keyword: str, text: str) -> list[str]:
    return f"{keyword} {normalize(text, width=_WIDTH)}".split("\n")


def _wrapped(mark: str, text: str) -> Iterator[str]:
    lines = wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return (f"{mark} {line.strip()}" for line in lines)
