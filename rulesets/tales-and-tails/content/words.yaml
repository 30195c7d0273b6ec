# The words that conditions, gear and reactions are written with, beside those of the effect kit.

figures:
  rolls: {name: every d20, is_roll: true}
  attacks: {name: attack rolls, is_roll: true}
  saves: {name: defensive rolls, is_roll: true}
  breaking: {name: Break DP rolls, is_roll: true}
  tests: {name: tests, is_roll: true}
  initiative: {name: initiative, is_roll: true}
  might: {name: Might rolls, stat: might}
  swift: {name: Swift rolls, stat: swift}
  brave: {name: Brave rolls, stat: brave}
  clever: {name: Clever rolls, stat: clever}
  keen: {name: Keen rolls, stat: keen}
  warm: {name: Warm rolls, stat: warm}
  attacked: {name: attack rolls against it, is_roll: true}
  break_dp: {name: Break DP rolls against it, is_roll: true}
  dodge: {name: Dodge}
  mettle: {name: Mettle}
  damage: {name: damage}
  movement: {name: the feet of its Move}

tags:
  snare: {name: snares}
  sleep: {name: sleep}
  shell: {name: shell}

triggers:
  cracks: {name: when its DP is broken, happens: loses DP, has_other: true, has_amount: true}
