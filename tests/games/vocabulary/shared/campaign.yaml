flags:
  too_late:
counters:
  renown: {most: 5}
slots:
  finger: {name: finger}
gear:
  lucky_ring: {based_on: trinket, name: a lucky ring, slot: finger, modifiers: {rolls: 1}}
  grim_ring: {based_on: trinket, name: a grim ring, slot: finger, curse: doomed}
conditions:
  doomed: {name: Doomed, lasts_until: cured}
  paid:
    name: Paid
    lasts_until: cured
    reactions: [{when: day_starts, spend: {coin: 2}, asks: false, if_failed: {leaves: true}}]
items:
  bandage: {based_on: oddment, name: a bandage, price: 10}
  tonic: {based_on: oddment, name: a tonic, heal: 1, usable_if: health_left(user) < full_health(user)}
  salve: {based_on: oddment, name: a salve, heal: 1}
  healing_rod: {based_on: oddment, name: a rod, heal: 1, kept: true, uses: 1, per: rest}
markups:
  fame: {name: Renown, percent: -10 * counters.renown.value}
errands:
  stall: {name: A stall, sells: [bandage], sells_gear: [salamander_ring]}
rests:
  stargaze: {name: Stargazing, guard: false, reward: {add: {renown: 1}}}
  vigil: {name: A vigil, at_home: false, guard: false, heal: 1, fight: watched_arena}
  bind:
    name: Bind wounds
    at_home: false
    uses: 1
    then: {spend: {items: [bandage]}, heal: 1, only_if: health_left(target) < full_health(target)}
roll_tables:
  hoard:
    dice: d4
    repeats: never
    rows:
      1: {coin: 1}
      2: {items: [salve]}
      3: {gear: lucky_ring}
      4: {roll_on: hoard, rolls: 2}
tags:
  gale: {name: gale, modifiers: {rolls: -1}}
quests:
  escort:
    name: Escort
    sideline: true
    surroundings: [gale]
    scenes:
      meet: {hires: [stranger], next: road}
      road:
        text: "{join(party_members(), \", \")} walk at {condition_bonus(hero(), figures.rolls)}."
        ending: success
  summoning:
    name: Summoning
    sideline: true
    scenes:
      meet: {befalls: {summon: [stranger]}, fight: arena, ending: success}
  meeting: {name: Meeting, sideline: true, scenes: {meet: {joins: [stranger], ending: success}}}
  parting: {name: Parting, sideline: true, scenes: {part: {leaves: [stranger], ending: success}}}
  toll:
    name: Toll
    sideline: true
    scenes:
      gate:
        choices:
          pay: {text: Pay, spend: {coin: 5}, set: {renown: 9}, next: through}
          barter: {text: Barter, spend: {items: [bandage]}, next: through}
          wait: {text: Wait, spend: {hours: 30}, next: through}
      through: {ending: success}
  urgent:
    name: Urgent
    sideline: true
    deadline: 20
    if_missed: {raise: [too_late]}
    scenes:
      road:
        choices:
          dawdle: {text: Dawdle, spend: {days: 1}, next: there}
          hurry: {text: Hurry, next: there}
      there: {ending: success}
