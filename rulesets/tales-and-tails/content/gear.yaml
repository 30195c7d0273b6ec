# Heroes' weapons, and the items that can be bought or found.

weapons:
  dagger: {name: a dagger, weight: light, stat: swift}
  wand: {name: a wand, weight: light, stat: warm, reach: 30}
  sword: {name: a sword, weight: standard, stat: might}
  bow: {name: a bow, weight: standard, stat: swift, reach: 60}
  greataxe: {name: a greataxe, weight: heavy, stat: might}
  maul: {name: a maul, weight: heavy, stat: might}
  candle_flame: {name: a candle flame, weight: standard, stat: clever, reach: 30, fiery: true}

items:
  honey_bun:
    name: Honey Bun
    summary: heals 1d6+2
    rarity: common
    price: 8
    aim: any_hero
    range: 5
    futile: '{"" if any(is_hurt(who) for who in heroes) else "Nobody is hurt"}'
    effect: mend(hero, target, d6 + 2)
  pepper_drop:
    name: Pepper Drop
    summary: 1 fire damage thaws and Inspires a hero
    rarity: common
    price: 5
    aim: any_hero
    effect: |
      harm(target, 1, hero, fiery: true)
      inspire(target)
  dandelion_clock:
    name: Dandelion Clock
    summary: a foe is Blinded for 2 turns
    rarity: uncommon
    price: 15
    aim: foe
    effect: |
      apply blinded to target with turns: 2
      say "A blizzard of seeds leaves {target} Blinded."
  cocoa:
    name: Flask of Cocoa
    summary: lifts a Speck from everyone
    rarity: rare
    price: 40
    effect: |
      for friend in heroes:
          lose_speck(friend)
  bottled_dawn:
    name: Bottled Dawn
    summary: heals and Inspires everyone
    rarity: legendary
    effect: |
      for friend in heroes:
          heal(friend, friend.max_hp)
          inspire(friend)
