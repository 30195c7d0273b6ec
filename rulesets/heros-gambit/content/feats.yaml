# `steps` is what a success is worth: the feat's tier, and more on a critical or a retry.
feats:
  # Combat: hard blows at arm's length.
  slash: {name: Slash, tier: basic, skill: combat}
  cleave: {name: Cleave, tier: skilled, skill: combat}
  hammer_blow: {name: Hammer Blow, tier: advanced, skill: combat}
  whirlwind: {name: Whirlwind, tier: masterful, skill: combat, area: 5}
  giant_slayer: {name: Giant Slayer, tier: legendary, skill: combat}
  guard:
    name: Guard
    tier: basic
    skill: combat
    aim: ally
    worth: 0
    inflict: [guarded]
    stacks: steps

  # Stealth: quick knives from a safe distance, and worse from close by.
  knife: {name: Knife, tier: basic, skill: stealth, range: 20}
  backstab: {name: Backstab, tier: skilled, skill: stealth}
  heartseeker: {name: Heartseeker, tier: advanced, skill: stealth, range: 20}
  rain_of_knives: {name: Rain of Knives, tier: masterful, skill: stealth, range: 20, area: 5}

  # Arcana: the longest reach, and the widest.
  spark: {name: Spark, tier: basic, skill: arcana, range: 30, tags: [spell, fire]}
  firebolt: {name: Firebolt, tier: skilled, skill: arcana, range: 30, tags: [spell, fire]}
  inferno: {name: Inferno, tier: advanced, skill: arcana, range: 20, area: 0, tags: [spell, fire]}
  starfall: {name: Starfall, tier: legendary, skill: arcana, range: 60, area: 15, tags: [spell]}

  # Faith: mending and warding.
  mend:
    name: Mend
    tier: basic
    skill: faith
    aim: ally
    range: 15
    tags: [spell]
    heal: steps
  sanctuary:
    name: Sanctuary
    tier: skilled
    skill: faith
    aim: ally
    range: 15
    area: 5
    tags: [spell]
    worth: 0
    inflict: [guarded]
    stacks: steps
  daybreak:
    name: Daybreak
    tier: masterful
    skill: faith
    aim: ally
    range: 30
    area: 30
    tags: [spell]
    heal: steps

  # Survival: a hunter's tricks.
  longshot: {name: Longshot, tier: basic, skill: survival, range: 60}
  snare:
    name: Snare
    tier: skilled
    skill: survival
    range: 20
    harms: false
    worth: 0
    inflict: [snared]
  second_wind:
    name: Second Wind
    tier: basic
    skill: survival
    aim: ally
    worth: 0
    fatigue: -2 * steps

  # Presence: heart for friends, and doubt for foes.
  rally:
    name: Rally
    tier: basic
    skill: presence
    aim: ally
    range: 30
    worth: 0
    inflict: [inspired]
    stacks: steps
  stare_down:
    name: Stare Down
    tier: skilled
    skill: presence
    range: 20
    harms: false
    worth: 0
    inflict: [shaken]
    stacks: 2 * steps
  battle_hymn:
    name: Battle Hymn
    tier: advanced
    skill: presence
    aim: ally
    range: 30
    area: 30
    worth: 0
    inflict: [inspired]
    stacks: steps
