monsters:
  chief: {based_on: orc, name: Chief, loot: {gem: 1}}
  orc: {name: Orc, hp: 6, fierce: true, loot: {coin: 3}, boast: "I am {self}"}
bosses:
  warlord: {based_on: chief, phases: 2}
lairs:
  cave:
    guards: [{based_on: orc, hp: 3}, chief]
