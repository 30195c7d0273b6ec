counters: {cred: {name: street cred}}
tags:
  emp: {name: EMP}
  hack: {name: hacks}
  smoke: {name: smoke, modifiers: {protection: 1}}
conditions:
  burning: {name: Burning, tags: [fire], stacking: stack, most_stacks: 3, each_turn: {harm: 1}, ends_on: [is_healed], turns: 2}
  hijacked: {name: Hijacked, controlled: true, turns: 2}
  overheated: {name: Overheated, stops: [healing], turns: 1}
  enraged: {name: Enraged, modifiers: {attacks: 1, damage: 1}}
  bound: {name: Slaved, ends_on_source: [falls], on_end: {says: "{user} drops out of the air.", leaves: true}}
  grappled: {name: Grappled, stops: [movement], source_gains: grappling, shake_off: {save: smash, versus: {save: smash}}}
  grappling: {name: Grappling, stops: [movement]}
  asleep: {name: Asleep, stops: [turn, abilities], ends_on: [is_harmed]}
  spotted: {name: Spotted, modifiers: {attacked: 2}, ends_on_source: [turn_starts]}
  cuffed: {name: Cuffed, stops: [actions, movement]}
  lucky: {name: Lucky, reactions: [{when: would_miss, rerolls: true, ends: true}]}
  aimed: {name: Aiming, modifiers: {flash: 2}, ends_on: [rolls]}
gear:
  flamer: {name: a flamer, slot: gun, tags: [fire], crit_dice: 1, on_hit: {save: flash, dc: 2, inflict: [burning]}, price: 40}
  scope_rifle: {name: a rifle, modifiers: {smooth: 1}}
  blade: {name: a monoblade, slot: melee_weapon, crit_dice: 2, reactions: [{name: Parry, when: would_be_hit, with: [melee], uses: 1, per: round, attempt: {save: flash, dc: 1}, cancels: true}]}
  deck: {name: a cyberdeck, slot: hand, reactions: [{name: Firewall, when: would_use, whose: enemy, with: [hack], within: 30, uses: 1, asks: true, cancels: true}]}
items:
  emp: {name: an EMP charge, tags: [emp], affects: everyone, area: 10, only_if: target.machine, harm: d3, rolled_once: true, save: flash, dc: 2, half_if_saved: true, price: 15}
  defib: {name: a defibrillator, revives: true, within: 5}
  smoke_can: {name: a smoke can, zone: {name: smoke, area: 5, rounds: 2, modifiers: {protection: 2}}}
  nuke: {name: a satchel charge, affects: enemies, harm: 1}
  bandage: {name: a bandage}
  ammo: {name: a bandolier, affects: user, grenades: 2}
  juice: {name: juice, affects: user, inflict: [aimed]}
stunts:
  hijack: {name: Hijack, tags: [hack], test: {attribute: smarts, difficulty: easy}, only_if: target.machine, inflict: [hijacked], uses: 1, if_failed: {affects: user, harm: 1}}
  deploy: {name: Deploy a drone, test: {attribute: smarts, difficulty: easy}, guard: user == heroes.moth, summon: [drone], affects: summoned, inflict: [bound], uses: 1}
  tackle: {name: Tackle, test: {attribute: smash, difficulty: easy}, within: 5, inflict: [grappled]}
  kick: {name: Kick, test: {attribute: smash, difficulty: easy}, within: 5, harm: steps, push: 10}
  pep: {name: Pep talk, test: {attribute: smooth, difficulty: easy}, friendly: true, extra_turn: true, cooldown: 2}
  flee: {name: Run for it, test: {attribute: flash, difficulty: easy}, affects: user, leaves: true}
  spot: {name: Spot, test: {attribute: smarts, difficulty: simple}, inflict: [spotted]}
heroes:
  merc: {based_on: anvil, name: Brick, recruited: false, wears: [blade]}
foes:
  boss:
    name: Foreclosure
    machine: true
    attributes: {smash: 3, flash: 3, smarts: 2}
    grid: {rows: [[dent, dent, dent, dent, dent, dent], [dent, dent, dent, dent, dent, wrecked]]}
    gun: flamer
    weak_to: [emp]
    resists: [ranged]
    each_turn: {name: Self-repair, heal: 1}
    auras: [{name: Static, affects: enemies, within: 10, modifiers: {rolls: -1}}]
    reactions:
      - {name: Phase two, when: is_harmed, guard: health_left(user) <= 6, uses: 1, affects: user, inflict: [enraged]}
      - {when: is_harmed, with: [fire], affects: user, inflict: [overheated]}
      - {name: Swat, when: turn_ends, whose: enemy, uses: 1, per: round, attacks: 1}
      - {name: Failover, when: would_fail_save, uses: 1, cancels: true}
      - {name: Launch, when: fight_starts, summon: [drone, drone], affects: summoned, inflict: [bound]}
      - {name: Neural spike, tags: [hack], when: instead_of_attack, recharge: 5, save: smooth, dc: 2, inflict: [hijacked]}
  sniper: {based_on: guard, name: Sniper, gun: scope_rifle}
  dog: {name: Hound, grid: regular, attributes: {smash: 3}, reactions: [{name: Gas, when: instead_of_attack, within: 5, uses: 1, inflict: [asleep]}, {name: Boom, when: falls, affects: everyone, area: 5, harm: 1}]}
markups:
  fame: {name: Street cred, percent: -10 * counters.cred.value}
rests:
  bind: {name: Bind wounds, at_home: false, uses: 1, spend: {items: [bandage]}, heal: 1}
errands:
  hire: {name: Hire Brick, price: 10, summon: [merc]}
encounters:
  kennel:
    zones: [walkway, mast_deck]
    foes:
      dog: {foe: dog, zone: mast_deck}
      boss: {foe: boss, zone: mast_deck, round: 2}
  alley:
    zones: [walkway, mast_deck]
    foes:
      sniper: {foe: sniper, zone: walkway}
      drone: {foe: drone, zone: walkway}
      tough: {foe: {based_on: bruiser, grid: bdh}, zone: walkway}
quests:
  neon:
    name: Neon
    deadline: 20
    scenes:
      a:
        text: Go.
        hires: [merc]
        reward: {coin: 50, items: [emp, defib, smoke_can, nuke, bandage, ammo, juice, stim, flashbang], gear: deck, medkits: 1, add: {cred: 2}}
        choices:
          pay: {text: Bribe, spend: {coin: 5, medkits: 1}, next: b}
          crawl: {text: Crawl, mishaps: [{to: ace(smash)}], next: b}
      b:
        fight:
          zones: [walkway, mast_deck]
          surroundings: [smoke]
          foes:
            boss: {foe: boss, zone: mast_deck}
            dog: {foe: dog, zone: mast_deck}
        reward: {gear: flamer}
        ending: success
