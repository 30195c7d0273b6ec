"""Brings the catalogues of Rulekeep's own words up to date. Name a locale to start another."""

import sys

from rulekeep.authoring import translating
from rulekeep.authoring.texts import merged, own_texts
from rulekeep.languages.catalogues import OWN
from rulekeep_dsl.packs.catalogues import catalogue_paths

for locale in {*catalogue_paths(OWN), *sys.argv[1:]}:
    path = OWN / "locales" / f"{locale}.po"
    old = translating.existing(path, locale) or translating.new_catalogue("Rulekeep", locale)
    path.write_bytes(translating.updated(old, list(merged(own_texts()).values()), ""))
