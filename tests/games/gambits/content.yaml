conditions:
  asleep: {name: Asleep, stops: [turn], ends_on: [is_harmed]}
  dominated: {name: Dominated, controlled: true, turns: 1}
  lucky: {name: Lucky, reactions: [{when: would_miss, rerolls: true, ends: true}]}
  fated: {name: Fated, reactions: [{when: would_miss, cancels: true, ends: true}]}
  parrying: {name: Parrying, reactions: [{when: would_be_hit, cancels: true, ends: true}]}
  countering:
    name: Countering
    reactions: [{when: would_use, whose: enemy, with: [spell], cancels: true}]
  watchful: {name: Watchful, reactions: [{when: moves, whose: enemy, within: 5, harm: 4}]}
  sapping: {name: Sapping, reactions: [{when: moves, whose: enemy, harm: 3, ep: -9}]}
  focused:
    name: Focused
    reactions: [{name: Focus, when: would_harm, spend: {ep: {combat: 2}}, change_by: 1}]
feats:
  sap: {name: Sap, tier: basic, skill: combat, inflict: [asleep]}
  leech: {name: Leech, tier: skilled, skill: combat, then: {affects: user, heal: amount}}
  once: {name: Once, tier: basic, skill: combat, uses: 1}
  blast: {name: Blast, tier: basic, skill: arcana, range: 30, area: 5, affects: everyone}
  focus: {name: Focus, tier: basic, skill: combat, aim: oneself, ep: 2 * steps}
  gamble: {name: Gamble, tier: basic, skill: combat, if_failed: {affects: user, fatigue: 3}}
  raise: {name: Raise, tier: basic, skill: faith, aim: ally, revives: true}
monsters:
  ogre: {name: Ogre, tier: basic, bonus: 0, steps: 12}
  sluggard: {based_on: ogre, name: Sluggard, modifiers: {attacked: 4, initiative: -6}}
  salamander: {based_on: ogre, name: Salamander, soak: 1, immune: [fire]}
  ghoul:
    based_on: ogre
    name: Ghoul
    range: 30
    reactions: [{name: Touch, when: instead_of_attack, within: 5, harm: 2}]
gear:
  ring: {name: a ring, modifiers: {combat: 2}}
