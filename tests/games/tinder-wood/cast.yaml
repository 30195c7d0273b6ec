heroes:
  mole:
    name: Mole
    founder: false
    calling: hearthkeeper
    stats: {might: 1}
    weapon: dagger
    auras: [{name: Calm, within: 10, modifiers: {saves: 2}}]
    reactions:
      parry:
        name: Parry
        when: would_be_hit
        with: [melee]
        uses: 1
        per: round
        attempt: {save: swift, dc: 10}
        cancels: true
      hush:
        name: Shush
        when: would_use
        whose: enemy
        with: [spell]
        within: 30
        spend: {hope: 1}
        cancels: true

creatures:
  blot: {based_on: dusk, name: Blot}
  troll:
    based_on: filch
    name: Troll
    weak_to: [fire]
    immune: [sleep]
    each_turn: {heal: 2}
    reactions:
      singed: {when: is_harmed, with: [fire], affects: user, inflict: [scorched], quiet: true}
    weapons:
      hug: {name: a hug, weight: light, stat: might, inflict: [grappled]}
      gulp: {name: a gulp, weight: light, stat: might, then: {affects: user, heal: amount}}
  inkcap:
    based_on: miller_weir
    name: Inkcap
    glimpses: {}
    weapons:
      strings:
        name: strings of ink
        tags: [spell]
        weight: light
        stat: clever
        reach: 30
        recharge: 5
        against: charm
        dc: 12
        inflict: [puppet]
      swat: {name: a swat, weight: light, stat: might}
    reactions:
      brood: {name: Brood, when: fight_starts, summon: [blot], affects: summoned, inflict: [bound]}
      lash: {name: Lash, when: turn_ends, whose: enemy, uses: 2, per: round, harm: 1}
      will: {name: Iron Will, when: would_fail_save, uses: 1, cancels: true}
      rage: {name: Rage, when: cracks, from_dp: 3, uses: 1, affects: user, inflict: [furious]}
      cling: {name: Cling, when: would_fall, uses: 1, cancels: true}

abilities:
  bonfire:
    name: Bonfire
    tags: [spell, fire]
    aim: foe
    affects: everyone
    area: 10
    harm: 2d4 + user.stats.clever
    rolled_once: true
    save: swift
    dc: 10 + user.stats.clever
    half_if_saved: true
    uses: 1
  true_word:
    name: True Word
    aim: corrupted_foe
    breaks: 1
    inflict: [lit]
    then: {affects: user, heal: steps}
    if_failed: {affects: user, specks: 1}
  rouse: {name: Rouse, aim: friend, revives: true, cost: quick, cooldown: 2}

patch:
  - {at: heroes.pim.abilities, set: [once_upon_a_time, candle_flick, lullaby, bonfire, true_word, rouse]}
