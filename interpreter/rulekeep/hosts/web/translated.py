"""The files that a site has for each language. A page fetches only those that it wants."""

from __future__ import annotations

import json
from collections.abc import Iterator

from rulekeep.authoring.reference import page
from rulekeep.authoring.reference.document import Document
from rulekeep.authoring.reference.wording import blurb_of
from rulekeep.hosts.web.rewording import language_as_json
from rulekeep.hosts.web.views import Json
from rulekeep.hosts.web.words import LOADING, WORDS, counted_words
from rulekeep.languages import Language, language_for, usual_locale
from rulekeep.languages.gathering import checked_locale, offered_locales
from rulekeep.play.setup import title_of
from rulekeep_dsl.packs.manifest import Manifest

_COUNTS = range(200)
"""A page runs no catalogue's plural rule, but is told what that gives for these."""


class SiteLanguages:
    """Every language that the packs have. Raises `Misuse` or `InvalidInput`.

    A page starts in the one that is `named`, or else the browser's, or else the `usual` one.
    """

    def __init__(self, packs: list[Manifest], game: Manifest, named: str | None) -> None:
        self._game, self._named = game, named and checked_locale(named)
        usual = self._named or usual_locale(packs)
        locales = sorted({usual, *offered_locales(packs)})
        self._all = [language_for(packs, locale) for locale in locales]
        self.usual = self._all[locales.index(usual)]

    @property
    def settings(self) -> Json:
        return {
            "languages": list(map(self.offer_of, self._all)),
            "usual": _tag(self.usual),
            "isNamed": bool(self._named),
            "choiceKey": f"rulekeep-language:{self._game.name}:{self._named or ''}",
        }

    @property
    def when_wanted(self) -> list[str]:
        """The files that are not fetched ahead."""
        others = (language for language in self._all if language is not self.usual)
        return [f"{_tag(language)}.{suffix}" for language in others for suffix in ("json", "html")]

    def offer_of(self, language: Language) -> Json:
        """Enough to choose it by, and to show the loading screen in it."""
        own = {"title": title_of(self._game), "description": blurb_of(self._game)}
        return {
            "tag": _tag(language),
            "name": language.name,
            "dir": "rtl" if language.is_right_to_left else "ltr",
            "words": language.within(LOADING | own),
        }

    def files(self, reference: Document, entries: list[Json]) -> Iterator[tuple[str, bytes]]:
        for language in self._all:
            whole = {
                "words": self.offer_of(language)["words"] | language.within(WORDS),
                "counted": _counted(language),
                "credits": language.within(reference.packs),
                "entries": language.within(entries),
                "catalogue": language_as_json(language),
            }
            yield f"{_tag(language)}.json", json.dumps(whole, ensure_ascii=False).encode()
            yield f"{_tag(language)}.html", page.render(reference, language).encode()


def _tag(language: Language) -> str:
    """Its code as browsers write it."""
    return language.locale.replace("_", "-")


def _counted(language: Language) -> Json:
    """The `forms` of each text that goes with a number, and the `places` of each number's form."""
    told = [language.within(counted_words(count)) for count in _COUNTS]
    counted = {}
    for key in told[0]:
        forms = list(dict.fromkeys(words[key] for words in told))
        places = "".join(str(forms.index(words[key])) for words in told)
        counted[key] = {"forms": forms, "places": places}
    return counted
