tags:
  wooden: {name: wooden, weak_to: [fire], immune: [poison, bleeding, drowsing]}
  enchantment: {name: enchantments}

conditions:
  bleeding:
    name: Bleeding
    each_turn: {chance: 35, harm: 1}
    stacking: stack
    most_stacks: 3
    ends_on: [is_healed]
  drowsing:
    name: Drowsing
    tags: [poison]
    stops: [turn, abilities]
    turns: 2
    ends_on: [is_harmed]
  hugged:
    name: Hugged
    stops: [movement]
    modifiers: {attacks: -2}
    source_gains: hugging
    shake_off: {save: combat, versus: {}}
  hugging: {name: Hugging, stops: [movement], modifiers: {attacked: 2}}
  scorched: {name: Scorched, stops: [healing], turns: 1}
  fated: {name: Fated, modifiers: {rolls: 2}, source_gains: scrying}
  scrying:
    name: Scrying
    stacking: replace
    reactions: [{name: Distraction, when: is_harmed, affects: user, save: arcana, dc: 10 + amount, ends: true}]
  heckled: {name: Heckled, targeting: only_source, modifiers: {attacks: -2}, ends_on_source: [turn_starts]}
  sugared: {name: Sugared, absorbs: true, lasts_until: quest_ends}
  stiffening:
    name: Stiffening
    tags: [enchantment]
    modifiers: {rolls: -2, movement: -5}
    shake_off: {save: survival, dc: 10}
    saves_needed: 2
  strung:
    name: Strung
    tags: [enchantment]
    controlled: true
    turns: 1
    ends_on: [is_harmed]
    ends_on_source: [falls]
  dangling:
    name: Dangling
    description: It falls when its puppeteer does.
    ends_on_source: [falls]
    on_end: {says: "{user} drops in a heap of sticks.", leaves: true}
  unmasked: {name: Unmasked, tags: [wooden], modifiers: {attacks: 2}}
  stagestruck: {name: Stagestruck, modifiers: {attention: 1}, lasts_until: cured}
