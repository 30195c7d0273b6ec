spells:
  rally: {name: Rally, targets: 3, bonus: 2}
  keen_edge: {name: Keen Edge, targets: 1, bonus: 1}
  ward: {name: Ward}
  unravel: {name: Unravel}

creatures:
  knight: {name: Knight, side: party, armour: 16, hp: 14, aim: 4, damage: d8 + 2}
  scout: {name: Scout, side: party, armour: 13, hp: 10, aim: 5, damage: d6 + 2, cards: 2}
  mage:
    name: Mage
    side: party
    armour: 11
    hp: 12
    aim: 2
    damage: d6
    grit: 1
    knows: [rally, keen_edge, ward, unravel]
    slots: 3
  brute: {name: Brute, side: raiders, armour: 13, hp: 26, aim: 5, damage: 2d6 + 1}
  hexer:
    name: Hexer
    side: raiders
    armour: 12
    hp: 14
    aim: 3
    damage: d8
    knows: [keen_edge, ward, unravel]
    slots: 2
