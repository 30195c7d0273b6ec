conditions:
  bleeding: {name: Bleeding, stacking: stack, most_stacks: 3, each_turn: {harm: 1}, ends_on: [is_healed]}
  asleep: {name: Asleep, stops: [turn, abilities], ends_on: [is_harmed]}
  dozing:
    name: Dozing
    stops: [turn, abilities]
    reactions: [{when: is_harmed, affects: user, cure: [dozing]}]
  grappled:
    name: Grappled
    stops: [movement]
    source_gains: grappling
    shake_off: {versus: {}}
  grappling: {name: Grappling, stops: [movement]}
  mighty: {name: Mighty, modifiers: {saves: 30}}
  gloomy:
    name: Gloomy
    auras: [{name: Gloom, affects: enemies, modifiers: {rolls: -2}}]
  despairing: {name: Despairing, modifiers: {rolls: -2}, stacking: stack, ends_on_source: [falls]}
  hallowed: {name: Hallowed, modifiers: {rolls: 1}, source_gains: chanting}
  chanting:
    name: Chanting
    stacking: replace
    reactions: [{when: is_harmed, affects: user, dc: 100, ends: true}]
  covered: {name: Covered, ends_on_source: [turn_starts]}
  petrifying: {name: Petrifying, shake_off: {dc: -100}, saves_needed: 2}
  sticky: {name: Sticky, shake_off: {dc: -100}}
  dominated: {name: Dominated, controlled: true, turns: 1}
  bound: {name: Bound, ends_on_source: [falls], on_end: {leaves: true}}
  taunted: {name: Taunted, targeting: only_source}
  unseen: {name: Unseen, stops: [being_targeted]}
  ticking: {name: Ticking, turns: 1, on_timeout: {harm: 2}}
  plagued: {name: Plagued, stacking: ignore, each_turn: {affects: allies, inflict: [plagued]}}
  seeded: {name: Seeded, each_turn: {harm: 1, then: {affects: source, heal: 1}}}
  wilful: {name: Wilful, stops: [obedience]}
  winded_out: {name: Out of Breath, stops: [turn], turns: 1}
  choking: {name: Choking, turns: 1, each_turn: {inflict: [winded_out]}}
trials:
  cleanse: {name: Cleanse, cure_all: from_enemies}
  reap: {name: Reap, harm: 100, then: {affects: user, only_if: health_left(target) == 0, heal: 1}}
  sap: {name: Sap, harm: 1, inflict: [asleep]}
  hallow: {name: Hallow, affects: allies, inflict: [hallowed]}
  call: {name: Call, summon: [minion], affects: summoned, inflict: [bound]}
  purge: {name: Purge, cure: [poison]}
