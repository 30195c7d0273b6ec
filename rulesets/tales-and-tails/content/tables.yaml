# The game's tables. A mod that patches a number here moves it everywhere.

difficulties:
  easy: {dc: 10}
  normal: {dc: 12}
  hard: {dc: 15}
  heroic: {dc: 18}

armours:
  unarmoured: {name: no armour, dodge: 10}
  light_armour: {name: light armour, dodge: 12, mettle: 1}
  heavy_armour: {name: heavy armour, dodge: 14, adds_swift: false, mettle: 3}

weights:
  light: {die: d4}
  standard: {die: d6}
  heavy: {die: d8, two_handed: true}

defences:
  brace: {name: Brace, stat: might, category: body}
  dodge: {name: Dodge, stat: swift, category: body}
  endure: {name: Endure, stat: brave, category: body}
  reason: {name: Reason, stat: clever, category: mind}
  notice: {name: Notice, stat: keen, category: mind}
  hold_fast: {name: Hold Fast, stat: warm, category: spirit}

threats:
  knockback: {name: knockback, category: body}
  poison: {name: poison, category: body}
  ice: {name: ice, category: body}
  snares: {name: being snared, category: body}
  bonds: {name: being held fast, category: body, only: [brace, dodge]}
  illusions: {name: illusions, category: mind}
  fear: {name: fear, category: mind}
  confusion: {name: confusion, category: mind}
  charm: {name: charm, category: spirit}
  corruption: {name: corruption, category: spirit}
  unwritten: {name: the Unwritten, category: spirit}

tiers:
  minor:
    name: minor
    hp: {least: 8, most: 12}
    dodge: {least: 10, most: 11}
    mettle: {least: 0, most: 0}
    attack: {least: 2, most: 2}
    dp: {least: 2, most: 2}
    spark: 25
  standard:
    name: standard
    hp: {least: 13, most: 20}
    dodge: {least: 11, most: 13}
    mettle: {least: 0, most: 1}
    attack: {least: 3, most: 3}
    dp: {least: 3, most: 4}
    spark: 50
  standard_plus:
    name: standard+
    hp: {least: 21, most: 26}
    dodge: {least: 12, most: 14}
    mettle: {least: 1, most: 1}
    attack: {least: 3, most: 4}
    dp: {least: 4, most: 5}
    spark: 50
  boss:
    name: boss
    hp: {least: 28, most: 40}
    dodge: {least: 13, most: 16}
    mettle: {least: 1, most: 2}
    attack: {least: 4, most: 5}
    dp: {least: 5, most: 10}
    spark: 100

rarities:
  common: {up_to: 50}
  uncommon: {up_to: 80}
  rare: {up_to: 95}
  legendary: {up_to: 100}

coins:
  gem:
    name: Gem
    drops: 100
    counted: plural(number, "{number} Gem", "{number} Gems")
  shard:
    name: Shard
    drops: 10
    counted: plural(number, "{number} Shard", "{number} Shards")
  drop:
    name: Drop
    drops: 1
    counted: plural(number, "{number} Drop", "{number} Drops")
