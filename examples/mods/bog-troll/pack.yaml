name: bog-troll
version: 1.0.0
description: A boss whose numbers are only a guess, for the manual's page on balancing.
requires: [heros-gambit]
