"""Brings a pack's catalogue up to date with the texts that a player can see."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path

from babel.messages import Message

from rulekeep.authoring.po_file import as_comments, as_previous, is_previous, written
from rulekeep.authoring.texts import Text, merged, own_texts, texts_of
from rulekeep.languages import catalogues
from rulekeep.languages.catalogues import Entries, Key, forms_of, key_of
from rulekeep.languages.gathering import is_same_language, translations_in
from rulekeep.loading import Loaded
from rulekeep.runtime.phrases import template_of
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.locales import ENGLISH
from rulekeep_dsl.packs.catalogues import catalogue_paths, catalogue_source
from rulekeep_dsl.packs.manifest import Manifest

_FOUND_FLAGS = {"fuzzy", "python-format", "python-brace-format"}
"""Any other flag is a translator's own."""


@dataclass(frozen=True)
class Progress:
    """How many of the texts that a player can see are translated, in any catalogue."""

    pack: str
    locale: str
    translated: int
    texts: int

    def __str__(self) -> str:
        share = self.translated * 100 // self.texts if self.texts else 100
        counts = f"{self.translated:,} of {self.texts:,} texts"
        return f"{self.pack} in {self.locale}: {counts} are translated ({share}%)"


class Translating:
    """The texts of one pack, of the packs that it requires, and Rulekeep's own."""

    def __init__(self, loaded: Loaded, pack: Manifest) -> None:
        program = loaded.runnable()
        self._pack = pack
        self._packs = [
            each for each in program.manifests if program.visibility.sees(pack.name, each.name)
        ]
        self._texts = [*texts_of(loaded), *own_texts()]

    def _foreign(self, locale: str) -> dict[Key, Text]:
        """The texts that are not written in this language already."""
        locales = {"": ENGLISH} | {pack.name: pack.locale for pack in self._packs}
        foreign = {pack for pack, own in locales.items() if not is_same_language(own, locale)}
        texts = sorted(self._texts, key=lambda text: text.pack != self._pack.name)
        return merged(text for text in texts if text.pack in foreign)

    def _others(self, locale: str) -> Mapping[Key, object]:
        folders = [catalogues.OWN, *(each.folder for each in self._packs if each is not self._pack)]
        return translations_in(folders, locale, Problems())

    def progress(self, locale: str) -> Progress:
        own = translations_in([self._pack.folder], locale, Problems())
        wanted, others = self._foreign(locale), self._others(locale)
        done = sum(key in own or key in others for key in wanted)
        return Progress(self._pack.name, locale, done, len(wanted))

    def updated(self, locale: str, old: Entries | None) -> bytes:
        """The catalogue for the pack's own texts, and for what no other translates."""
        others = self._others(locale)
        kept = {key_of(message) for message in old or () if _is_begun(message)}
        wanted = [
            text
            for key, text in self._foreign(locale).items()
            if text.pack == self._pack.name or key not in others or key in kept
        ]
        name = self._pack.name
        return updated(new_catalogue(name, locale) if old is None else old, wanted, name)


def progress_of(loaded: Loaded) -> Iterator[Progress]:
    """For each catalogue of each pack that was named."""
    for pack in (each.manifest for each in loaded.files if each.named):
        if locales := sorted(catalogue_paths(pack.folder)):
            yield from map(Translating(loaded, pack).progress, locales)


def existing(path: Path, locale: str) -> Entries | None:
    """The catalogue at this path, if there is one. Raises `InvalidInput` if it cannot be read."""
    problems = Problems()
    source = catalogue_source(path, problems) if path.exists() else None
    problems.raise_errors()
    return catalogues.parsed(source, locale) if source and source.text else None


def new_catalogue(project: str, locale: str) -> Entries:
    catalogue, now = Entries(locale), f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}"
    fields = {
        "Project-Id-Version": project,
        "POT-Creation-Date": now,
        "PO-Revision-Date": now,
        "Last-Translator": "",
        "Language": locale,
        "Language-Team": "",
        "Plural-Forms": catalogue.plural_forms,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
    }
    header = "".join(f"{name}: {value}\n" for name, value in fields.items())
    catalogue.header = Message("", header, user_comments=[f"# The words of {project}."])
    return catalogue


def updated(catalogue: Entries, texts: list[Text], home: str) -> bytes:
    """A changed text keeps its old translation, marked as fuzzy. No translation is ever dropped."""
    before = [*catalogue.obsolete.values(), *(message for message in catalogue if message.id)]
    earlier = {key_of(message): message for message in before if _is_begun(message)}
    known, wanted = set(map(key_of, before)), {text.key for text in texts}
    spare = {key: message for key, message in earlier.items() if key not in wanted}
    messages = []
    for text in texts:
        message = _entry(text, home, catalogue.num_plurals)
        if old := earlier.get(text.key) or (text.key not in known and _forerunner(text, spare)):
            _inherit(message, old)
        messages.append(message)
    return written(catalogue, messages, spare.values()).encode()


def _is_begun(message: Message) -> bool:
    return bool(message.id) and bool(any(message.string or ()) or message.user_comments)


def _entry(text: Text, home: str, forms: int) -> Message:
    context, template = text.key
    places = [(path.removeprefix(f"{home}/"), line) for path, line in text.places]
    id_, string = ((template, text.plural), ("",) * forms) if text.plural else (template, "")
    message = Message(id_, string, places, auto_comments=text.notes, context=context or None)
    has_gaps = template_of(template).gaps or template_of(text.plural).gaps
    message.flags = {"python-brace-format"} if has_gaps else set()
    return message


def _forerunner(text: Text, spare: dict[Key, Message]) -> Message | None:
    """The text that this one has most likely replaced: the same words, its field's, or the like."""
    template = text.key[1]
    by_words = {key[1]: message for key, message in spare.items()}
    if template in by_words:
        return by_words[template]
    for message in spare.values():
        if text.path and text.path in message.auto_comments:
            return message
    return next((by_words[words] for words in get_close_matches(template, by_words, 1)), None)


def _inherit(message: Message, old: Message) -> None:
    """A form for which the text no longer has a place is kept as a comment."""
    forms, room = forms_of(old.string), len(forms_of(message.string))
    kept = (*forms, *[""] * room)[:room]
    message.string = kept if message.pluralizable else kept[0]
    message.flags |= old.flags - _FOUND_FLAGS
    message.user_comments = [line for line in old.user_comments if not is_previous(line)]
    message.user_comments += as_comments(form for form in forms[room:] if form)
    if any(forms) and (old.fuzzy or old.id != message.id):
        message.flags.add("fuzzy")
        was = [] if old.id == message.id else as_previous(old)
        message.user_comments += list(filter(is_previous, old.user_comments)) or was
