heroes:
  tansy:
    name: Tansy
    epithet: the root
    background: A fen herbalist. She has buried two husbands, and neither was her fault.
    attributes: {dexterity: 1, intelligence: 1, wisdom: 3, constitution: 3}
    skills: {survival: 2, faith: 2}
    favourites: [longshot, puffball, green_word, poultice]
    abilities: [nettle_cloak]

feats:
  puffball:
    name: Puffball
    tier: basic
    skill: survival
    range: 20
    area: 5
    harms: false
    dc: 15
    inflict: [stunned]
    worth: 1
  green_word:
    name: Green Word
    tier: basic
    skill: faith
    aim: ally
    range: 15
    area: 15
    inflict: [blessed]
    worth: 2
  poultice:
    name: Poultice
    tier: basic
    skill: survival
    aim: ally
    heal: steps + 1
    cure: [feverish]

abilities:
  nettle_cloak:
    name: Nettle Cloak
    when: is_hit
    uses: 1
    guard: distance(user, target) <= 5
    says: "{target} gets a faceful of nettles."
    harm: 1

patch:
  - {at: settings.companions, append: tansy}
