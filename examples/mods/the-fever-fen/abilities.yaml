abilities:
  fever_bite:
    name: Fever Bite
    when: hits
    save: survival
    dc: 15
    inflict: [feverish]
  dazzle:
    name: Dazzle
    when: hits
    uses: 1
    opening: "{user} flares in {target}'s face."
    save: arcana
    dc: 11
    inflict: [stunned]
  shatter:
    name: Shatter
    when: falls
    opening: "{user} bursts, and everything that was in it comes out."
    affects: enemies
    within: 5
    save: stealth
    dc: 14
    inflict: [feverish]
  dread:
    name: Dread
    when: turn_starts
    affects: enemies
    within: 10
    save: presence
    dc: 10
    inflict: [daunted]
  second_skin:
    name: Second Skin
    when: is_harmed
    from_health: wounded
    uses: 1
    affects: user
    opening: Her shawl slides off, and it was not a shawl. What is under it has far more mouth.
    heal: 2
    inflict: [frenzied]
    summon: [leech, leech]
