# Basic actions for a fight, one for each attribute, and the conditions that they leave.

stunts:
  hurl:
    name: Hurl something heavy
    test: {name: Hurl something heavy, attribute: smash, difficulty: normal}
    says: "{user} throws part of the building, and {target} is under it."
    inflict: [floored]
  pin:
    name: Pin them down
    test: {name: Pin them down, attribute: flash, difficulty: normal}
    says: "{user} is suddenly everywhere that {target} wanted to be."
    inflict: [pinned]
  scramble:
    name: Hack their gear
    test: {name: Hack their gear, attribute: smarts, difficulty: normal}
    says: "Everything that {target} carries begins to install an update."
    inflict: [scrambled]
    advised: >-
      user.attributes.smarts > user.attributes.flash and full_health(target) > 3
      and not has_condition(target, scrambled)
  needle:
    name: Get under their skin
    test: {name: Get under their skin, attribute: smooth, difficulty: normal}
    says: "{user} says something quiet and accurate about {target}."
    inflict: [rattled]
  improvise:
    name: Anything else
    test: {name: Something else, attribute: smarts}
    needs_gm: true
    affects: user
    says: It works, and the GM says what comes of it.

conditions:
  floored: {name: Floored, modifiers: {protection: -2}, turns: 2}
  pinned: {name: Pinned, modifiers: {rolls: -1}, stops: [return_fire], turns: 2}
  scrambled: {name: Scrambled, modifiers: {rolls: -2}, shake_off: {save: smarts, dc: 1}, turns: 2}
  rattled: {name: Rattled, modifiers: {tn: 1}, turns: 2}
