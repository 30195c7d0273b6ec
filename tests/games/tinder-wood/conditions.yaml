conditions:
  glued: {based_on: stuck, name: Glued, shake_off.dc: 30, turns: 5}
  smitten: {based_on: charmed, name: Smitten, shake_off.dc: 30, turns: 5}
  grappled:
    name: Grappled
    stops: [movement]
    source_gains: grappling
    shake_off: {save: swift, versus: {save: might}}
  grappling: {name: Grappling, stops: [movement]}
  puppet: {name: Puppet, controlled: true, turns: 1}
  bound: {name: Bound, ends_on_source: [falls], on_end: {leaves: true}}
  scorched: {name: Scorched, stops: [healing], turns: 1}
  lit: {name: Lit Up, advantage: [attacked], next_roll_only: true}
  furious: {name: Furious, modifiers: {damage: 2}, advantage: [might]}
  hushed: {name: Hushed, forbids: [spell], turns: 2}
