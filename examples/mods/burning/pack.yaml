name: burning
version: 1.0.0
title: Burning
description: Fire that clings, with a feat and a foe that start it.
requires:
  - heros-gambit >=1.2,<2
