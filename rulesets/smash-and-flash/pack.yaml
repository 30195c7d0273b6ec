name: smash-and-flash
version: 1.3.0
title: Smash & Flash
description: A d6-pool action game of gunfights and hacking, taught in four jobs over one bad week.
requires: [shops, rests]
policy: professional
renamed:
  Target.name: effect_kit::Thing.name
  Thing: effect_kit::Thing
  Character: effect_kit::Actor
  Gear: gear::Gear
  gear: gear::gear
  Deed: Purpose
  figures.pool: figures.rolls
  activities.turn: effect_kit::activities.turn
  triggers.fight_starts: effect_kit::triggers.fight_starts
  triggers.turn_starts: effect_kit::triggers.turn_starts
  triggers.hits: effect_kit::triggers.hits
  triggers.is_hit: effect_kit::triggers.is_hit
  triggers.drops: effect_kit::triggers.falls
  Stunt.name: effect_kit::Effect.name
  Hero.reactions: effect_kit::Traits.reactions
carried:
  exposed: carry_exposed
