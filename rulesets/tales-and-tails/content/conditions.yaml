conditions:
  # The designer's seven, of TT-8.
  stuck:
    name: Stuck
    tags: [snare]
    stops: [movement]
    shake_off: {against: bonds, dc: difficulties.normal.dc}
    shake_off_when: turn_starts
    turns: 2
  sleepy:
    name: Sleepy
    tags: [sleep]
    stops: [turn]
    ends_on: [is_harmed]
    turns: 1
  charmed:
    name: Charmed
    targeting: never_source
    disadvantage: [rolls]
    reactions:
      broken: {when: is_harmed, opening: That breaks the charm., ends: true}
    against_source: true
    ends_on_source: [falls]
    shake_off: {save: warm, dc: difficulties.normal.dc}
    shake_off_when: turn_starts
    turns: 2
  frozen:
    name: Frozen
    stops: [movement]
    reactions:
      thaw: {when: is_harmed, with: [fire], opening: "The ice melts from {user}.", ends: true}
    shake_off: {save: brave, dc: difficulties.normal.dc}
    shake_off_when: turn_starts
    turns: 1
  blinded:
    name: Blinded
    disadvantage: [attacks]
    advantage: [attacked]
    turns: 2
  overwhelmed:
    name: Overwhelmed
    stops: [actions, abilities]
    shake_off: {save: warm, dc: difficulties.normal.dc}
    shake_off_when: turn_starts
    on_end: {specks: -1}
    lasts_until: cured
  inspired:
    name: Inspired
    modifiers: {rolls: 2}
    next_roll_only: true
    lasts_until: cured

  # What Defend, Help, a shout, a Team Combo and a Hero Move give.
  defending: {name: Defending, modifiers: {dodge: 2}, ends_on: [turn_starts]}
  helped: {name: Helped, advantage: [rolls], next_roll_only: true, lasts_until: cured}
  shouting: {name: Shouting, modifiers: {attention: 1}, ends_on: [turn_starts]}
  coordinating:
    name: Teamed Up
    modifiers: {attacks: 2, breaking: 2, tests: 2}
    next_roll_only: true
  dramatic:
    name: Unstoppable
    cannot_fail: [attacks, breaking, tests]
    next_roll_only: true
    lasts_until: quest_ends

  # What our own abilities and creatures bring.
  steadfast:
    name: Steadfast
    modifiers: {dodge: 2}
    turns: 1
    reactions:
      - {when: is_missed, opening: "Clang! {target} meets the oven door.", inflict: [dazed]}
  dazed: {name: Dazed, modifiers: {rolls: -2}, turns: 1}
  charted: {name: Charted, modifiers: {break_dp: 4}, turns: 3}
  heartened: {name: Heartened, modifiers: {saves: 4}, each_turn: {heal: 2}, turns: 3}
  fleet: {name: Fleet, modifiers: {dodge: 3, movement: 15}, turns: 4}
  cheered: {name: Cheered, modifiers: {attacks: 3, breaking: 3}, turns: 3}
  tangled: {name: Tangled, tags: [snare], modifiers: {attacks: -5, break_dp: 2}, turns: 2}
  listening: {name: Listening, modifiers: {attacks: -2, break_dp: 4}, turns: 3}
  peppery: {name: Peppery, modifiers: {attacks: 2, breaking: 2}}
  spellbound:
    name: Spellbound
    stops: [turn]
    shake_off: {against: charm, dc: 12}
    turns: 2
  shelled:
    name: Shelled
    tags: [shell]
    disadvantage: [break_dp]
    reactions:
      split:
        when: is_harmed
        from_hp: 50
        opening: The shell splits from top to bottom. {user} can hear you now.
        ends: true
