name: the-puppet-fair
version: 1.0.0
title: The Puppet Fair
description: >
  A fair has pitched its tents below the Keep, and its puppets are very lifelike. Three linked
  quests, a fortune teller, a fencer for hire, a lucky dip, and a showman who holds all the strings.
authors: The Rulekeep project
licence: CC0-1.0
requires:
  - heros-gambit >=1.2,<2
