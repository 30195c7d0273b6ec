# The words that conditions, gear and reactions are written with, beside those of the effect kit.

figures:  # allow: unused-entry (some are only for mods)
  rolls:
    name: every d20
    rolls: [attacking, resisting, breaking, testing, initiative, looting, contesting]
  attacks: {name: attack rolls, rolls: [attacking]}
  saves: {name: defensive rolls, rolls: [resisting, contesting]}
  breaking: {name: Break DP rolls, rolls: [breaking]}
  tests: {name: tests, rolls: [testing]}
  initiative: {name: initiative, rolls: [initiative]}
  might: {based_on: rolls, name: Might rolls, stat: might}
  swift: {based_on: rolls, name: Swift rolls, stat: swift}
  brave: {based_on: rolls, name: Brave rolls, stat: brave}
  clever: {based_on: rolls, name: Clever rolls, stat: clever}
  keen: {based_on: rolls, name: Keen rolls, stat: keen}
  warm: {based_on: rolls, name: Warm rolls, stat: warm}
  attacked: {name: attack rolls against it, rolls: [attacking], is_against: true}
  break_dp: {name: Break DP rolls against it, rolls: [breaking], is_against: true}
  dodge: {name: Dodge}
  mettle: {name: Mettle}
  damage: {name: damage}
  movement: {name: the feet of its Move}

tags:
  snare: {name: snares}
  sleep: {name: sleep}
  shell: {name: shell}

triggers:
  cracks:
    name: when its DP is broken
    happens: "{who} loses DP"
    has_other: true
    has_amount: true
