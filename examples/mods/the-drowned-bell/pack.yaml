name: the-drowned-bell
version: 1.0.0
title: The Drowned Bell
description: A side quest, written in YAML alone.
requires:
  - heros-gambit >=1.2,<2
