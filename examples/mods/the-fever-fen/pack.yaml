name: the-fever-fen
version: 1.0.0
title: The Fever Fen
description: >
  Three linked quests in the marsh east of the Keep, with a herbalist, her shop, and the thing that
  has been selling fever by the jar.
authors: The Rulekeep project
licence: CC0-1.0
requires:
  - heros-gambit >=1.1,<2
spreadsheets: {monsters: bestiary.csv}
