name: tales-and-tails
version: 1.3.0
title: Tales & Tails
description: A gentle d20 game whose heroes free corrupted creatures instead of slaying them.
requires: [shops, rests]
policy: kindly
demands: [Figure.stat]
renamed:
  Character: effect-kit::Actor
  Deed: effect-kit::Deed
  Item: items::Item
  Hero.spent: effect-kit::Actor.spent
  Reward.drops: rewards::Reward.coin
  Weapon.threat: Save.against
  purse: rewards::coin
  money: rewards::money
  satchel: items::satchel
  stow: items::stow
  which_item: items::which_item
  purchase: shops::purchase
  figures.defences: figures.saves
  activities.turn: effect-kit::activities.turn
  activities.movement: effect-kit::activities.movement
  triggers.fight_starts: effect-kit::triggers.fight_starts
  triggers.turn_starts: effect-kit::triggers.turn_starts
  triggers.hits: effect-kit::triggers.hits
  triggers.is_hit: effect-kit::triggers.is_hit
  triggers.is_missed: effect-kit::triggers.is_missed
  triggers.is_harmed: effect-kit::triggers.is_harmed
  Character.name: effect-kit::Thing.name
  Character.reactions: effect-kit::Traits.reactions
  Weapon.name: effect-kit::Effect.name
  Ability.uses: effect-kit::Effect.uses
  Reward.items: items::Reward.items
carried:
  stuck: carry_stuck
  sleepy: carry_sleepy
  charmed: carry_charmed
  frozen: carry_frozen
  blinded: carry_blinded
  overwhelmed: carry_overwhelmed
  inspired: carry_inspired
  defending: carry_defending
  helped: carry_helped
  shouting: carry_shouting
  coordinating: carry_coordinating
  dramatic: carry_dramatic
  shelled: carry_shelled
