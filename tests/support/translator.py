"""Fills in catalogues as a translator would."""

import re
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

_RUNES = str.maketrans(ascii_letters, "".join(map(chr, range(0x16A0, 0x16A0 + 52))))
_KEPT = re.compile(r"(\{\w+\}|`[^`]*`)")


def made_up(text):
    """Every letter as a rune, but for placeholders and what is to be typed."""
    pieces = _KEPT.split(text)
    return "".join(each if at % 2 else each.translate(_RUNES) for at, each in enumerate(pieces))


def entries(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def fill(path, translate):
    """`translate` is a function of each original, or a table from originals to their forms."""
    catalogue = entries(path)
    for message in (message for message in catalogue if message.id):
        if not callable(translate):
            key = message.id[0] if message.pluralizable else message.id
            message.string = translate.get(
                (message.context, key), translate.get(key, message.string)
            )
        elif message.pluralizable:
            forms = [message.id[0]] + [message.id[1]] * (catalogue.num_plurals - 1)
            message.string = tuple(map(translate, forms))
        else:
            message.string = translate(message.id)
    with path.open("wb") as file:
        write_po(file, catalogue)
