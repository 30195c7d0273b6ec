name: effect-kit
version: 2.0.0
title: Effect kit
description: Conditions, effects and reactions that are written in YAML, for any game.
library: true
requires: [quests]
renamed:
  AnyCondition: Condition
