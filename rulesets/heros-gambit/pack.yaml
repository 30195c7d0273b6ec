name: heros-gambit
version: 1.2.0
title: Hero's Gambit
description: >
  A classless, levelless fantasy game. Anyone may attempt anything, and a skill grows only when its
  owner succeeds at real risk.
requires: [quests, effect-kit]
policy: trainer
