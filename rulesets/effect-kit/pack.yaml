name: effect-kit
version: 2.0.0
title: Effect kit
description: Conditions, effects and reactions that are written in YAML, for any game.
library: true
requires: [quests]
renamed:
  AnyCondition: Condition
carried:
  afflicted.has_begun: carry_begun
  reactions_used: carry_uses
  under_way: carry_under_way
