name: campaign-generator
version: 1.0.0
title: The Wandering Chronicle
description: >
  A solo or co-op Hero's Gambit campaign. Weighted tables build a different chain of quests for
  each seed, and play ends with a chronicle of what happened.
requires: [heros-gambit]
policy: usual
