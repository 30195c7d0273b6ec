# What can be carried, and where.

slots:
  gun: {name: gun}
  melee_weapon: {name: melee weapon}
  body: {name: body}
  hand: {name: hand}
  trinket: {name: trinket, holds: 2}

gear:
  fists: {name: bare hands}
  sledge: {name: a sledgehammer, slot: melee_weapon, crit_dice: 3}
  baton: {name: a shock baton, slot: melee_weapon, crit_dice: 1}
  pistol: {name: a pistol, slot: gun, crit_dice: 1}
  carbine: {name: a carbine, slot: gun, crit_dice: 2, price: 60}
  last_rites: {name: Last Rites, slot: gun, extra_dice: 2, crit_dice: 9}
  autocannon: {name: an autocannon, slot: gun, extra_dice: 2, crit_dice: 3}
  van: {name: the van, grid: vehicle}
  flak_vest: {name: a flak vest, slot: body, modifiers: {protection: 1}, price: 80}
  riot_shield: {name: a riot shield, slot: hand, modifiers: {protection: 2, attacks: -1}, price: 50}
  earplugs:
    name: a pair of earplugs
    slot: trinket
    modifiers: {smarts: 1}
    immune: [rattled]
    price: 40

items:
  stim: {name: a stim, heal: 2, within: 5, price: 30}
  flashbang:
    name: a flashbang
    tags: [explosive]
    area: 5
    save: flash
    dc: 2
    inflict: [pinned]
    price: 20
