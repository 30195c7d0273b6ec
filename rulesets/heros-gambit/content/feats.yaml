# A description gives what a plain success does. A critical or a retry has more steps.
feats:
  # Combat: hard blows at arm's length.
  slash: {name: Slash, tier: basic, skill: combat}
  cleave: {name: Cleave, tier: skilled, skill: combat}
  hammer_blow: {name: Hammer Blow, tier: advanced, skill: combat}
  whirlwind: {name: Whirlwind, tier: masterful, skill: combat, area: 5}
  giant_slayer: {name: Giant Slayer, tier: legendary, skill: combat}
  guard:
    name: Guard
    description: +1 soak for a round
    tier: basic
    skill: combat
    aim: ally
    worth: 0
    on_success: protect(target, hero, steps)

  # Stealth: quick knives from a safe distance, and worse from close by.
  knife: {name: Knife, tier: basic, skill: stealth, range: 20}
  backstab: {name: Backstab, tier: skilled, skill: stealth}
  heartseeker: {name: Heartseeker, tier: advanced, skill: stealth, range: 20}
  rain_of_knives: {name: Rain of Knives, tier: masterful, skill: stealth, range: 20, area: 5}

  # Arcana: the longest reach, and the widest.
  spark: {name: Spark, tier: basic, skill: arcana, range: 30}
  firebolt: {name: Firebolt, tier: skilled, skill: arcana, range: 30}
  inferno: {name: Inferno, tier: advanced, skill: arcana, range: 20, area: 0}
  starfall: {name: Starfall, tier: legendary, skill: arcana, range: 60, area: 15}

  # Faith: mending and warding.
  mend:
    name: Mend
    description: heals 1 step
    tier: basic
    skill: faith
    aim: ally
    range: 15
    role: healing
    on_success: heal(target, steps)
  sanctuary:
    name: Sanctuary
    description: +2 soak for a round
    tier: skilled
    skill: faith
    aim: ally
    range: 15
    area: 5
    worth: 0
    on_success: protect(target, hero, steps)
  daybreak:
    name: Daybreak
    description: heals 4 steps
    tier: masterful
    skill: faith
    aim: ally
    range: 30
    area: 30
    role: healing
    on_success: heal(target, steps)

  # Survival: a hunter's tricks.
  longshot: {name: Longshot, tier: basic, skill: survival, range: 60}
  snare:
    name: Snare
    description: it loses a turn
    tier: skilled
    skill: survival
    range: 20
    harms: false
    worth: 0
    on_success: |
      apply snared to target
      say "{target} is snared."
  second_wind:
    name: Second Wind
    description: sheds 2 fatigue
    tier: basic
    skill: survival
    aim: ally
    worth: 0
    on_success: |
      if target is Hero:
          target.fatigue = max(0, target.fatigue - 2 * steps)
          say "{target}'s fatigue is {target.fatigue}."

  # Presence: heart for friends, and doubt for foes.
  rally:
    name: Rally
    description: +1 to rolls
    tier: basic
    skill: presence
    aim: ally
    range: 30
    worth: 0
    on_success: inspire(target, steps)
  stare_down:
    name: Stare Down
    description: -4 to its rolls this fight
    tier: skilled
    skill: presence
    range: 20
    harms: false
    worth: 0
    on_success: |
      apply shaken to target with amount: 2 * steps
      say "{target} is shaken: -{2 * steps} to its rolls."
  battle_hymn:
    name: Battle Hymn
    description: +3 to rolls this fight
    tier: advanced
    skill: presence
    aim: ally
    range: 30
    area: 30
    worth: 0
    on_success: inspire(target, steps)
