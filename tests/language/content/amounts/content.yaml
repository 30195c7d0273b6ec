spells:
  dart: {power: 3, reach: 10, schools: [fire]}
  storm: {power: (level)d6, schools: [fire, air], echo: {power: 1, schools: [water]}}
  fizzle:
  plain: {power: 0}
patch:
  - {at: spells.dart.power, add: 2}
  - {at: spells.*.reach, multiply: 2}
  - {at: spells.fizzle.price, add: 4}
