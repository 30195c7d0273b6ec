# The numbers that the rules look up.

difficulties:
  simple: {name: Simple, basic: 0, extended: 3}
  easy: {name: Easy, basic: 1, extended: 5}
  normal: {name: Normal, basic: 2, extended: 7}
  difficult: {name: Difficult, basic: 3, extended: 9}
  hard: {name: Hard, basic: 4, extended: 12}
  exceptional: {name: Exceptional, basic: 5, extended: 15, or_more: true}

cover_types:
  light: {name: light, room: 1, protection_dice: 1}
  heavy: {name: heavy, room: 3, protection_dice: 2}

box_types:
  graze: {name: graze}
  winded: {name: Winded, extra_dice: -1}
  shaken: {name: Shaken, tn_shift: 1}
  down: {name: down}
  dent: {name: dent}
  sparking: {name: Sparking, extra_dice: -1}
  smoking: {name: Smoking, tn_shift: 1}
  wrecked: {name: wrecked, disables: true}

grids:
  bdh:
    rows:
      - [graze, graze, winded]
      - [graze, shaken, down]
  extra: {rows: [[down]]}
  regular: {rows: [[graze, down]]}
  veteran: {rows: [[graze, winded, down]]}
  trinket: {rows: [[wrecked]]}
  vehicle:
    rows:
      - [dent, sparking, dent]
      - [sparking, smoking, wrecked]

consequences:
  nothing_more:
    name: The chance is lost, and no more
  backlash: {name: Backlash, harm: 1 + crits(2)}
  breakage: {name: Breakage, gear_harm: 1 + crits(2)}
