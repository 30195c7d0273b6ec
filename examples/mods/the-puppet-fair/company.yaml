heroes:
  zorina:
    name: Zorina
    epithet: the all-seeing
    background: She has told eleven thousand fortunes, and was surprised by her own.
    attributes: {intelligence: 3, wisdom: 2, charisma: 2}
    skills: {arcana: 3, faith: 1, presence: 1}
    favourites: [spark, good_omen, cut_the_cards, rocket]
    abilities: [saw_it_coming]
  pike:
    name: Pike
    epithet: the corporal
    background: Late of four armies. He fences for coppers, and counts them.
    attributes: {strength: 2, dexterity: 2, constitution: 2, charisma: 1}
    skills: {combat: 3, presence: 1}
    favourites: [slash, nick, boot, heckle]
    abilities: [parry]

abilities:
  saw_it_coming:
    name: Saw It Coming
    when: would_use
    whose: enemy
    with: [spell]
    within: 30
    uses: 1
    asks: true
    cancels: true
  parry:
    name: Parry
    when: would_be_hit
    with: [melee]
    uses: 1
    per: round
    attempt: {save: combat, dc: 18}
    cancels: true

feats:
  good_omen:
    name: Good Omen
    tier: basic
    skill: arcana
    tags: [spell]
    aim: ally
    affects: allies
    inflict: [fated]
  cut_the_cards:
    name: Cut the Cards
    description: heals as many steps as your Faith, and breaks enchantments
    tier: skilled
    skill: faith
    aim: ally
    range: 15
    heal: max(1, user.skills.faith)
    cure: [enchantment]
  rocket:
    name: Rocket
    tier: skilled
    skill: arcana
    tags: [fire]
    range: 40
    harms: false
    affects: everyone
    area: 5
    harm: 1d2+1
    rolled_once: true
    save: stealth
    dc: 15
    half_if_saved: true
  nick: {name: Nick, tier: skilled, skill: combat, inflict: [bleeding], stacks: steps - 1}
  boot: {name: Boot, tier: basic, skill: combat, harms: false, push: 10 * steps, worth: 0}
  heckle: {name: Heckle, tier: basic, skill: presence, range: 30, harms: false, inflict: [heckled], worth: 1}
