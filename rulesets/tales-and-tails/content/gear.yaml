# Heroes' weapons, the places for gear, and the items that can be bought or found.

weapons:
  dagger: {name: a dagger, weight: light, stat: swift}
  wand: {name: a wand, weight: light, stat: warm, reach: 30}
  sword: {name: a sword, weight: standard, stat: might}
  bow: {name: a bow, weight: standard, stat: swift, reach: 60}
  greataxe: {name: a greataxe, weight: heavy, stat: might}
  maul: {name: a maul, weight: heavy, stat: might}
  candle_flame: {name: a candle flame, weight: standard, stat: clever, reach: 30, tags: [fire]}

slots:  # allow: unused-entry (they are for mods' gear)
  body: {name: body}
  hand: {name: paw}
  trinket: {name: trinket, holds: 2}

items:
  honey_bun:
    name: Honey Bun
    rarity: common
    price: 8
    aim: any_hero
    range: 5
    futile: '{"" if any(is_hurt(who) for who in party()) else "Nobody is hurt"}'
    heal: d6 + 2
  pepper_drop:
    name: Pepper Drop
    summary: "{written(self.harm)} fire damage leaves a hero thawed, Inspired and Peppery"
    rarity: common
    price: 5
    aim: any_hero
    tags: [fire]
    harm: 1
    inflict: [inspired, peppery]
  dandelion_clock:
    name: Dandelion Clock
    rarity: uncommon
    price: 15
    aim: foe
    says: A blizzard of seeds whirls round {target}.
    inflict: [blinded]
    turns: 2
  cocoa:
    name: Flask of Cocoa
    summary: lifts a Speck from everyone
    rarity: rare
    price: 40
    affects: allies
    specks: -1
  bottled_dawn:
    name: Bottled Dawn
    summary: heals and Inspires everyone
    rarity: legendary
    affects: allies
    heal: target.max_hp
    inflict: [inspired]
