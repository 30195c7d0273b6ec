name: sixth-tier
version: 1.0.0
title: The Sixth Tier
description: A tier above Legendary, and gentler DCs on the way up.
requires:
  - heros-gambit >=1.0,<2
