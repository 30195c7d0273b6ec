tags:
  contagious: {name: contagious, reactions: [{when: fight_starts, affects: everyone, inflict: [watched]}]}
conditions:
  parrying:
    name: Parrying
    reactions:
      - {name: Parry, when: would_be_hit, uses: 1, per: round, attempt: {dc: -100}, cancels: true}
  countering:
    name: Countering
    reactions:
      - {name: Counterspell, when: would_use, whose: enemy, with: [spell], asks: true, cancels: true}
  legendary:
    name: Legendary
    reactions:
      - {name: Tail, when: turn_ends, whose: enemy, uses: 2, per: round, harm: 1}
      - {name: Will, when: would_fail_save, uses: 1, cancels: true}
  regrowing:
    name: Regrowing
    each_turn: {heal: 1}
    reactions: [{when: is_harmed, with: [fire], affects: user, inflict: [scorched]}]
  scorched: {name: Scorched, stops: [healing], turns: 1}
  thorny: {name: Thorny, reactions: [{name: Thorns, when: is_harmed, harm: 1}]}
  guarding:
    name: Guarding
    reactions: [{when: would_be_harmed, whose: ally, redirect: user}]
  padded: {name: Padded, reactions: [{when: would_be_harmed, change_by: -1}]}
  mirrored: {name: Mirrored, reactions: [{when: would_use, whose: enemy, redirect: target}]}
  focused: {name: Focused, stacking: stack}
  smiting:
    name: Smiting
    reactions: [{name: Smite, when: would_harm, spend: {stacks: {focused: 2}}, change_to: 2 * amount}]
  silenced: {name: Silenced, forbids: [spell]}
  hasty: {name: Hasty, reactions: [{when: turn_ends, extra_turn: true}]}
  echoing:
    name: Echoing
    reactions: [{when: is_healed, whose: anyone, affects: everyone, heal: 1}]
  breathing:
    name: Breathing
    reactions: [{name: Breath, when: instead_of_attack, recharge: 6, says: Whoosh., harm: 1}]
  watched:
    name: Watched
    reactions:
      - {when: round_starts, says: "round_starts,"}
      - {when: round_ends, says: "round_ends,"}
      - {when: turn_starts, says: "turn_starts,"}
      - {when: turn_ends, says: "turn_ends,"}
      - {when: fight_ends, says: "fight_ends,"}
      - {when: rolls, says: "rolls,"}
      - {when: would_use, says: "would_use,"}
      - {when: has_used, says: "has_used,"}
      - {when: would_be_hit, says: "would_be_hit,"}
      - {when: would_miss, says: "would_miss,"}
      - {when: hits, says: "hits,"}
      - {when: misses, says: "misses,"}
      - {when: is_hit, says: "is_hit,"}
      - {when: is_missed, says: "is_missed,"}
      - {when: harms, says: "harms,"}
      - {when: is_harmed, says: "is_harmed,"}
      - {when: fells, says: "fells,"}
      - {when: falls, says: "falls,"}
      - {when: ally_falls, says: "ally_falls,"}
trials:
  bolt: {name: Bolt, tags: [spell], harm: 1}
  punch: {name: Punch, harm: 1}
  doom: {name: Doom, dc: 100, harm: 1}
  slam: {name: Slam, cooldown: 2, harm: 1}
