conditions:
  feverish:
    name: Feverish
    each_turn: {save: survival, dc: 12, harm: 1, says: "The fever climbs."}
    modifiers: {rolls: -1}
    shake_off: {save: survival, dc: 13}
  stunned:
    name: Stunned
    stops: [turn]
    turns: 1
    stacking: ignore
  daunted:
    name: Daunted
    modifiers: {rolls: -2}
    turns: 1
  blessed:
    name: Blessed
    modifiers: {rolls: 2}
    turns: 3
    stacking: prolong
  frenzied:
    name: Frenzied
    modifiers: {rolls: 3, soak: -1}
