tags:
  holy: {name: holy}
  undead: {name: undead, weak_to: [holy], immune: [poison]}
  slayer: {name: slayer, against: [undead], modifiers: {rolls: 2}}
conditions:
  deadeye: {name: Deadeye, modifiers: {attacks: 30}, reactions: [{when: would_miss, cancels: true}]}
  clumsy: {name: Clumsy, modifiers: {attacks: -30}}
  fireproof: {name: Fireproof, resists: [fire], immune: [cold, afraid]}
  afraid: {name: Afraid, modifiers: {rolls: -2}}
  risen: {name: Risen, tags: [undead]}
  envenomed: {name: Envenomed, tags: [poison], each_turn: {harm: 1}}
  vengeful: {name: Vengeful, tags: [slayer]}
  shielded: {name: Shielded, absorbs: true}
  undying: {name: Undying, reactions: [{when: would_fall, cancels: true, ends: true}]}
  rewinding: {name: Rewinding, reactions: [{when: would_fall, cancels: true, affects: user, heal: 2}]}
  flaming: {name: Flaming, attack_tags: [fire]}
  fire_eater: {name: Fire-eater, reactions: [{when: would_be_harmed, with: [fire], cancels: true, says: Gulp.}]}
gear:
  salamander_ring: {based_on: trinket, name: a salamander ring, immune: [fire], slot: finger, price: 10}
trials:
  lone_call: {only_if: count(allies_of(user)) < 3, summon: [minion], affects: summoned, inflict: [bound]}
  blast: {name: Blast, affects: everyone, harm: d2, rolled_once: true}
  halved: {name: Halved, harm: 2, dc: -100, half_if_saved: true}
  scaled: {name: Scaled, harm: steps}
  desperate: {name: Desperate, harm: full_health(user) - health_left(user)}
  drain: {name: Drain, harm: 2, then: {affects: user, heal: amount}}
  chain: {name: Chain, harm: 2, then: {affects: other_enemies, most: 1, harm: amount - 1}}
  mixed: {name: Mixed, tags: [cold], harm: 1, also: {tags: [holy], harm: 1}}
  ward: {name: Ward, inflict: [shielded], stacks: 2}
  raise: {name: Raise, affects: fallen_allies, revives: true}
  finish: {name: Finish, harm: 1, only_if: health_left(target) < full_health(target)}
  wild: {name: Wild, one_of: [{harm: 1}, {harm: 2}], chance: 50}
