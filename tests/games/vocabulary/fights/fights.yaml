# Whole fights in Hero's Gambit. Each foe has 30 steps, and never hits unless its bonus is 30.
monsters:
  post: {name: Post, tier: basic, bonus: -30, steps: 30}
  bramble: {based_on: post, name: Bramble, reactions: [{name: Thorns, when: is_harmed, harm: 1}]}
  reaver: {based_on: post, reactions: [{when: fight_starts, affects: enemies, inflict: [sore], turns: 3}]}
  gnat: {based_on: post, reactions: [{when: fight_starts, affects: enemies, inflict: [sore], turns: 1}]}
  oaf:
    based_on: post
    bonus: 30
    reactions: [{when: fight_starts, affects: enemies, inflict: [dozing]}]
  carrier: {based_on: post, reactions: [{when: fight_starts, affects: enemies, most: 1, inflict: [plagued]}]}
  slime:
    based_on: post
    reactions:
      - {when: fight_starts, affects: enemies, inflict: [sticky]}
      - {when: is_hit, inflict: [sticky]}
  creeper:
    based_on: post
    name: Creeper
    steps: 1
    reactions: [{when: fight_starts, affects: enemies, inflict: [seeded]}]
  wight:
    based_on: post
    steps: 1
    reactions: [{when: fight_starts, affects: enemies, inflict: [despairing]}]
  keg: {based_on: post, reactions: [{when: fight_starts, affects: enemies, harm: 1d2, rolled_once: true}]}
  ghoul: {based_on: post, reactions: [{name: Deadly Touch, when: instead_of_attack, within: 5, harm: 2}]}
  smoker: {based_on: post, reactions: [{when: fight_starts, zone: {name: fumes, rounds: 0, each_turn: {harm: 1}}}]}
conditions:
  sore: {name: Sore, each_turn: {fatigue: 1}}
abilities:
  breath: {name: Breath, when: hits, save: survival, dc: 12, harm: 2, if_saved: {harm: 1}}
feats:
  jab: {name: Jab, tier: basic, skill: combat}
  cosh: {name: Cosh, tier: basic, skill: combat, inflict: [asleep]}
  envenom: {name: Envenom, tier: basic, skill: combat, harms: false, inflict: [envenomed]}
  hold: {name: Hold, tier: basic, skill: combat, harms: false, inflict: [held]}
heroes:
  ace: {name: Ace, skills: {combat: 30}, orders: {feats: [jab], fallback: jab}}
  briar: {based_on: ace, name: Briar, reactions: [{name: Thorns, when: is_harmed, harm: 1}]}
  footpad: {based_on: ace, orders: {feats: [cosh], fallback: cosh}}
  poisoner: {based_on: ace, name: Poisoner, orders: {feats: [envenom], fallback: envenom}}
  flayer: {based_on: ace, name: Flayer, reactions: [{name: Flay, when: hits, harm: 3 * amount}]}
  favourite: {based_on: ace, name: Ace, skills: {combat: 0}, dice_modifiers: {attacks: 1d4}}
  holder: {based_on: ace, orders: {feats: [hold], fallback: hold}}
quests:
  stroll: {name: A stroll, scenes: {only: {ending: success}}}
