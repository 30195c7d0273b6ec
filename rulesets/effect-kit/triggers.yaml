# The moments that can be reacted to. Each has one meaning, in every game.

triggers:
  day_starts: {name: as a day starts, happens: "{who} starts a day"}
  quest_starts: {name: as a quest starts, happens: "{who} sets out"}
  fight_starts: {name: as a fight starts, happens: "{who} enters a fight"}
  fight_ends: {name: as a fight ends, happens: "{who} leaves a fight"}
  round_starts: {name: as a round starts, happens: "{who} starts a round"}
  round_ends: {name: as a round ends, happens: "{who} ends a round"}
  turn_starts: {name: as its turn starts, happens: "{who} starts a turn"}
  turn_ends: {name: as its turn ends, happens: "{who} ends a turn"}
  moves: {name: after it moves, happens: "{who} has moved", has_amount: true}
  rolls: {name: after it rolls, happens: "{who} has rolled"}
  rests: {name: after a rest, happens: "{who} has rested", has_tags: true, while_down: true}

  instead_of_attack:
    name: in place of an attack
    happens: "{who} is about to attack"
    has_other: true
    has_tags: false
  would_use:
    name: when about to use something
    happens: "{who} is about to use something"
    has_other: true
    allows: [cancels, redirect]
  has_used: {name: after it uses something, happens: "{who} has used something", has_other: true}

  would_miss:
    name: when about to miss
    happens: "{who} is about to miss"
    has_other: true
    allows: [cancels, rerolls]
  would_be_hit:
    name: when about to be hit
    happens: "{who} is about to be hit"
    has_other: true
    allows: [cancels, redirect]
  hits:
    name: on a hit that harms
    happens: "{who} hits and harms"
    has_other: true
    has_amount: true
    while_down: true
  crits: {name: on a critical hit, happens: "{who} scores a critical hit", has_other: true}
  misses: {name: on a miss, happens: "{who} misses", has_other: true}
  is_hit: {name: when hit, happens: "{who} is hit", has_other: true, has_amount: true}
  is_missed: {name: when missed, happens: "{who} is missed", has_other: true}

  would_harm:
    name: when about to deal harm
    happens: "{who} is about to deal harm"
    has_other: true
    has_amount: true
    allows: [cancels, change]
  would_be_harmed:
    name: when about to be harmed
    happens: "{who} is about to be harmed"
    has_other: true
    has_amount: true
    allows: [cancels, change, redirect]
  would_fall:
    name: when about to fall
    happens: "{who} is about to fall"
    has_other: true
    has_amount: true
    allows: [cancels]
  harms: {name: when it deals harm, happens: "{who} deals harm", has_other: true, has_amount: true}
  is_harmed: {name: when harmed, happens: "{who} is harmed", has_other: true, has_amount: true}
  falls: {name: as it falls, happens: "{who} falls", has_other: true, while_down: true}
  ally_falls: {name: when an ally falls, happens: "{who} sees an ally fall", has_other: true}
  fells: {name: when it fells someone, happens: "{who} fells someone", has_other: true}

  would_be_healed:
    name: when about to be healed
    happens: "{who} is about to be healed"
    while_down: true
    has_other: true
    has_amount: true
    allows: [cancels, change, redirect]
  heals:
    name: when it heals someone
    happens: "{who} heals someone"
    has_other: true
    has_amount: true
  is_healed: {name: when healed, happens: "{who} is healed", has_other: true, has_amount: true}

  would_gain:
    name: when about to gain a condition
    happens: "{who} is about to gain a condition"
    has_other: true
    allows: [cancels, redirect]
  gains: {name: when it gains a condition, happens: "{who} gains a condition", has_other: true}

  would_fail_save:
    name: when about to fail a save
    happens: "{who} is about to fail a save"
    has_other: true
    allows: [cancels, rerolls]
  saves: {name: after a save, happens: "{who} makes a save", has_other: true}
  fails_save: {name: after a failed save, happens: "{who} fails a save", has_other: true}
