skills:
  combat: {name: Combat, attribute: strength, pool: stamina}
  stealth: {name: Stealth, attribute: dexterity, pool: cunning}
  arcana: {name: Arcana, attribute: intelligence, pool: mana}
  faith: {name: Faith, attribute: wisdom, pool: grace}
  survival: {name: Survival, attribute: constitution, pool: tenacity}
  presence: {name: Presence, attribute: charisma, pool: inspiration}

tiers:
  basic: {name: Basic, rank: 1, dc: 10, ep: 1}
  skilled: {name: Skilled, rank: 2, dc: 15, ep: 3}
  advanced: {name: Advanced, rank: 3, dc: 20, ep: 5}
  masterful: {name: Masterful, rank: 4, dc: 25, ep: 7}
  legendary: {name: Legendary, rank: 5, dc: 30, ep: 10}

efforts:
  d20: {name: d20, sides: 20}
  d12: {name: d12, sides: 12, steps: 1}
  d10: {name: d10, sides: 10, steps: 2}
  d8: {name: d8, sides: 8, steps: 3}
  d6: {name: d6, sides: 6, steps: 4}
  d4: {name: d4, sides: 4, steps: 5}
  free: {name: Free, sides: 12, free: true}

manoeuvres:
  other: {name: Other feat, description: anyone may attempt anything}
  several: {name: Several feats, description: "one bill, and a rising DC"}
  move: {name: Move, description: and then act, ends_turn: false}
  wait: {name: Wait, description: end the turn}
  use_item: {name: Use an item, description: in place of a feat, guard: "satchel != []"}
