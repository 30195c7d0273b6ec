# The conditions that our own abilities bring. The designer's seven are in rules/conditions.rules.

conditions:
  steadfast:
    name: Steadfast
    modifiers: {dodge: 2}
    turns: 1
    reactions:
      - {when: is_missed, opening: "Clang! {target} meets the oven door.", inflict: [dazed]}
  dazed: {name: Dazed, modifiers: {rolls: -2}, turns: 1}
  charted: {name: Charted, modifiers: {break_dp: 4}, turns: 3}
  heartened: {name: Heartened, modifiers: {defences: 4}, each_turn: {heal: 2}, turns: 3}
  fleet: {name: Fleet, modifiers: {dodge: 3, movement: 15}, turns: 2}
  spellbound:
    name: Spellbound
    stops: [turn]
    shake_off: {against: charm, dc: 12}
    turns: 2
