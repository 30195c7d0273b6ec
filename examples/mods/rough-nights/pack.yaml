name: rough-nights
version: 1.0.0
title: Rough Nights
description: A house rule that makes a short rest a gamble.
requires:
  - heros-gambit >=1.2,<2
