# The numbers that a condition, gear or a creature can change. Each skill is one too.
figures:
  rolls: {name: rolls}
  attacks: {name: its attack rolls}
  attacked: {name: attack rolls against it}
  saves: {name: saves}
  initiative: {name: initiative}
  soak: {name: soak}
  damage: {name: the steps of each hit}
  movement: {name: the feet of each move}

# A condition's modifiers count once for each of its stacks.
conditions:
  held: {name: Held, stops: [actions], turns: 1}
  snared: {name: Snared, stops: [turn], turns: 1}
  guarded: {name: Guarded, modifiers: {soak: 1}, stacking: replace, ends_on_source: [turn_starts]}
  inspired: {name: Inspired, modifiers: {rolls: 1}}
  shaken: {name: Shaken, modifiers: {rolls: -1}, stacking: replace}
