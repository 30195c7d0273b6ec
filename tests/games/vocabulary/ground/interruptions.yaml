conditions:
  skittish: {name: Skittish, reactions: [{when: is_harmed, affects: user, leaves: true}]}
  blinking: {name: Blinking, reactions: [{when: would_be_harmed, affects: user, leaves: true}]}
  vanishing: {name: Vanishing, reactions: [{when: would_be_hit, affects: user, leaves: true}]}
  escaping: {name: Escaping, reactions: [{when: would_fall, affects: user, leaves: true}]}
  panicky: {name: Panicky, reactions: [{when: fails_save, affects: user, leaves: true}]}
  imploding: {name: Imploding, reactions: [{when: would_fall, affects: user, harm: 100}]}
  volatile: {name: Volatile, reactions: [{when: falls, affects: other_allies, harm: 100}]}
  defiant: {name: Defiant, reactions: [{when: falls, attacks: 1}]}
  deadly: {name: Deadly, reactions: [{when: is_harmed, harm: 100}]}
  spiked: {name: Spiked, reactions: [{when: would_be_hit, harm: 100}]}
  mourning: {name: Mourning, reactions: [{when: ally_falls, affects: user, inflict: [focused]}]}
  tending: {name: Tending, reactions: [{when: heals, affects: user, inflict: [focused]}]}
  alert:
    name: Alert
    reactions:
      - {when: is_hit, affects: user, inflict: [focused]}
      - {when: is_missed, affects: user, inflict: [focused]}
  gripped: {name: Gripped, stacking: replace, source_gains: grappling}
  jinxed: {name: Jinxed, lasts_until: cured}
  wary: {name: Wary, reactions: [{when: would_gain, with: [afraid, plagued], cancels: true, ends: true}]}
  capped: {name: Capped, reactions: [{when: would_be_harmed, change_to: "min(amount, 1)"}]}
  linked: {name: Linked, reactions: [{when: would_be_harmed, redirect: source}]}
trials:
  sweep: {name: Sweep, affects: enemies, harm: 100}
  shriek: {name: Shriek, affects: enemies, dc: 100, harm: 1, says: "{target} reels."}
  pummel: {name: Pummel, harm: 1, times: 3, inflict: [afraid]}
  flatten: {name: Flatten, harm: 100, push: 30}
  batter: {name: Batter, harm: 100, times: 2, says: "{target} stands at {health_left(target)}."}
  whirl: {name: Whirl, harm: 1, also: {affects: enemies, attacks: 1}}
  throttle: {name: Throttle, harm: 1, inflict: [gripped, despairing]}
  flee: {name: Flee, affects: user, leaves: true, cooldown: 3}
  fizzle: {name: Fizzle, inflict: [afraid], stacks: steps - 1}
