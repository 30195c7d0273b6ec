figures:
  rolls: {name: rolls}
  attacks: {name: attacks}
  damage: {name: damage}
  defence: {name: defence}
  saves: {name: saves}

tags:
  advantage: {name: advantage}
  disadvantage: {name: disadvantage}
  open_to_attack: {name: open to attack}
  caster:
    name: caster
    reactions:
      ward:
        name: Ward
        tags: [spell]
        when: would_be_hit
        uses: 1
        asks: true
        cancels: true
      unravel:
        name: Unravel
        tags: [spell]
        when: would_use
        whose: enemy
        with: [spell]
        uses: 1
        asks: true
        cancels: true

conditions:
  hidden: {name: Hidden, tags: [advantage], modifiers: {damage: 5}, ends_on: [hits, misses]}
  reeling: {name: Reeling, tags: [open_to_attack], ends_on: [turn_starts]}
  dazzled: {name: Dazzled, tags: [disadvantage], ends_on: [hits, misses]}
  rallied: {name: Rallied, modifiers: {attacks: 2}, source_gains: concentrating}
  keen: {name: Keen, modifiers: {damage: 2}, source_gains: concentrating}
  concentrating:
    name: Concentrating
    stacking: replace
    reactions:
      - name: Distraction
        when: is_harmed
        affects: user
        dc: max(10, amount / 2 rounded down)
        ends: true

actions:
  strike: {name: Attack, common: true, attacks: 1}
  hide:
    name: Hide
    common: true
    usable_if: not has_condition(user, hidden)
    affects: user
    inflict: [hidden]
  trip: {name: Trip, common: true, uses: 1, attacks: 1, also: {versus: {}, inflict: [reeling]}}
  dazzle: {name: Dazzle, common: true, uses: 1, attacks: 1, inflict: [dazzled]}
  rally: {name: Rally, tags: [spell], uses: 2, per: rest, friendly: true, affects: allies, inflict: [rallied]}
  keen_edge: {name: Keen Edge, tags: [spell], uses: 2, per: rest, friendly: true, inflict: [keen]}

heroes:
  knight: {name: Knight, armour: 14, max_hp: 14, aim: 4, damage: d8 + 2, wears: [shield]}
  scout: {name: Scout, armour: 13, max_hp: 10, aim: 5, damage: d6 + 2, cards: 2}
  mage:
    name: Mage
    tags: [caster]
    armour: 11
    max_hp: 12
    aim: 2
    damage: d6
    grit: 1
    knows: [rally, keen_edge]
  guide: {name: Guide, armour: 12, max_hp: 8, aim: 3, damage: d6}

monsters:
  brute: {name: Brute, armour: 13, max_hp: 26, aim: 5, damage: 2d6 + 1}
  hexer: {name: Hexer, tags: [caster], armour: 12, max_hp: 14, aim: 3, damage: d8, knows: [keen_edge]}
