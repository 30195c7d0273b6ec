name: heros-gambit
version: 1.2.0
title: Hero's Gambit
description: >
  A classless, levelless fantasy game. Anyone may attempt anything, and a skill grows only when its
  owner succeeds at real risk.
requires: [shops, rests]
policy: trainer
renamed:
  Creature.name: effect_kit::Thing.name
  coin: rewards::coin
  days: quests::days
  satchel: items::satchel
  Item: items::Item
  items: items::items
  stow: items::stow
  use_an_item: items::use_an_item
  which_item: items::which_item
  item_target: items::item_target
  Gear: gear::Gear
  gear: gear::gear
  equip: gear::equip
  Pastime: party::Pastime
  Errand: shops::Errand
  errands: shops::errands
  purchase: shops::purchase
  Rest: rests::Rest
  rests: rests::rests
  Rest.at_keep: rests::Rest.at_home
  rest_party: rests::rest_party
  which_rest: rests::which_rest
  activities.feats: effect_kit::activities.actions
  Action.name: effect_kit::Effect.name
  Skill.name: effect_kit::Figure.name
  Feat.area: effect_kit::Effect.area
  Feat.within: effect_kit::Effect.within
  Feat.summon: effect_kit::Effect.summon
  Ability.every: effect_kit::Reaction.every
  Errand.reward: effect_kit::Effect.reward
  Reward.gear: gear::Reward.gear
  Reward.items: items::Reward.items
  Scene.no_rest: rests::Scene.no_rest
carried:
  equipped: carry_equipped
  held: carry_held
  snared: carry_snared
  guarded: carry_guarded
  inspired: carry_inspired
  shaken: carry_shaken
  Feat.role: carry_role
  Feat.worth: carry_worth
  Item.aim: carry_aim
