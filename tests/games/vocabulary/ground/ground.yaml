conditions:
  near_counter:
    name: Near Counter
    reactions: [{when: would_use, whose: enemy, with: [spell], within: 10, cancels: true}]
  reeking:
    name: Reeking
    auras: [{name: Reek, affects: enemies, within: 10, modifiers: {rolls: -2}}]
  ghoulish:
    name: Ghoulish
    stops: [movement]
    reactions: [{name: Deadly Touch, when: instead_of_attack, within: 5, harm: 2}]
  rooted: {name: Rooted, stops: [being_moved]}
trials:
  shove: {name: Shove, push: 30}
  hook: {name: Hook, push: -100}
  switch: {name: Switch, swap: true}
  fireball: {name: Fireball, affects: everyone, area: 10, harm: 1}
  bonfire: {name: Bonfire, zone: {name: flames, area: 5, rounds: 0, each_turn: {harm: 1}}}
